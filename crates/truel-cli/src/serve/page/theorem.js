// Asks for a theorem about the game in the table, or checks the user's claim, and shows it whole.

import { call, useAnswer } from "./api.js";
import { command } from "./command.js";
import { conditionOf, fitsTable, useLineOfCell, useRegion } from "./lines.js";
import { Answer, Copy, Field, Panel, Save, Typeset, imageOf, sentence, useImageZoom, warnings } from "./parts.js";
import { html, useState } from "./vendor/preact.js";

/**
 * @typedef {import("./types").Proof} Proof
 * @typedef {import("./types").Query} Query
 * @typedef {import("./types").Row} Row
 * @typedef {import("./types").Shown} Shown
 * @typedef {import("./lines.js").Condition} Condition
 * @typedef {ReturnType<typeof useTheorem>} Theorem
 */

const STATUSES = { proved: "Proved", refuted: "Refuted", observed: "Observed, but not proved", unknown: "Not settled" };
const HOW_TO_READ = [
  "Write each variable greedily in the place values `places`, which go on by the same recurrence, and pad all to one length.",
  "Start in state 0, and read one column of digits at a time from the most significant: `next[state][column]` is the next state.",
];
const GIVES_VALUE = "Then `values[state][mover - 1]` is the value, or null where there is no position.";
const READS_VALUE = "Each column ends with a digit of one more number. That is the value exactly if `values[state][0]` is then 1.";

/**
 * The theorem is asked for while the address says so. A change of its question takes that back, since a proof can take long.
 * @param {import("./types").Form} form
 * @param {Query} request
 * @param {import("./types").Painted | undefined} painted The table, if it is up to date.
 * @param {number[] | undefined} heaps The chosen cell.
 */
export function useTheorem(form, request, painted, heaps) {
  /** @type {import("./types").Asked<Proof>} */
  const asked = useAnswer("prove", Boolean(form.values.prove) && request);
  const proof = asked.answer?.status === "proved" ? asked.answer : undefined;
  const table = proof && painted && fitsTable(proof, painted) ? painted : undefined;
  const rows = (proof?.exhibits.blocks ?? []).flatMap((block) => block.rows.map((row) => ({ row, condition: proof && conditionOf(proof, block, row) })));
  const [pointedAt, point] = useState(/** @type {Row | undefined} */ (undefined));
  const region = useRegion(proof, table, rows.find(({ row }) => row === pointedAt)?.condition);
  const found = useLineOfCell(proof, table, rows.map(({ condition }) => condition), heaps);
  const ofCell = found && rows[found.index];
  return {
    asked,
    request,
    isTied: Boolean(table),
    point,
    region,
    rowOfCell: ofCell?.row,
    moveOfCell: found?.move,
    /** Whether the cell's line speaks of its heaps in another order than the cell has. */
    isCellReordered: (proof?.cases ?? proof?.simple_cases)?.sorted && heaps?.some((heap, index) => heap < heaps[index - 1]),
  };
}

/** @type {(row: Row) => Shown} */
export const clause = ({ word, when }) =>
  html`${word} ${when.map((latex, index) => html`${index > 0 && " and "}<${Typeset} latex=${latex} />`)}`;

/** @type {(row: Row) => Shown | undefined} A row's chances as mathematics, if it gives chances. */
export const chancesOf = ({ chances }) => chances?.map((latex, index) => html`${index > 0 && ", "}<${Typeset} latex=${latex} />`);

/** @type {(block: import("./types").Block) => string} */
function blockHeading({ kind, meaning }) {
  if (kind === "exactly") return `${sentence(meaning ?? "")} exactly where one of these lines applies.`;
  return kind === "whenever" ? "These lines leave some positions to the automaton." : "";
}

