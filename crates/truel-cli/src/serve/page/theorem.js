// Asks for a theorem about the game in the table, or checks the user's claim.

import { download, useAnswer } from "./api.js";
import { Answer, Copy, Field, Typeset, imageOf, warnings } from "./parts.js";
import { command } from "./question.js";
import { html, useEffect, useState } from "./vendor/preact.js";

const STATUSES = { proved: "Proved", refuted: "Refuted", observed: "Observed, but not proved", unknown: "Not settled" };

/** @type {(proof: any) => import("preact").ComponentChildren} */
function shown(proof) {
  const { assumptions, statement, conditions, svg, tex } = proof.exhibits;
  /** @type {string[]} */
  const lines = proof.text.split("\n").slice(1).filter((/** @type {string} */ line) => !line.startsWith("LaTeX"));
  const notes = lines.filter((line) => /^(The value \d+ never|Period|The automaton has)/.test(line));
  const theorem = html`<p>${statement}</p>
    ${proof.latex && html`<${Typeset} latex=${proof.latex} />`}
    ${conditions.map((/** @type {string[]} */ [value, latex]) => html`<p>It is ${value} exactly if</p><${Typeset} latex=${latex} />`)}
    ${notes.map((note) => html`<p>${note}</p>`)}`;
  return html`<p class=${`headline ${proof.status}`}>${STATUSES[/** @type {keyof STATUSES} */ (proof.status)]}</p>
    <p class="hint assumed">${assumptions}</p>
    ${proof.status === "proved" ? theorem : html`<pre tabindex="0">${lines.join("\n")}</pre>`}
    ${warnings(proof)}
    ${svg && html`<details open=${!proof.formula}><summary>The automaton</summary>
      <div class="picture" tabindex="0"><img alt="The diagram of the automaton" src=${imageOf(svg)} /></div></details>`}
    ${proof.automaton && !svg && html`<button type="button" onClick=${() => download(new Blob([JSON.stringify(proof.automaton)]), "automaton.json")}>Save the automaton</button>`}
    ${proof.status === "proved" && proof.formula && html`<${Copy} text=${proof.formula}>Copy formula<//> `}
    ${tex && html`<${Copy} text=${tex}>Copy LaTeX<//>`}`;
}

/** @type {(props: {form: import("./types").Form, request: import("./types").Query}) => import("preact").ComponentChildren} */
export function Theorem({ form, request: about }) {
  const { claim, where, for_all, prove } = form.values;
  const request = { ...about, claim: claim?.trim() || undefined, where: where?.trim() || undefined, for_all: for_all?.trim() || undefined };
  const key = JSON.stringify(request);
  // A proof can take long, so it is not started anew at each key. A link can ask for it at once.
  const [wanted, setWanted] = useState(prove ? key : "");
  useEffect(() => void (prove && !wanted && setWanted(key)), [prove]);
  const asked = useAnswer("prove", wanted === key && request);
  const idle = asked.last ? "The inputs have changed, so the last result no longer applies." : "Truel looks for a formula that holds at every position, and proves it. Or it checks your claim.";
  /** @type {(event: Event) => void} */
  function start(event) {
    event.preventDefault();
    setWanted(key);
    if (asked.error) asked.retry();
    form.change({ prove: "1" }, "prove");
  }
  return html`<section id="theorem"><h2>Theorem</h2>
    <form aria-label="Theorem" onSubmit=${start}>
      <${Field} form=${form} name="claim" label="Claim" example="none, or like (x + y) % 3" />
      <div class="pair">
        <${Field} form=${form} name="where" label="Where" example="like x <= y" />
        <${Field} form=${form} name="for_all" label="For every" example="a parameter" />
      </div>
      <button class="primary">${request.claim ? "Check the claim" : "Find and prove"}</button> <${Copy} text=${command("prove", request)}>Copy command<//>
    </form>
    <div class="result" aria-live="polite"><${Answer} asked=${asked} idle=${idle}>${shown}<//></div>
  </section>`;
}
