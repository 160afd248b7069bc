// The view of a quantified Boolean formula as a game of Cutthroat.

import { useAnswer } from "./api.js";
import { Answer, Choice, Exports, Field, Stage, Status, warnings } from "./parts.js";
import { command } from "./question.js";
import { html, useEffect, useState } from "./vendor/preact.js";

const EXAMPLE = "c Cincotti's example\np cnf 4 3\ne 1 0\na 2 0\ne 3 0\na 4 0\n-1 2 -3 0\n1 -2 -4 0\n1 -3 4 0\n";
const REDUCTIONS = [
  ["repaired", "Repaired"],
  ["published", "As published"],
];

/** @type {() => import("./types").Values} */
export const formulaDefaults = () => ({ formula: EXAMPLE, reduction: "repaired", step: "0" });

/** @type {(answer: any) => string} */
const verdict = ({ truth, wins }) =>
  truth === undefined ? `In the paper's game the coalition ${wins ? "wins" : "loses"}. That does not tell whether the formula is true.` : `The formula is ${truth}.`;

/** @type {(props: {form: import("./types").Form}) => import("preact").ComponentChildren} */
export function Formulas({ form }) {
  const { values, change } = form;
  const request = { formula: { name: "formula.qdimacs", text: values.formula }, as_published: values.reduction === "published" };
  const solved = useAnswer("qbf", request);
  /** @type {import("./types").Move[]} */
  const line = solved.answer?.line ?? [];
  const step = Math.max(0, Math.min(Number(values.step) || 0, line.length));
  const shown = { ...request, options: { after: line.slice(0, step).map(({ move }) => move) } };
  const drawn = useAnswer("draw", shown);
  const [image, setImage] = useState("");
  useEffect(() => {
    const address = drawn.last ? URL.createObjectURL(drawn.last) : "";
    setImage(address);
    return () => URL.revokeObjectURL(address);
  }, [drawn.last]);
  /** @type {import("./types").Form} */
  const restarting = { ...form, change: (changes, burst) => change({ ...changes, step: "0" }, burst) };
  const explained = (/** @type {any} */ answer) =>
    html`<p class="headline">${verdict(answer)}</p>
      <p>● The coalition, which ${answer.wins ? "wins" : "loses"}: players ${answer.coalition.join(", ")}. ■ The others play against it.</p>
      ${answer.assignment.length > 0 && html`<p>Winning first moves, as literals: ${answer.assignment.join(", ")}</p>`}
      ${answer.line_truncated && html`<p class="hint">The line of play is cut off.</p>`}${warnings(answer)}`;
  return html`<main id="formulas">
    <${Status} asked=${solved}>${solved.answer && verdict(solved.answer)}<//>
    <form aria-label="Formula" onSubmit=${(/** @type {Event} */ event) => event.preventDefault()}>
      <${Field} form=${restarting} name="formula" label="Formula, in QDIMACS" rows=${11} />
      <p class="hint"><code>e</code> and <code>a</code> lines quantify variables, and each other line is a clause.</p>
      <${Choice} form=${restarting} name="reduction" label="Reduction" choices=${REDUCTIONS} />
      <p class="hint">Cincotti turns a formula into a game that a coalition should win just when the formula is true. As the paper prints it,
        a variable that lacks one of its signs has no choice, so the game can disagree with the formula. The repair adds one clause that is always true.</p>
    </form>
    <section class="stage" aria-label="Stars">
      <div class="tools">
        <button type="button" disabled=${step === 0} onClick=${() => change({ step: String(step - 1) }, "step")}>Previous move</button>
        <button type="button" class="primary" disabled=${step === line.length} onClick=${() => change({ step: String(step + 1) }, "step")}>Next move</button>
        <span class="hint" id="step">Move ${step} of ${line.length}</span>
      </div>
      <${Stage} asked=${drawn}><div class="picture" tabindex="0">${image && html`<img id="stars" alt="The stars of the formula" src=${image} />`}</div><//>
      <div class="key" tabindex="0" role="group" aria-label="Key">
        <p class="hint">Each variable has two stars, one for each sign, and its player sets it by removing one. A leaf belongs to a clause that has that literal.</p>
        ${drawn.error && !solved.error && html`<p class="error" role="alert">${drawn.error}</p>`}
      </div>
      <${Exports} formats=${["svg", "png", "pdf", "tex"]} request=${() => ["draw", shown]} command=${command("qbf solve", request)} />
    </section>
    <aside>
      <section id="truth" aria-live="polite"><h2>Verdict</h2>${!solved.error && html`<${Answer} asked=${solved}>${explained}<//>`}</section>
      <section><h2>Best play</h2><ol tabindex="0">${line.map(({ player, move, eliminated }, index) =>
        html`<li aria-current=${index + 1 === step}>player ${player} takes ${move}${eliminated.length > 0 && `; out: ${eliminated.join(", ")}`}</li>`)}</ol></section>
    </aside>
  </main>`;
}
