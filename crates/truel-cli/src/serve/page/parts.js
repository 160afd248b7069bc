// What the views have in common.

import { Refusal, call, download, running } from "./api.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/**
 * @typedef {import("./types").Asked} Asked
 * @typedef {import("./types").Form} Form
 * @typedef {import("./types").Valuation} Valuation
 * @typedef {import("preact").ComponentChildren} Shown
 */

export const ZOOM_STEP = 1.4;
const LEAST_WIDTHS = 0.2;
/** Progress is shown for a request that has taken this long, and is asked for this often. */
const SLOW_MS = 400;
const POLL_MS = 250;
const MOST_MOVES = 200;

/** @type {(colour: string) => number[]} */
export const channels = (colour) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

/** @type {(rgb: number[]) => string} Black or white, whichever has more contrast. */
export function textOn(rgb) {
  const [red, green, blue] = rgb.map((part) => (part / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

/** @type {(text: string | number, colour: string) => Shown} */
export const chip = (text, colour) => html`<span class="chip" style=${{ background: colour, color: textOn(channels(colour)) }}>${text}</span>`;

/** @type {(text: string) => string} */
export const sentence = (text) => text[0].toUpperCase() + text.slice(1);

/** @type {(fraction: string) => string} A long fraction, rounded. */
export function short(fraction) {
  if (fraction.length <= 9) return fraction;
  const [above, below] = fraction.split("/").map(BigInt);
  const millionths = Number((above * 1000000n) / below);
  return millionths < 500 ? "under 0.001" : millionths > 999500 ? "over 0.999" : `≈ ${(millionths / 1e6).toFixed(3)}`;
}

/** @type {(valuation: Valuation) => string} */
export function outcome({ winner, wins, probabilities }) {
  if (probabilities) return `chances ${probabilities.map(short).join(", ")}`;
  return winner ? `player ${winner} wins` : `the coalition ${wins ? "wins" : "loses"}`;
}

/** @type {(answer: {text: string}) => Shown} The first line of an answer says what it assumed. */
export const assumptions = ({ text }) => html`<p class="hint assumed">${text.split("\n")[0]}</p>`;

/** @type {(answer?: {warnings?: string[]}) => Shown} */
export const warnings = (answer) => answer?.warnings?.map((warning) => html`<p class="notice">${sentence(warning)}</p>`);

/** @type {(svg: string) => string} An image can run no script, whatever names are in it. */
export const imageOf = (svg) => `data:image/svg+xml,${encodeURIComponent(svg)}`;

/**
 * Typing in the field also makes the changes in `also`. One that does not apply is switched `off`, and shows why.
 * @type {(props: {form: Form, name: string, label: string, example?: string, rows?: number, also?: import("./types").Values, off?: string}) => Shown}
 */
export function Field({ form, name, label, example, rows, also, off }) {
  /** @type {(event: {currentTarget: HTMLInputElement}) => void} */
  const onInput = ({ currentTarget }) => form.change({ ...also, [name]: currentTarget.value }, name);
  const value = off ? "" : (form.values[name] ?? "");
  const common = { id: name, value, placeholder: off || example, disabled: Boolean(off), spellcheck: false, onInput };
  const control = rows ? html`<textarea rows=${rows} wrap="off" ...${common} />` : html`<input autocomplete="off" ...${common} />`;
  return html`<div class="field"><label for=${name}>${label}</label>${control}</div>`;
}

/** @type {(props: {form: Form, name: string, label: string, choices: string[][], choose?: (value: string) => void}) => Shown} */
export function Choice({ form, name, label, choices, choose = (/** @type {string} */ value) => form.change({ [name]: value }) }) {
  const value = form.values[name] ?? "";
  const all = choices.some(([own]) => own === value) ? choices : [...choices, [value]];
  return html`<div class="field"><label for=${name}>${label}</label>
    <select id=${name} value=${value} onChange=${(/** @type {any} */ event) => choose(event.currentTarget.value)}>
      ${all.map(([own, text]) => html`<option value=${own}>${text ?? own}</option>`)}
    </select></div>`;
}

/** @type {(props: {text: string, children: Shown}) => Shown} */
export function Copy({ text, children }) {
  const [copied, setCopied] = useState("");
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(text));
  return html`<button type="button" class=${copied === text ? "copied" : ""} onClick=${copy} onBlur=${() => setCopied("")}>${children}</button>`;
}

/** @type {(props: {latex: string}) => Shown} Mathematics within a line of text. It breaks where TeX would. */
export function Typeset({ latex }) {
  const box = useRef(null);
  useLayoutEffect(() => void (/** @type {any} */ (globalThis).temml.render(latex, box.current, { wrap: "tex" })), [latex]);
  return html`<span class="typeset" ref=${box} />`;
}

/** @type {(props: {title: string, isUsed: boolean, children: Shown}) => Shown} It opens when it is used, and only the user shuts it. */
export function Panel({ title, isUsed, children }) {
  const panel = useRef(/** @type {HTMLDetailsElement | null} */ (null));
  useLayoutEffect(() => {
    if (isUsed && panel.current) panel.current.open = true;
  }, [isUsed]);
  return html`<details ref=${panel}><summary>${title}</summary>${children}</details>`;
}

/** @type {(props: {zoomIn: () => void, zoomOut: () => void, fit: () => void}) => Shown} */
export const ZoomButtons = ({ zoomIn, zoomOut, fit }) =>
  html`<button type="button" aria-label="Zoom in" onClick=${zoomIn}>+</button>
    <button type="button" aria-label="Zoom out" onClick=${zoomOut}>−</button>
    <button type="button" onClick=${fit}>Fit</button>`;

/**
 * Zooming for an image in a box that scrolls. Its width is a multiple of the box's, or at first perhaps its own.
 * @type {(start: "fitted" | "natural") => {buttons: Shown, image: (id: string, alt: string, source: string) => Shown}}
 */
export function useImageZoom(start) {
  const [widths, setWidths] = useState(start === "fitted" ? 1 : undefined);
  const shown = useRef(/** @type {HTMLImageElement | null} */ (null));
  /** @type {(factor: number) => void} */
  function zoom(factor) {
    const box = shown.current?.parentElement;
    if (box && shown.current) setWidths(Math.max((factor * shown.current.clientWidth) / box.clientWidth, LEAST_WIDTHS));
  }
  const style = { width: widths ? `${100 * widths}%` : "" };
  return {
    buttons: html`<${ZoomButtons} zoomIn=${() => zoom(ZOOM_STEP)} zoomOut=${() => zoom(1 / ZOOM_STEP)} fit=${() => setWidths(1)} />`,
    image: (id, alt, source) =>
      html`<div class="picture" tabindex="0">${source && html`<img id=${id} alt=${alt} src=${source} ref=${shown} style=${style} />`}</div>`,
  };
}

/** @type {(props: {asked: Asked}) => Shown} */
const Failure = ({ asked }) =>
  html`<p class="error" role="alert" tabindex="0">${sentence(asked.error ?? "")}
    ${asked.isWorthRetrying && html` <button type="button" onClick=${asked.retry}>Try again</button>`}</p>`;

/** @type {(props: {asked: Asked, idle?: string, children: (answer: any) => Shown}) => Shown} Shows nothing that is out of date. */
export function Answer({ asked, idle = "", children }) {
  if (asked.answer) return children(asked.answer);
  return asked.error ? html`<${Failure} asked=${asked} />` : html`<p class="hint">${asked.isBusy ? "Working…" : idle}</p>`;
}

/**
 * A count that is complete belongs to a step that is over, and says nothing of how long the rest will take.
 * @type {(progress?: {nodes: number, done: number, total: number}) => string}
 */
function progressInWords(progress) {
  if (progress && progress.done < progress.total) return `Working: ${Math.floor((100 * progress.done) / progress.total)}%`;
  return progress?.nodes && !progress.total ? `Working: ${progress.nodes.toLocaleString("en")} nodes` : "Working…";
}

/** @type {(props: {asked: Asked, children: Shown}) => Shown} A line that stays in sight, with the news or what is wrong. */
export function Status({ asked, children }) {
  const [progress, setProgress] = useState("");
  useEffect(() => {
    const timer = setInterval(async () => {
      const slow = [...running].find((job) => Date.now() - job.started > SLOW_MS);
      const seen = slow && (await fetch(`/api/jobs/${slow.name}`).then((reply) => reply.json(), () => ({}))).progress;
      setProgress(slow && running.has(slow) ? progressInWords(seen) : "");
    }, POLL_MS);
    return () => clearInterval(timer);
  }, []);
  return html`<div class="status">
    ${asked.error ? html`<${Failure} asked=${asked} />` : html`<p role="status" tabindex="0">${asked.isBusy ? "Working…" : children}</p>`}
    ${progress && html`<span id="progress">${progress} <button type="button" onClick=${() => running.forEach((job) => job.stop())}>Cancel</button></span>`}
  </div>`;
}

/** @type {(props: {asked: Asked, children: Shown}) => Shown} Keeps the last picture in place, plainly marked, until there is a new one. */
export const Stage = ({ asked, children }) =>
  html`<div class=${asked.answer ? "frame" : "frame stale"}>${children}${!asked.answer && asked.last && html`<span class="badge">Out of date</span>`}</div>`;

/** @type {(solution: import("./types").Solution, player: number) => string} */
function whichMoves({ moves, best_moves, best_moves_complete }, player) {
  if (moves) return `The moves of player ${player}; ★ marks the best.`;
  const best = best_moves_complete ? "The best moves" : best_moves.length > 1 ? "Some best moves" : "A best move";
  return `${best} of player ${player}. The other moves are not listed here.`;
}

/** @type {(props: {solution: import("./types").Solution, play?: (move: import("./types").Move) => void}) => Shown} */
export function Moves({ solution, play }) {
  const best = new Set(solution.best_moves.map(({ move }) => move));
  const moves = [...solution.best_moves, ...(solution.moves ?? []).filter(({ move }) => !best.has(move))];
  // The second click of a double click would land on the next player's move.
  const button = (/** @type {import("./types").Move} */ move) =>
    html`<button type="button" class=${best.has(move.move) ? "option best" : "option"} disabled=${!play} title=${move.probabilities?.join(", ")}
      onClick=${(/** @type {MouseEvent} */ event) => event.detail < 2 && play?.(move)}>
      <span>${best.has(move.move) ? "★ " : ""}${move.move}</span><span>${outcome(move)}</span></button>`;
  return html`${moves.length > 0 && html`<p class="hint">${whichMoves(solution, moves[0].player)}</p>`}
    <div class="options" tabindex="0" role="group" aria-label="Moves">${moves.slice(0, MOST_MOVES).map(button)}</div>
    ${moves.length > MOST_MOVES && html`<p class="hint">And ${moves.length - MOST_MOVES} more.</p>`}`;
}

/** @type {(props: {name: string, make: () => Blob | Promise<Blob>, children: Shown}) => Shown} Saves a file, or says why it cannot. */
export function Save({ name, make, children }) {
  const [failure, setFailure] = useState("");
  async function save() {
    setFailure("");
    try {
      download(await make(), name);
    } catch (error) {
      setFailure(error instanceof Refusal ? error.message : String(error));
    }
  }
  return html`<button type="button" onClick=${save}>${children}</button>
    ${failure && html`<p class="error" role="alert">${sentence(failure)}</p>`}`;
}

/**
 * `note` says how the files differ from what is on the screen.
 * @type {(props: {formats: string[], request: (format: string) => [string, object], command: string, note?: string}) => Shown}
 */
export function Exports({ formats, request, command, note }) {
  /** @type {(format: string) => Shown} */
  function button(format) {
    const make = () => {
      const [verb, fields] = request(format);
      return call(verb, { ...fields, format });
    };
    // The key drops an old failure once the question has changed.
    return html`<${Save} key=${format + command} name=${`truel.${format}`} make=${make}>${format === "tex" ? "TikZ" : format.toUpperCase()}<//>`;
  }
  return html`<div class="tools" role="group" aria-label="Export">
    <span class="hint">Save as</span>
    ${formats.map(button)}
    <${Copy} text=${command}>Copy command<//>
    ${note && html`<span class="hint export-note">${note}</span>`}
  </div>`;
}
