// Builds the page's elements. Text only ever enters as text nodes, so users' names cannot become markup.

/** @typedef {Node | string} Content */

/**
 * @template {Element} T
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => T} kind
 * @returns {T}
 */
export function find(root, selector, kind) {
  const element = root.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page lacks ${selector}`);
  return element;
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 * @param {Content[]} content
 * @returns {T}
 */
function filled(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...content);
  return element;
}

/** @type {(tag: string, attributes: Record<string, string | number>, ...content: Content[]) => HTMLElement} */
export const html = (tag, attributes, ...content) => filled(document.createElement(tag), attributes, content);

/** @type {(tag: string, attributes: Record<string, string | number>, ...content: Content[]) => SVGElement} */
export const svg = (tag, attributes, ...content) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);

/** @type {(id: string, ...content: Content[]) => void} */
export const show = (id, ...content) => find(document, `#${id}`, HTMLElement).replaceChildren(...content);

/** @type {(text: string) => HTMLElement} */
export const headline = (text) => html("p", { class: "headline" }, text[0].toUpperCase() + text.slice(1));

/** @type {(text: string) => HTMLElement} */
export const hint = (text) => html("p", { class: "hint" }, text);

export const NEUTRAL = "#dee1e5";

/** @type {(colour: string) => number[]} */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @type {(rgb: ArrayLike<number>) => string} */
export const textOn = (rgb) => (3 * rgb[0] + 6 * rgb[1] + rgb[2] > 1200 ? "#1c2026" : "#ffffff");

/** @type {(text: string | number, colour: string) => HTMLElement} */
export function chip(text, colour) {
  const element = html("span", { class: "chip" }, String(text));
  Object.assign(element.style, { background: colour, color: textOn(channels(colour)) });
  return element;
}

/** @type {(valuation: import("./api.js").Valuation) => string} */
export function outcome({ winner, wins, probabilities }) {
  if (winner !== undefined) return `player ${winner} wins`;
  if (wins !== undefined) return `the coalition ${wins ? "wins" : "loses"}`;
  return `chances ${probabilities?.join(", ")}`;
}

/**
 * A button for each move, best first, saying who wins after it.
 * @type {(solution: import("./api.js").Solution, choose: (name: string) => void) => HTMLElement[]}
 */
export function moveButtons({ moves = [], best_moves }, choose) {
  const MOST_SHOWN = 120;
  const best = new Set(best_moves.map((move) => move.move));
  const ordered = [...best_moves, ...moves.filter((move) => !best.has(move.move))];
  const buttons = ordered.slice(0, MOST_SHOWN).map((move) => {
    const [kind, star] = best.has(move.move) ? ["option best", "★ "] : ["option", ""];
    const button = html("button", { type: "button", class: kind }, html("span", {}, star + move.move), outcome(move));
    button.onclick = () => choose(move.move);
    return button;
  });
  return ordered.length > MOST_SHOWN ? [...buttons, hint(`and ${ordered.length - MOST_SHOWN} more`)] : buttons;
}

/** @type {(root: HTMLElement, actions: Record<string, () => void>) => void} */
export function onButtons(root, actions) {
  for (const [name, action] of Object.entries(actions)) find(root, `[data-do="${name}"]`, HTMLElement).onclick = action;
}
