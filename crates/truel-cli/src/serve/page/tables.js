// The view of a table: of a game on heaps, or of a family of graphs.

import { useAnswer } from "./api.js";
import { Cell, cellInWords, marksOf } from "./cell.js";
import { command } from "./command.js";
import { Heatmap } from "./heatmap.js";
import { Choice, Exports, Field, Stage, Status, ZoomButtons, chip, warnings } from "./parts.js";
import { Question } from "./question.js";
import { TableRequests, movesIn } from "./requests.js";
import { sheetOf } from "./sheet.js";
import { changeGame } from "./state.js";
import { TheoremPanel, useTheorem } from "./theorem.js";
import { html, useLayoutEffect, useRef } from "./vendor/preact.js";

/**
 * @typedef {import("./types").Values} Values
 * @typedef {import("./types").Game} Game
 * @typedef {import("./types").Form} Form
 * @typedef {import("./types").Painted} Painted
 * @typedef {import("./types").Shown} Shown
 */

const SHOWN = [
  ["", "Who wins"],
  ["classify", "Who can force a win"],
  ["grundy", "Grundy values (two players)"],
];

/** @type {(game?: Game) => Values} A family, a corner and a cell that suit a game. */
function tableOf(game) {
  if (game?.played_on === "graph") return { family: game.colours ? "a*.-. + b*." : "a*1-2 + b*2-3", to: "5,5", cell: "2,1" };
  // A heap that can split has as many positions as partitions, so its table is short.
  if (game?.splits) return { family: "", to: "29", cell: "14" };
  if (game?.heaps === 1) return { family: "", to: "99", cell: "14" };
  // The rows of Chomp may not get longer.
  return { family: "", to: "27,27", cell: game?.name === "chomp" ? "5,3" : "9,14" };
}

/** @type {(game?: Game) => Values} The fields that belong to one game. */
function fieldsOf(game) {
  const empty = ["set", "claim", "where", "for_all", "heaps", "prove", "line", "zoom"].map((name) => [name, ""]);
  return { rules: game?.rules ?? "", ...tableOf(game), ...Object.fromEntries(empty) };
}

/** @type {(given: Values, games: Game[]) => Values} */
export const tableDefaults = ({ game = "wythoff-odd-even" }, games) => ({ game, ...fieldsOf(games.find(({ name }) => name === game)) });

/**
 * The form whose changes also take back what they make out of date: the wish for a proof, and the moves that were played.
 * Back restores both.
 * @type {(form: Form) => Form}
 */
function keptConsistent(form) {
  /** @type {Form["change"]} */
  function change(changes, burst) {
    const before = new TableRequests(form.latest(), form.games);
    const after = new TableRequests({ ...form.latest(), ...changes }, form.games);
    /** @type {(part: (requests: TableRequests) => unknown) => boolean} */
    const differs = (part) => JSON.stringify(part(before)) !== JSON.stringify(part(after));
    /** @type {Values} */
    const outdated = {};
    if (differs((requests) => requests.theorem())) outdated.prove = "";
    if (differs(({ game, family, options, values }) => [game, family, options, values.cell])) outdated.line = "";
    form.change({ ...outdated, ...changes }, burst);
  }
  return { ...form, change };
}

/** @type {(painted: Painted) => string} */
function axesInWords({ heaps, wrap, to }) {
  const last = heaps.at(-1);
  if (heaps.length === 1) return wrap && wrap <= to[0] ? `${last} runs on from row to row, ${wrap} to a row` : `${last} grows to the right`;
  const slice = heaps.length === 3 ? `, in the slice with one size of ${heaps[0]}` : "";
  return `${heaps.at(-2)} grows downwards and ${last} to the right${slice}`;
}

