// The chosen cell of a table, and play from it.

import { useAnswer } from "./api.js";
import { Answer, Copy, Moves, outcome, sentence } from "./parts.js";
import { command } from "./question.js";
import { html, useEffect } from "./vendor/preact.js";

/** @type {(position: string) => number[]} Empty for a position that is no list of heaps. */
const heapsOf = (position) => (/^[\d,]+$/.test(position) ? position.split(",").map(Number) : []);

/** @type {(answer: any) => import("preact").ComponentChildren} */
export const forced = ({ forced_winner, minimal_winning_coalitions: coalitions }) =>
  html`<p>${forced_winner ? `Player ${forced_winner} can force a win against all the others.` : "Queer: nobody can force a win alone."}</p>
    ${!forced_winner && coalitions && html`<p>Minimal winning coalitions: ${coalitions.map((/** @type {number[]} */ members) => `{${members}}`).join(" ")}</p>`}`;

/** @type {(answer: any) => import("preact").ComponentChildren} */
export const canonical = ({ form, text, mean, temperature }) =>
  html`<p class="headline" id="form">Value ${form}</p><p>${text.match(/^Outcome.*/m)?.[0]} Mean ${mean}, temperature ${temperature}.</p>`;

/**
 * @type {(props: {form: import("./types").Form, subject: import("./types").Query, painted?: import("./types").Painted, heaps?: number[],
 *   mark: (marks: import("./heatmap.js").Marks) => void}) => import("preact").ComponentChildren}
 */
export function Cell({ form: { values, change }, subject: { game, family, options }, painted, heaps, mark }) {
  const verb = { classify: "classify", grundy: "value" }[values.show] ?? "solve";
  const after = verb === "solve" ? (values.line ?? "").split("\n").filter(Boolean) : [];
  const member = () => String(family).replace(/\b[a-z]\b/g, (letter) => String(heaps?.[painted?.heaps.indexOf(letter) ?? 0]));
  const position = family ? member() : heaps?.join(",");
  // Far outside the table, only a theorem can answer, and it gives one best move.
  const isNear = heaps?.every((heap, index) => heap <= (painted?.to[index] ?? 0));
  const request = { game, position, options: { ...options, classify: undefined, grundy: undefined, after, all_moves: verb === "solve" && isNear && !family } };
  const asked = useAnswer(verb, heaps && request);
  const { answer } = asked;
  useEffect(() => {
    const best = new Set(answer?.best_moves?.map((/** @type {import("./types").Move} */ move) => move.move));
    const moves = family ? [] : (answer?.moves ?? []);
    const current = answer && after.length && !family ? heapsOf(answer.position) : undefined;
    mark({ current, options: moves.map((/** @type {import("./types").Move} */ move) => [heapsOf(move.move), best.has(move.move) && best.size < moves.length]) });
  }, [answer]);
  const solved = (/** @type {any} */ solution) => {
    const mover = solution.best_moves[0]?.player;
    return html`<p class="headline">${solution.position}, ${mover ? `player ${mover} to move` : "with no move left"}: ${outcome(solution)}</p>
      ${solution.probabilities && html`<${Copy} text=${solution.probabilities.join(", ")}>Copy exact chances<//>`}
      ${after.length > 0 && html`<p class="hint">Played from ${position}: ${after.join(" → ")}. The table stays for player ${painted?.first} to move.
        <button type="button" onClick=${() => change({ line: after.slice(0, -1).join("\n") })}>Undo</button></p>`}
      <${Moves} solution=${solution} play=${(/** @type {import("./types").Move} */ move) => change({ line: [...after, move.move].join("\n") })} />`;
  };
  const shown = (/** @type {any} */ found) =>
    html`${verb === "solve" ? solved(found) : html`<p class="headline">${sentence(found.position)}</p>${verb === "value" ? canonical(found) : forced(found)}`}
      <${Copy} text=${command(verb, request)}>Copy command<//>`;
  return html`<section id="chosen" aria-live="polite"><h2>Cell</h2>
    <${Answer} asked=${asked} idle=${painted ? `Click a cell, or type a number for each of ${painted.heaps.join(", ")}.` : ""}>${shown}<//>
  </section>`;
}