/** @type {(props: {block: import("./types").Block, theorem: Theorem}) => Shown} */
function Block({ block, theorem: { point, rowOfCell } }) {
  const line = (/** @type {Row} */ row) =>
    html`<li tabindex="0" aria-current=${row === rowOfCell} onPointerEnter=${() => point(row)} onFocus=${() => point(row)}
      onPointerLeave=${() => point(undefined)} onBlur=${() => point(undefined)}>
      ${chancesOf(row) ?? html`<strong>${sentence(row.meaning)}</strong>`} ${clause(row)}</li>`;
  return html`<p>${blockHeading(block)} ${block.guide.replaceAll("<=", "≤")}</p><ul class="lines">${block.rows.map(line)}</ul>`;
}

/** @type {(props: {proof: Proof}) => Shown} */
function Strategy({ proof }) {
  const line = (/** @type {{when: string, to: string[]}} */ { when, to }) =>
    html`<li>If <code>${when}</code>, move to <code>(${to.join(", ")})</code>.</li>`;
  const order = proof.cases?.sorted ? ", with the heaps in ascending order" : "";
  return html`<details class="strategy"><summary>The strategy</summary>
    <p class="hint">A best move from every position that has a move${order}. <code>/</code> rounds down.</p>
    <ul>${proof.strategy?.map(line)}</ul></details>`;
}

/** @type {(props: {request: Query}) => Shown} The proof in words takes work of its own, so it is asked for when it is unfolded. */
function Argument({ request }) {
  const [isOpen, setOpen] = useState(false);
  const asked = useAnswer("prove", isOpen && { ...request, explain: true });
  const paragraphs = (/** @type {Proof} */ { proof, reason }) => (proof ?? [`No proof: ${reason}.`]).map((text) => html`<p>${text}</p>`);
  return html`<details id="argument" onToggle=${(/** @type {any} */ event) => setOpen(event.currentTarget.open)}>
    <summary>The proof in words</summary><${Answer} asked=${asked}>${paragraphs}<//></details>`;
}

