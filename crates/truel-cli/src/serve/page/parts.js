// What the views have in common.

import { Refusal, call, download, running } from "./api.js";
import { html, useEffect, useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/**
 * @typedef {import("./types").Asked} Asked
 * @typedef {import("./types").Form} Form
 * @typedef {import("./types").Valuation} Valuation
 * @typedef {import("preact").ComponentChildren} Shown
 */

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

/** @type {(props: {form: Form, name: string, label: string, example?: string, rows?: number, also?: import("./types").Values}) => Shown} */
export function Field({ form, name, label, example, rows, also }) {
  /** @type {(event: {currentTarget: HTMLInputElement}) => void} */
  const onInput = ({ currentTarget }) => form.change({ ...also, [name]: currentTarget.value }, name);
  const common = { id: name, value: form.values[name] ?? "", placeholder: example, spellcheck: false, onInput };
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

/** @type {(props: {latex: string}) => Shown} */
export function Typeset({ latex }) {
  const box = useRef(null);
  useLayoutEffect(() => void (/** @type {any} */ (globalThis).temml.render(latex, box.current, { displayMode: true })), [latex]);
  return html`<div class="typeset" tabindex="0" role="group" aria-label="Formula" ref=${box} />`;
}

/** @type {(props: {asked: Asked}) => Shown} */
const Failure = ({ asked }) =>
  html`<p class="error" role="alert" tabindex="0">${sentence(asked.error ?? "")}
    ${/^(Cancelled|No answer|Truel does not)/.test(asked.error ?? "") && html` <button type="button" onClick=${asked.retry}>Try again</button>`}</p>`;

/** @type {(props: {asked: Asked, idle?: string, children: (answer: any) => Shown}) => Shown} Shows nothing that is out of date. */
export function Answer({ asked, idle = "", children }) {
  if (asked.answer) return children(asked.answer);
  return asked.error ? html`<${Failure} asked=${asked} />` : html`<p class="hint">${asked.isBusy ? "Working…" : idle}</p>`;
}

/** @type {(props: {asked: Asked, children: Shown}) => Shown} A line that stays in sight, with the news or what is wrong. */
export function Status({ asked, children }) {
  const [progress, setProgress] = useState("");
  useEffect(() => {
    const timer = setInterval(async () => {
      const slow = [...running].find((job) => Date.now() - job.started > 400);
      const seen = slow && (await fetch(`/api/jobs/${slow.name}`).then((reply) => reply.json(), () => ({}))).progress;
      const amount = seen?.total ? `${Math.floor((100 * seen.done) / seen.total)}%` : `${(seen?.nodes ?? 0).toLocaleString("en")} nodes`;
      setProgress(slow && running.has(slow) ? `Working: ${amount}` : "");
    }, 250);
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

/** @type {(props: {solution: any, play?: (move: import("./types").Move) => void}) => Shown} */
export function Moves({ solution, play }) {
  const MOST = 200;
  const best = new Set(solution.best_moves.map((/** @type {import("./types").Move} */ move) => move.move));
  /** @type {import("./types").Move[]} */
  const moves = [...solution.best_moves, ...(solution.moves ?? []).filter((/** @type {any} */ move) => !best.has(move.move))];
  // The second click of a double click would land on the next player's move.
  const button = (/** @type {import("./types").Move} */ move) =>
    html`<button type="button" class=${best.has(move.move) ? "option best" : "option"} disabled=${!play} title=${move.probabilities?.join(", ")}
      onClick=${(/** @type {MouseEvent} */ event) => event.detail < 2 && play?.(move)}>
      <span>${best.has(move.move) ? "★ " : ""}${move.move}</span><span>${outcome(move)}</span></button>`;
  return html`${moves.length > 0 && html`<p class="hint">The moves of player ${moves[0].player}; ★ marks the best.</p>`}
    <div class="options" tabindex="0" role="group" aria-label="Moves">${moves.slice(0, MOST).map(button)}</div>
    ${moves.length > MOST && html`<p class="hint">And ${moves.length - MOST} more.</p>`}`;
}

/** @type {(props: {formats: string[], request: (format: string) => [string, object], command: string}) => Shown} */
export function Exports({ formats, request, command }) {
  const [failure, setFailure] = useState("");
  useEffect(() => setFailure(""), [command]);
  /** @type {(format: string) => void} */
  function save(format) {
    const [verb, fields] = request(format);
    setFailure("");
    call(verb, { ...fields, format }).then(
      (blob) => download(blob, `truel.${format}`),
      (error) => setFailure(error instanceof Refusal ? error.message : String(error)),
    );
  }
  return html`<div class="tools" role="group" aria-label="Export">
    <span class="hint">Save as</span>
    ${formats.map((format) => html`<button type="button" onClick=${() => save(format)}>${format === "tex" ? "TikZ" : format.toUpperCase()}</button>`)}
    <${Copy} text=${command}>Copy command<//>
    ${failure && html`<p class="error" role="alert">${failure}</p>`}
  </div>`;
}
