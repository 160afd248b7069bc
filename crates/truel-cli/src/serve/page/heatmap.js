// Places a sheet on a canvas, and lets the user pan, zoom and choose a cell.
//
// A cell is a whole number of the screen's pixels, or a pixel the mean of a whole number of cells. Any other scale shows moiré.

import { paint } from "./painting.js";
import { ZOOM_STEP, channels } from "./parts.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {object} Marks
 * @property {number[]} [current] Where play has led.
 * @property {[number[], boolean][]} options Its options, with whether each is best.
 * @property {(heaps: number[]) => boolean} [region] The cells of a theorem's line. All others are faded.
 *
 * @typedef {object} Link How the picture is tied to the page's inputs.
 * @property {(heaps: number[]) => void} choose
 * @property {string} zoom The side of a cell and the first row and column in sight, or nothing if the sheet is fitted.
 * @property {(zoom: string) => void} setZoom
 */

/** The room for the axes, and that which a fitted sheet leaves free on its other two sides. */
const MARGIN = 44;
const PADDING = 8;
/** The greatest side of a cell: when zoomed, and when the sheet is fitted. */
const LARGEST_CELL = 96;
const LARGEST_FITTED = 44;
/** A press that moves further than this many pixels is a drag and no click. */
const CLICK_SLACK = 5;
/** The least side of a cell, which keeps its inverse finite. */
const SMALLEST_CELL = 1e-6;
/** The decimals of each number of a zoom in the address. */
const ZOOM_DECIMALS = 4;
/** A faded colour keeps one part in this many of its distance from white. */
const FADING = 5;
const WHITE = 255;

/** @type {(rgb: number[]) => number[]} */
const faded = (rgb) => rgb.map((part) => WHITE - (WHITE - part) / FADING);

/** @type {(pixels: number) => number} The nearest side of a cell that is no greater. */
const whole = (pixels) => (pixels >= 1 ? Math.floor(pixels) : 1 / Math.ceil(1 / Math.max(pixels, SMALLEST_CELL)));

/** @type {(size: number) => number} The side of a cell after one step of zooming in. */
const enlarged = (size) => (size < 1 ? 1 / Math.floor(1 / size / ZOOM_STEP || 1) : Math.ceil(size * ZOOM_STEP));

