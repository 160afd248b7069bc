// Shows a grid of cells on a canvas, with panning, zooming and a chosen cell.

import { textOn } from "./dom.js";

/**
 * @typedef {object} Grid
 * @property {number} rows
 * @property {number} columns
 * @property {string[]} axes The names of the rows and the columns.
 * @property {(row: number, column: number) => {rgb: number[], text: string, differs: boolean}} cell
 */

const MARGIN = 46;

export class Heatmap {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(row: number, column: number) => void} choose
   */
  constructor(canvas, choose) {
    this.canvas = canvas;
    /** @type {Grid | undefined} */
    this.grid = undefined;
    this.image = document.createElement("canvas");
    this.chosen = [0, 0];
    /** @type {Map<string, boolean>} The chosen cell's options, and whether each is best. */
    this.options = new Map();
    this.size = 1;
    this.left = MARGIN;
    this.top = MARGIN;
    new ResizeObserver(() => this.fit()).observe(canvas);
    /** @type {(row: number, column: number) => void} */
    const pick = (row, column) => {
      if (this.grid && row >= 0 && column >= 0 && row < this.grid.rows && column < this.grid.columns) choose(row, column);
    };
    let dragged = 0;
    canvas.onpointerdown = (event) => {
      dragged = 0;
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      dragged += Math.abs(event.movementX) + Math.abs(event.movementY);
      this.pan(event.movementX, event.movementY);
    };
    canvas.onclick = ({ offsetX, offsetY }) => {
      if (dragged < 5) pick(Math.floor((offsetY - this.top) / this.size), Math.floor((offsetX - this.left) / this.size));
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 400), event.offsetX, event.offsetY);
    };
    canvas.onkeydown = (event) => {
      const step = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] }[event.key];
      const factor = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 }[event.key];
      if (step || factor) event.preventDefault();
      if (factor) this.zoom(factor);
      if (!step) return;
      pick(this.chosen[0] + step[0], this.chosen[1] + step[1]);
      const [x, y] = this.centre();
      /** @type {(at: number, end: number) => number} */
      const into = (at, end) => Math.min(Math.max(at, MARGIN + this.size / 2), end - this.size / 2) - at;
      this.pan(into(x, canvas.clientWidth), into(y, canvas.clientHeight));
    };
  }

  /** @param {Grid} grid */
  show(grid) {
    const sameShape = this.grid?.rows === grid.rows && this.grid.columns === grid.columns;
    this.grid = grid;
    const pixels = new ImageData(grid.columns, grid.rows);
    for (let at = 0; at < grid.rows * grid.columns; at++) {
      pixels.data.set([...grid.cell(Math.floor(at / grid.columns), at % grid.columns).rgb, 255], 4 * at);
    }
    Object.assign(this.image, { width: grid.columns, height: grid.rows });
    this.image.getContext("2d")?.putImageData(pixels, 0, 0);
    if (sameShape) this.draw();
    else this.fit();
  }

  /** @returns {number[]} */
  centre() {
    return [this.left + (this.chosen[1] + 0.5) * this.size, this.top + (this.chosen[0] + 0.5) * this.size];
  }

  fit() {
    if (!this.grid) return;
    const { clientWidth, clientHeight } = this.canvas;
    const size = Math.min((clientWidth - MARGIN - 14) / this.grid.columns, (clientHeight - MARGIN - 14) / this.grid.rows);
    Object.assign(this, { size: Math.max(0.01, Math.min(size, 44)), left: MARGIN, top: MARGIN });
    this.draw();
  }

  /** @type {(dx: number, dy: number) => void} */
  pan = (dx, dy) => {
    this.left += dx;
    this.top += dy;
    this.draw();
  };

  /** @type {(wanted: number, x?: number, y?: number) => void} */
  zoom = (wanted, x = this.centre()[0], y = this.centre()[1]) => {
    const factor = Math.min(Math.max(this.size * wanted, 0.01), 90) / this.size;
    this.size *= factor;
    this.pan((this.left - x) * (factor - 1), (this.top - y) * (factor - 1));
  };

  draw() {
    const { canvas, grid, size, left, top } = this;
    const [width, height, pen] = [canvas.clientWidth, canvas.clientHeight, canvas.getContext("2d")];
    if (!grid || !pen) return;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    pen.scale(devicePixelRatio, devicePixelRatio);
    Object.assign(pen, { imageSmoothingEnabled: size < 1, imageSmoothingQuality: "high", textAlign: "center", textBaseline: "middle" });
    pen.drawImage(this.image, left, top, size * grid.columns, size * grid.rows);
    /** @type {(start: number, end: number, count: number, step: number) => number[]} */
    const visible = (start, end, count, step) => {
      const [first, last] = [Math.max(0, Math.ceil(((MARGIN - start) / size - 0.5) / step)), Math.min(count - 1, (end - start) / size) / step];
      return Array.from({ length: Math.max(0, Math.floor(last) - first + 1) }, (_, index) => (first + index) * step);
    };
    for (const row of size < 9 ? [] : visible(top, height, grid.rows, 1)) {
      for (const column of visible(left, width, grid.columns, 1)) this.annotate(pen, grid, row, column);
    }
    const [x, y] = this.centre();
    const half = Math.max(size / 2, 4);
    for (const [colour, lineWidth] of [["#1c2026", 6], ["#ffffff", 2]]) {
      Object.assign(pen, { strokeStyle: colour, lineWidth }).strokeRect(x - half, y - half, 2 * half, 2 * half);
    }
    pen.clearRect(0, 0, width, MARGIN - 3);
    pen.clearRect(0, 0, MARGIN - 3, height);
    Object.assign(pen, { fillStyle: "#5b636e", font: "11px system-ui" });
    const step = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000].find((cells) => cells * size >= 30) ?? 50000;
    for (const column of visible(left, width, grid.columns, step)) pen.fillText(String(column), left + (column + 0.5) * size, MARGIN - 11);
    for (const row of visible(top, height, grid.rows, step)) pen.fillText(String(row), MARGIN - 17, top + (row + 0.5) * size);
    Object.assign(pen, { fillStyle: "#1c2026", font: "italic 14px Georgia, serif", textAlign: "left" });
    pen.fillText(`${grid.axes[1]} →`, MARGIN, 14);
    if (grid.axes[0]) pen.fillText(`${grid.axes[0]} ↓`, 4, MARGIN - 12);
  }

  /** @type {(pen: CanvasRenderingContext2D, grid: Grid, row: number, column: number) => void} */
  annotate = (pen, grid, row, column) => {
    const { rgb, text, differs } = grid.cell(row, column);
    const [size, x, y] = [this.size, this.left + column * this.size, this.top + row * this.size];
    Object.assign(pen, { fillStyle: textOn(rgb), strokeStyle: "#ffffff40", lineWidth: 1, font: `${Math.min(0.55 * size, 16)}px system-ui` });
    pen.strokeRect(x, y, size, size);
    pen.fillText(differs ? `${text}≠` : text, x + size / 2, y + size / 2 + 1, size - 2);
    const isBest = this.options.get(`${row},${column}`);
    if (isBest === undefined) return;
    Object.assign(pen, { strokeStyle: textOn(rgb), lineWidth: isBest ? 3 : 1 }).beginPath();
    pen.arc(x + size / 2, y + size / 2, size / 2 - 2, 0, 2 * Math.PI);
    pen.stroke();
  };
}