/** @type {(painted: Painted, requests: TableRequests) => string} */
function explained(painted, { quantity, value }) {
  const moves = `when player ${painted.first} moves first`;
  let number = `what happens there ${moves}, as the key says`;
  if (quantity.grundy) number = "its Grundy value";
  if (painted.random?.length) number = `who is likeliest to win ${moves}; a cell's chances are those of player 1, 2, and so on`;
  const sentences = [
    `Each cell is a position: ${axesInWords(painted)}. Its colour and number show ${number}.`,
    value && `The dark cells have the value ${value}.`,
    painted.styles.some(({ text }) => !text) && "A blank cell is no position.",
    "Click one to see its moves: a ring marks each, and a thick ring the best. Drag to pan.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {(props: {form: Form, requests: TableRequests}) => Shown} */
function Inputs({ form, requests: { entry, isEdited, family, whyNoValue } }) {
  const { values, change, games } = form;
  /** @type {(kind?: string) => string[]} */
  const playedOn = (kind) => games.filter((game) => game.played_on === kind).map(({ name }) => name);
  const choices = [...playedOn("heaps").map((name) => [name]), ...playedOn("graph").map((name) => [name, `${name}, on a family of graphs`])];
  const choose = (/** @type {string} */ name) => changeGame(form, name, fieldsOf(games.find((game) => game.name === name)));
  const parameters = Object.entries(entry?.parameters ?? {}).map((pair) => pair.join("=")).join("; ");
  const backToGame = html`Your own rules. <button type="button" onClick=${() => change({ rules: entry?.rules ?? "" })}>Back to ${values.game}</button>`;
  const isFamily = family !== undefined;
  return html`<form aria-label="Game and question" onSubmit=${(/** @type {Event} */ event) => event.preventDefault()}>
    <${Choice} form=${form} name="game" label="Game" choices=${choices} choose=${choose} />
    <p class="hint" id="summary">${isEdited ? backToGame : entry?.summary}</p>
    ${(entry?.rules || isEdited) && html`<${Field} form=${form} name="rules" label="Rules" rows=${6} />
      <p class="hint">A move lists the new heaps. A new letter is any amount from 1, and <code>if</code> adds a condition.</p>`}
    ${isFamily && html`<${Field} form=${form} name="family" label="Family" />
      <p class="hint">Letters count: <code>1(a*2, b*3)</code> is a star with a leaves of player 2 and b of player 3.</p>`}
    <div class="pair">
      <${Field} form=${form} name="to" label=${isFamily ? "Letters up to" : "Heaps up to"} example="one, two or three" />
      <${Field} form=${form} name="set" label="Parameters" example=${parameters || "none"} />
      <${Choice} form=${form} name="show" label="Show" choices=${SHOWN} />
      <${Field} form=${form} name="value" label="Only the value" example="like 0" off=${whyNoValue} />
    </div>
    <div class="pair">
      <${Choice} form=${form} name="other" label="Differences from" choices=${[["", "no game"], ...playedOn(entry?.played_on).map((name) => [name])]} />
      <${Field} form=${form} name="passes" label="Passes" example="none, or like 1" off=${isFamily && "not on graphs"} />
    </div>
    <${Question} form=${form} />
  </form>`;
}

/** @type {(props: {painted?: Painted, requests: TableRequests}) => Shown} */
const Key = ({ painted, requests }) =>
  html`<div class="key" tabindex="0" role="group" aria-label="Key">
    ${painted && html`<ul class="legend">
      ${painted.legend.map(([{ text, colour }, meaning]) => html`<li>${chip(text, colour)}${meaning}</li>`)}
      ${painted.differences !== null && html`<li>In full colour: differs from ${requests.other} (${painted.differences})</li>`}
    </ul><p class="hint">${explained(painted, requests)}</p>${warnings(painted)}`}
  </div>`;

/** @type {(props: {sheet: import("./sheet.js").Sheet, choose: (heaps: number[]) => void}) => Shown} */
function Slicer({ sheet: { painted, slice, chosen = [0, 0, 0] }, choose }) {
  const onInput = (/** @type {any} */ event) => choose([Number(event.currentTarget.value), ...chosen.slice(1)]);
  return html`<label class="slice">Slice ${painted.heaps[0]} = ${slice}
    <input type="range" min="0" max=${painted.to[0]} value=${slice} onInput=${onInput} /></label>`;
}

/** @type {(props: {form: Form}) => Shown} */
export function Tables({ form: plainForm }) {
  const form = keptConsistent(plainForm);
  const { values } = form;
  const requests = new TableRequests(values, form.games);
  /** @type {import("./types").Asked<Painted>} */
  const table = useAnswer("heatmap", requests.table());
  const painted = table.answer;

  const heaps = painted && sheetOf(painted, values.cell).chosen;
  const verb = requests.cellVerb();
  const cellRequest = painted && heaps && requests.cell(painted, heaps);
  const cell = useAnswer(verb, cellRequest);
  const theorem = useTheorem(form, requests.theorem(), painted, heaps);
  const hasRings = cell.answer && verb === "solve" && !requests.family;
  const rings = hasRings ? marksOf(cell.answer, movesIn(values.line).length > 0) : { options: [] };

  const sheet = table.last && sheetOf(table.last, values.cell, rings.current);
  const canvas = useRef(null);
  const map = useRef(/** @type {Heatmap | null} */ (null));
  /** @type {(heaps: number[]) => void} */
  const choose = (chosen) => form.change({ cell: chosen.join(","), line: "" }, "cell");
  useLayoutEffect(() => {
    map.current ??= new Heatmap(/** @type {any} */ (canvas.current));
    const link = { choose, zoom: values.zoom ?? "", setZoom: (/** @type {string} */ zoom) => form.amend({ zoom }) };
    if (sheet) map.current.show(sheet, { ...rings, region: theorem.region }, link);
  });

  const exported = (/** @type {string} */ format) => requests.exported(format, painted && map.current?.inSight());
  const inCsv = requests.other ? "all of this game's table, without the comparison" : "every value of the whole table";
  return html`<main id="tables">
    <${Status} asked=${table}>${painted?.title}<span id="cell-news">${cell.answer && cellInWords(verb, cell.answer)}</span><//>
    <${Inputs} form=${form} requests=${requests} />
    <section class="stage" aria-label="Table">
      <div class="tools">
        <${ZoomButtons} zoomIn=${() => map.current?.zoom(1)} zoomOut=${() => map.current?.zoom(-1)} fit=${() => map.current?.fit()} />
        <${Field} form=${form} name="cell" label="Go to cell" />
        ${sheet?.painted.to.length === 3 && html`<${Slicer} sheet=${sheet} choose=${choose} />`}
      </div>
      <${Stage} asked=${table}>
        <canvas ref=${canvas} tabindex="0" role="img" data-region=${Boolean(theorem.region)}
          aria-label="The table. Arrow keys choose a cell, and plus and minus zoom." />
      <//>
      <${Key} painted=${painted} requests=${requests} />
      <${Exports} formats=${["svg", "png", "pdf", "csv"]} request=${exported} command=${command(requests.tableVerb(), requests.table())}
        note=${`A picture has the cells in sight, without rings. CSV has ${inCsv}.`} />
    </section>
    <aside>
      <${Cell} form=${form} verb=${verb} request=${cellRequest} asked=${cell} painted=${painted} theorem=${theorem} />
      <${TheoremPanel} form=${form} theorem=${theorem} names=${table.last?.heaps ?? []} />
    </aside>
  </main>`;
}