export class Heatmap {
  /** @type {Sheet | undefined} */
  sheet;
  /** @type {Marks} */
  marks = { options: [] };
  /** @type {Link} */
  link = { choose: () => {}, zoom: "", setZoom: () => {} };
  /** The side of a cell, and the corner of the first, in the screen's pixels. */
  size = 1;
  left = 0;
  top = 0;
  /** Until the user zooms or pans, the sheet keeps filling the canvas. */
  isFitted = true;
  /** @type {number[][]} */
  colours = [];
  /** @type {number[][]} */
  fadedColours = [];

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.canvas = canvas;
    new ResizeObserver(() => this.draw()).observe(canvas);
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = ({ pointerId, movementX, movementY }) => {
      if (!canvas.hasPointerCapture(pointerId)) return;
      dragged += Math.abs(movementX) + Math.abs(movementY);
      if (dragged >= CLICK_SLACK) this.pan(movementX * devicePixelRatio, movementY * devicePixelRatio);
    };
    canvas.onpointerup = () => dragged >= CLICK_SLACK && this.reportZoom();
    canvas.onclick = ({ offsetX, offsetY }) => dragged < CLICK_SLACK && this.pick(...this.cellAt(offsetX * devicePixelRatio, offsetY * devicePixelRatio));
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(-Math.sign(event.deltaY), [event.offsetX * devicePixelRatio, event.offsetY * devicePixelRatio]);
    };
    canvas.onkeydown = (event) => {
      const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
      const direction = { "+": 1, "=": 1, "-": -1 }[event.key];
      const [row, column] = this.chosen() ?? [0, 0];
      if (step || direction) event.preventDefault();
      if (direction) this.zoom(direction);
      if (step) this.pick(row + step[0], column + step[1]);
    };
  }

  /** @returns {number} */
  get margin() {
    return Math.round(MARGIN * devicePixelRatio);
  }

  /** @type {(x: number, y: number) => [number, number]} */
  cellAt = (x, y) => [Math.floor((y - this.top) / this.size), Math.floor((x - this.left) / this.size)];

  /** @type {(place: number[]) => number[]} */
  centre = ([row, column]) => [this.left + (column + 0.5) * this.size, this.top + (row + 0.5) * this.size];

  /** @type {() => number[] | undefined} */
  chosen = () => this.sheet?.place(this.marks.current ?? this.sheet.chosen ?? []);

  /** @type {(row: number, column: number) => void} */
  pick = (row, column) => {
    if (this.sheet && row >= 0 && column >= 0 && row < this.sheet.rows && column < this.sheet.columns) this.link.choose(this.sheet.heaps(row, column));
  };

  /** @type {(sheet: Sheet, marks: Marks, link: Link) => void} */
  show = (sheet, marks, link) => {
    const { styles, differences } = sheet.painted;
    const chosenBefore = String(this.chosen());
    const isZoomNew = link.zoom !== this.link.zoom;
    this.colours = styles.map(({ colour, differs }) => (differences === null || differs ? channels(colour) : faded(channels(colour))));
    this.fadedColours = this.colours.map(faded);
    Object.assign(this, { sheet, marks, link });
    if (isZoomNew) this.restoreZoom(link.zoom);
    const isOutOfSight = this.left + sheet.columns * this.size < this.margin || this.top + sheet.rows * this.size < this.margin;
    this.isFitted ||= isOutOfSight;
    const place = this.chosen();
    if (place && !this.isFitted && !isZoomNew && String(place) !== chosenBefore) this.bringIntoSight(place);
    else this.draw();
  };

  /** @type {(place: number[]) => void} */
  bringIntoSight = (place) => {
    const [x, y] = this.centre(place);
    /** @type {(at: number, end: number) => number} */
    const shift = (at, end) => Math.min(Math.max(at, this.margin + this.size / 2), end - this.size / 2) - at;
    this.pan(shift(x, this.canvas.width), shift(y, this.canvas.height));
    this.reportZoom();
  };

  /** @type {(zoom: string) => void} */
  restoreZoom = (zoom) => {
    const [size, row, column] = zoom.split(",").map(Number);
    this.isFitted = !(size > 0 && Number.isFinite(size + row + column));
    if (this.isFitted) return;
    // The address has rounded the side, which is a whole number or the inverse of one.
    this.size = size >= 1 ? Math.min(Math.round(size), LARGEST_CELL * Math.ceil(devicePixelRatio)) : 1 / Math.round(1 / size);
    this.left = Math.round(this.margin - column * this.size);
    this.top = Math.round(this.margin - row * this.size);
  };

  /** Puts the zoom into the address. */
  reportZoom() {
    const numbers = [this.size, (this.margin - this.top) / this.size, (this.margin - this.left) / this.size];
    const zoom = this.isFitted ? "" : numbers.map((number) => Number(number.toFixed(ZOOM_DECIMALS))).join(",");
    this.link = { ...this.link, zoom };
    this.link.setZoom(zoom);
  }

  fit() {
    this.isFitted = true;
    this.draw();
    this.reportZoom();
  }

  /** @type {(dx: number, dy: number) => void} */
  pan = (dx, dy) => {
    Object.assign(this, { left: Math.round(this.left + dx), top: Math.round(this.top + dy), isFitted: false }).draw();
  };

  /** @type {(direction: number, about?: number[]) => void} */
  zoom = (direction, [x, y] = this.centre(this.chosen() ?? [0, 0])) => {
    const { size } = this;
    const wanted = direction > 0 ? enlarged(size) : whole(size / ZOOM_STEP);
    this.size = Math.min(wanted, LARGEST_CELL * Math.ceil(devicePixelRatio));
    this.pan((this.left - x) * (this.size / size - 1), (this.top - y) * (this.size / size - 1));
    this.reportZoom();
  };

  /** @returns {number[][] | undefined} The least and the greatest row and column that can be seen. */
  corners() {
    if (!this.sheet) return undefined;
    const least = this.cellAt(this.margin, this.margin).map((at) => Math.max(at, 0));
    const [row, column] = this.cellAt(this.canvas.width - 1, this.canvas.height - 1);
    const most = [Math.min(row, this.sheet.rows - 1), Math.min(column, this.sheet.columns - 1)];
    return least[0] <= most[0] && least[1] <= most[1] ? [least, most] : undefined;
  }

  /** @returns {number[][] | undefined} The same, as heaps. */
  inSight() {
    return this.corners()?.map(([row, column]) => this.sheet?.heaps(row, column) ?? []);
  }

  draw() {
    const { canvas, sheet, margin } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * devicePixelRatio));
    const pen = Object.assign(canvas, { width, height }).getContext("2d");
    if (!sheet || !pen || Math.min(width, height) <= margin + PADDING) return;
    if (this.isFitted) {
      const room = Math.min((width - margin - PADDING) / sheet.columns, (height - margin - PADDING) / sheet.rows, LARGEST_FITTED * devicePixelRatio);
      Object.assign(this, { size: whole(room), left: margin, top: margin });
    }
    canvas.dataset.size = String(this.size);
    const corners = this.corners();
    if (corners) paint({ pen, view: this, sheet, least: corners[0], most: corners[1] });
  }
}
