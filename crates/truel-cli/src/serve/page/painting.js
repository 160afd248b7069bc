// Paints the part of a sheet that a heatmap has in sight: its cells, the marks of play, and the axes.

import { textOn } from "./parts.js";

/**
 * @typedef {object} Scene
 * @property {CanvasRenderingContext2D} pen
 * @property {import("./heatmap.js").Heatmap} view
 * @property {import("./sheet.js").Sheet} sheet
 * @property {number[]} least The first row and column in sight.
 * @property {number[]} most The last.
 */

/** A pixel is red, green, blue and opacity. */
const CHANNELS = 4;
const OPACITY = 3;
const OPAQUE = 255;

/** A cell's text: the least side of a cell that has one, and its font. The inset is in the screen's pixels, the rest in the page's. */
const TEXT = { leastCell: 12, partOfCell: 0.58, largestFont: 16, inset: 2 };
/** The ring round an option, with lengths in the screen's pixels. */
const RING = { leastCell: 9, inset: 2, width: 1, widthOfBest: 3 };
/** The frame of the chosen cell is white within black, so that it shows on any colour. */
const FRAME = { leastHalf: 4, strokes: [{ strokeStyle: "#000", lineWidth: 5 }, { strokeStyle: "#fff", lineWidth: 2 }] };
/** The numbers along the axes, with their lengths in the same units. */
const TICK = { colour: "#1c2026", font: 11, rowRoom: 16, columnGap: 10, digitWidth: 7, lift: 9, inset: 4 };
/** The axes' names, with lengths in the page's pixels. */
const AXIS_NAME = { font: 13, lift: 10, inset: 4 };
/** The distances between numbered cells. */
const TICK_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]);
const WIDEST_TICK_STEP = 1e7;

/** @param {Scene} scene */
export function paint(scene) {
  const { pen, view } = scene;
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", imageSmoothingEnabled: false });
  paintCells(scene);
  if (view.size >= TEXT.leastCell * devicePixelRatio) paintTexts(scene);
  if (view.size >= RING.leastCell) paintOptions(scene);
  paintChosen(scene);
  pen.clearRect(0, 0, view.canvas.width, view.margin);
  pen.clearRect(0, 0, view.margin, view.canvas.height);
  paintTicks(scene);
  paintAxisNames(scene);
}

/** @type {(scene: Scene, row: number, column: number) => number[] | undefined} Nothing where there is no position. */
function colourAt({ view, sheet }, row, column) {
  const isFaded = view.marks.region && !view.marks.region(sheet.heaps(row, column));
  return (isFaded ? view.fadedColours : view.colours)[sheet.style(row, column) ?? -1];
}

/** @type {(size: number) => number} How many cells a pixel has along each side. */
const cellsInPixel = (size) => Math.max(1, Math.round(1 / size));

/** @type {(scene: Scene) => ImageData} One pixel for each cell, or the mean of the cells that share one. */
function pixelsOf(scene) {
  const { view, least, most } = scene;
  const shared = cellsInPixel(view.size);
  const [rows, columns] = [0, 1].map((axis) => Math.floor((most[axis] - least[axis]) / shared) + 1);
  // In place of its opacity, a pixel first counts its cells.
  const sums = new Float32Array(CHANNELS * rows * columns);
  for (let row = least[0]; row <= most[0]; row++) {
    for (let column = least[1]; column <= most[1]; column++) {
      const rgb = colourAt(scene, row, column);
      if (!rgb) continue;
      const pixel = Math.floor((row - least[0]) / shared) * columns + Math.floor((column - least[1]) / shared);
      for (let part = 0; part < OPACITY; part++) sums[CHANNELS * pixel + part] += rgb[part];
      sums[CHANNELS * pixel + OPACITY] += 1;
    }
  }
  const pixels = new ImageData(columns, rows);
  for (let at = 0; at < sums.length; at += CHANNELS) {
    const cells = sums[at + OPACITY];
    if (cells === 0) continue;
    for (let part = 0; part < OPACITY; part++) pixels.data[at + part] = sums[at + part] / cells;
    pixels.data[at + OPACITY] = OPAQUE;
  }
  return pixels;
}