/** @type {(props: {proof: Proof}) => Shown} */
function Automaton({ proof: { automaton, variables, formula, exhibits } }) {
  const zoom = useImageZoom("fitted");
  const { svg, assumptions, statement } = exhibits;
  const readsValue = automaton?.reads_value;
  const steps = [...HOW_TO_READ, readsValue ? READS_VALUE : GIVES_VALUE];
  const meaning = readsValue ? "and of one more number, and accepts that number if it is the value" : "and its last state gives the value";
  const described = () => new Blob([JSON.stringify({ about: assumptions, statement, variables, how_to_read: steps, ...automaton })]);
  return html`<details open=${!formula}><summary>The automaton</summary>
    <p class="hint">It reads the digits of ${variables.join(", ")}, ${meaning}.${!svg && !readsValue && " It is too large to draw."}</p>
    <div class="tools">
      ${svg && html`${zoom.buttons}<${Save} name="automaton.svg" make=${() => new Blob([svg])}>Save the diagram<//>`}
      ${automaton && html`<${Save} name="automaton.json" make=${described}>Save the automaton<//>`}
    </div>
    ${svg && zoom.image("diagram", "The diagram of the automaton", imageOf(svg))}</details>`;
}

/** @type {(props: {proof: Proof, request: Query}) => Shown} */
function Files({ proof: { formula, exhibits }, request }) {
  const latex = async () => new Blob([(await call("prove", { ...request, explain: true, standalone: true })).exhibits.tex]);
  return html`<div class="tools" role="group" aria-label="Save the theorem">
    <span class="hint">Save</span>
    <${Save} name="theorem.json" make=${() => call("prove/certificate", request)}>Theorem file<//>
    <${Save} name="Theorem.lean" make=${() => call("prove/lean", request)}>Lean<//>
    <${Save} name="theorem.tex" make=${latex}>LaTeX<//>
    ${formula && html`<${Copy} text=${formula}>Copy formula<//>`}
    ${exhibits.tex && html`<${Copy} text=${exhibits.tex}>Copy LaTeX<//>`}
  </div>`;
}

/** @type {(props: {proof: Proof, theorem: Theorem}) => Shown} */
function Proved({ proof, theorem }) {
  const { statement, blocks, glossary, svg } = proof.exhibits;
  return html`<p>${statement}</p>
    ${blocks?.map((block) => html`<${Block} block=${block} theorem=${theorem} />`)}
    ${proof.period !== null && html`<p>The period is ${proof.period}, from the heap ${proof.preperiod} on.</p>`}
    <p class="hint">${glossary?.map((term) => `Here ${term}. `)}
      ${theorem.isTied && "Point at a line to see its cells in the table. "}
      The manual defines <a href="manual/definitions.md" target="_blank">values, endings and alliances</a>, and says
      ${" "}<a href="manual/proofs.md" target="_blank">what is proved, and how</a>.</p>
    <${Files} proof=${proof} request=${theorem.request} />
    ${proof.strategy && html`<${Strategy} proof=${proof} />`}
    <${Argument} request=${theorem.request} />
    ${(svg || proof.automaton) && html`<${Automaton} proof=${proof} />`}`;
}

/** @type {(props: {proof: Proof, theorem: Theorem}) => Shown} */
function Result({ proof, theorem }) {
  const lacksMemory = proof.exhibits.lacks_memory;
  // The first line of the words is the assumptions.
  const words = proof.text.slice(proof.text.indexOf("\n") + 1);
  return html`<p class=${`headline ${proof.status}`}>${lacksMemory ? "Stopped by the explorer's memory limit" : STATUSES[proof.status]}</p>
    <p class="hint assumed">${proof.exhibits.assumptions}</p>
    ${proof.status === "proved" ? html`<${Proved} proof=${proof} theorem=${theorem} />` : html`<pre tabindex="0">${words}</pre>`}
    ${lacksMemory && html`<p>This says nothing about the game. The copied command has more memory, and may settle it.</p>`}
    ${warnings(proof)}`;
}

/** @type {(props: {form: import("./types").Form, theorem: Theorem, names: string[]}) => Shown} `names` are those of the table's axes. */
export function TheoremPanel({ form, theorem, names }) {
  const { asked, request } = theorem;
  const [first = "x", second = "5"] = names;
  const idle = asked.last
    ? "The inputs have changed, so the last result no longer applies."
    : "Truel looks for a formula that holds at every position, and proves it. Or it checks your claim.";
  /** @type {(event: Event) => void} */
  function start(event) {
    event.preventDefault();
    if (asked.error) asked.retry();
    form.change({ prove: "1" }, "prove");
  }
  return html`<section id="theorem"><h2>Theorem</h2>
    <form aria-label="Theorem" onSubmit=${start}>
      <div class="pair">
        <${Field} form=${form} name="claim" label="Claim" example=${`like ${first} % 3${request.value ? " == 0" : ""}`} />
        <${Field} form=${form} name="where" label="Where" example=${`like ${first} <= ${second}`} />
      </div>
      <${Panel} title="Wider theorems" isUsed=${["for_all", "heaps", "chance"].some((name) => form.values[name])}>
        <div class="pair">
          <${Field} form=${form} name="for_all" label="For every" example="players, passes or a parameter" />
          <${Field} form=${form} name="heaps" label="Number of heaps" example="the table's, or any" off=${request.heaps === undefined && "not here"} />
          <${Field} form=${form} name="chance" label="Chance" example="of one player, like 1" off=${!request.options?.random && "with random players"} />
        </div>
      <//>
      <button class="primary">${request.claim ? "Check the claim" : "Find and prove"}</button> <${Copy} text=${command("prove", request)}>Copy command<//>
    </form>
    <div class="result" aria-live="polite">
      <${Answer} asked=${asked} idle=${idle}>${(/** @type {Proof} */ proof) => html`<${Result} proof=${proof} theorem=${theorem} />`}<//>
    </div>
  </section>`;
}
