// Draws a graph position, with vertices that can be chosen by pointer or keyboard.

import { channels, svg, textOn } from "./dom.js";

const UNIT = 72;
const RADIUS = 17;

/**
 * @typedef {object} Look
 * @property {boolean} active Whether the vertex can be chosen.
 * @property {string} halo The class of a ring round it, if any.
 * @property {string} note
 */

/** @type {(fills: string[]) => SVGElement[]} */
function sectors(fills) {
  /** @type {(index: number) => string} */
  const rim = (index) => {
    const angle = (2 * Math.PI * index) / fills.length;
    return `${-RADIUS * Math.sin(angle)} ${-RADIUS * Math.cos(angle)}`;
  };
  if (fills.length < 2) return [svg("circle", { r: RADIUS, fill: fills[0] ?? "#ffffff" })];
  const slices = fills.map((fill, index) => svg("path", { fill, d: `M0 0L${rim(index)}A${RADIUS} ${RADIUS} 0 0 0 ${rim(index + 1)}Z` }));
  return [...slices, svg("circle", { r: RADIUS - 5, fill: "#ffffff" })];
}

/**
 * @param {SVGSVGElement} board
 * @param {import("./api.js").View} view
 * @param {(vertex: import("./api.js").Vertex) => Look} look
 * @param {(vertex: import("./api.js").Vertex) => void} choose
 */
export function drawBoard(board, { nodes, links, colours }, look, choose) {
  const [xs, ys] = [0, 1].map((axis) => nodes.map((vertex) => UNIT * vertex.at[axis]));
  const [[left, width], [top, height]] = [xs, ys].map((all) => {
    const [low, high] = [Math.min(0, ...all), Math.max(0, ...all)];
    const extent = Math.max(high - low + 120, 380);
    return [(low + high - extent) / 2, extent];
  });
  board.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  const edges = links.map(([a, b]) =>
    svg("line", { x1: xs[a], y1: ys[a], x2: xs[b], y2: ys[b], class: nodes[a].present && nodes[b].present ? "" : "gone" }));
  const focused = board.querySelector(":focus")?.getAttribute("data-name");
  const vertices = nodes.map((vertex, index) => {
    const { active, halo, note } = look(vertex);
    const [fills, label] = [vertex.players.map((player) => colours[player - 1]), vertex.players.join(",")];
    const squeezed = label.length > 2 ? { textLength: 20, lengthAdjust: "spacingAndGlyphs" } : undefined;
    const group = svg(
      "g",
      { transform: `translate(${xs[index]} ${ys[index]})`, class: vertex.present ? "" : "gone", "data-name": vertex.name },
      ...(halo ? [svg("circle", { r: RADIUS + 5, class: halo })] : []),
      ...sectors(fills),
      svg("circle", { r: RADIUS, class: "ring" }),
      svg("text", { y: 5, fill: textOn(channels(fills.length === 1 ? fills[0] : "#ffffff")), ...squeezed }, label),
      svg("text", { x: RADIUS + 4, y: -RADIUS + 4, class: "name" }, vertex.name),
      svg("text", { y: RADIUS + 18, class: "note" }, note),
    );
    if (active) {
      Object.assign(group, { role: "button", tabIndex: 0, ariaLabel: `${vertex.name}, label ${label || "free"}. ${note}` });
      group.onclick = () => choose(vertex);
      group.onkeydown = (event) => {
        if (event.key === "Enter" || event.key === " ") choose(vertex);
      };
    }
    return group;
  });
  board.replaceChildren(...edges, ...vertices);
  vertices.find((group) => group.dataset.name === focused)?.focus();
}