/** @param {Scene} scene */
function paintCells(scene) {
  const { pen, view, least } = scene;
  const pixels = pixelsOf(scene);
  const image = new OffscreenCanvas(pixels.width, pixels.height);
  image.getContext("2d")?.putImageData(pixels, 0, 0);
  const side = Math.max(view.size, 1);
  const left = Math.round(view.left + least[1] * view.size);
  const top = Math.round(view.top + least[0] * view.size);
  pen.drawImage(image, left, top, pixels.width * side, pixels.height * side);
}

/** @param {Scene} scene */
function paintTexts(scene) {
  const { pen, view, sheet, least, most } = scene;
  pen.font = `${Math.min(TEXT.partOfCell * view.size, TEXT.largestFont * devicePixelRatio)}px system-ui`;
  for (let row = least[0]; row <= most[0]; row++) {
    for (let column = least[1]; column <= most[1]; column++) {
      const rgb = colourAt(scene, row, column);
      if (!rgb) continue;
      const [x, y] = view.centre([row, column]);
      pen.fillStyle = textOn(rgb);
      pen.fillText(sheet.painted.styles[sheet.style(row, column) ?? 0].text, x, y + 1, view.size - TEXT.inset);
    }
  }
}

/** @param {Scene} scene */
function paintOptions({ pen, view, sheet }) {
  for (const [heaps, isBest] of view.marks.options) {
    const place = sheet.place(heaps);
    if (!place) continue;
    const [x, y] = view.centre(place);
    pen.strokeStyle = textOn(view.colours[sheet.style(place[0], place[1]) ?? 0]);
    pen.lineWidth = isBest ? RING.widthOfBest : RING.width;
    pen.beginPath();
    pen.arc(x, y, view.size / 2 - RING.inset, 0, 2 * Math.PI);
    pen.stroke();
  }
}

/** @param {Scene} scene */
function paintChosen({ pen, view }) {
  const place = view.chosen();
  if (!place) return;
  const [x, y] = view.centre(place);
  const half = Math.max(view.size / 2, FRAME.leastHalf);
  for (const stroke of FRAME.strokes) Object.assign(pen, stroke).strokeRect(x - half, y - half, 2 * half, 2 * half);
}

/** @type {(scene: Scene, axis: number, room: number) => number[]} The rows or columns to number, each with this much room. */
function ticksAlong({ view, least, most }, axis, room) {
  const step = TICK_STEPS.find((cells) => cells * view.size >= room * devicePixelRatio) ?? WIDEST_TICK_STEP;
  const ticks = [];
  for (let at = Math.ceil(least[axis] / step) * step; at <= most[axis]; at += step) ticks.push(at);
  return ticks;
}

/** @param {Scene} scene */
function paintTicks(scene) {
  const { pen, view, sheet, most } = scene;
  Object.assign(pen, { fillStyle: TICK.colour, font: `${TICK.font * devicePixelRatio}px system-ui` });
  for (const row of sheet.axes[0] ? ticksAlong(scene, 0, TICK.rowRoom) : []) {
    const [, y] = view.centre([row, 0]);
    pen.fillText(String(row * sheet.stride), view.margin / 2, y, view.margin - TICK.inset);
  }
  const columnRoom = TICK.columnGap + TICK.digitWidth * String(most[1]).length;
  for (const column of ticksAlong(scene, 1, columnRoom)) {
    const [x] = view.centre([0, column]);
    pen.fillText(String(column), x, view.margin - TICK.lift * devicePixelRatio);
  }
}

/** @param {Scene} scene */
function paintAxisNames({ pen, view, sheet }) {
  const [ofRows, ofColumns] = sheet.axes;
  const shared = cellsInPixel(view.size);
  const note = view.size < 1 ? `   (each pixel mixes ${shared} × ${shared} cells; zoom in for single ones)` : "";
  const font = AXIS_NAME.font * devicePixelRatio;
  Object.assign(pen, { font: `italic ${font}px Georgia, serif`, textAlign: "left" });
  pen.fillText(`${ofColumns} →${note}`, view.margin, font);
  if (ofRows) pen.fillText(`${ofRows} ↓`, AXIS_NAME.inset * devicePixelRatio, view.margin - AXIS_NAME.lift * devicePixelRatio);
}
