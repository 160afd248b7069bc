// The view of a table: of a game on heaps, or of a family of graphs.

import { useAnswer } from "./api.js";
import { Cell } from "./cell.js";
import { Heatmap } from "./heatmap.js";
import { Choice, Exports, Field, Stage, Status, chip, warnings } from "./parts.js";
import { Question, command, options } from "./question.js";
import { sheetOf } from "./sheet.js";
import { changeGame } from "./state.js";
import { Theorem } from "./theorem.js";
import { html, useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/**
 * @typedef {import("./types").Values} Values
 * @typedef {import("./types").Game} Game
 */

/** @type {(game?: Game) => Values} The fields that belong to one game. */
function fieldsOf(game) {
  const family = game?.played_on === "graph" ? { col: "a*.-. + b*.", snort: "a*.-. + b*.", "node-kayles": "a*1-2 + b*2-3" }[game.name] ?? "a*1-2 + b*2-3" : "";
  const heaps = game?.rules?.match(/^heaps (.*)/m)?.[1].split(",").length ?? (game?.rules ? 1 : 2);
  // A heap that can split has as many positions as partitions.
  const longest = /^each heap/m.test(game?.rules ?? "") ? "29" : "99";
  const [to, cell] = family ? ["5,5", "2,1"] : heaps === 1 ? [longest, "14"] : ["27,27", game?.name === "chomp" ? "5,3" : "9,14"];
  return { rules: game?.rules ?? "", family, to, cell, set: "", claim: "", where: "", for_all: "", prove: "", line: "" };
}

/** @type {(given: Values, games: Game[]) => Values} */
export const tableDefaults = ({ game = "wythoff-odd-even" }, games) => ({ game, ...fieldsOf(games.find(({ name }) => name === game)) });

const SHOWN = [
  ["", "Who wins"],
  ["classify", "Who can force a win"],
  ["grundy", "Grundy values (two players)"],
];

/** @type {(painted: import("./types").Painted, show: string) => string} */
function explained({ heaps, wrap, to, first }, show) {
  const [last, before] = [heaps.at(-1), heaps.at(-2)];
  const axes = before ? `${before} grows downwards and ${last} to the right` : wrap && wrap <= to[0] ? `${last} runs on from row to row, ${wrap} to a row` : `${last} grows to the right`;
  const number = show === "grundy" ? "its Grundy value" : `what happens there when player ${first} moves first, as the key says`;
  return `Each cell is a position: ${axes}. Its colour and number show ${number}.`;
}

/** @type {(props: {form: import("./types").Form}) => import("preact").ComponentChildren} */
export function Tables({ form }) {
  const { values, change, games } = form;
  const entry = games.find(({ name }) => name === values.game);
  const isFamily = entry?.played_on === "graph";
  const isEdited = values.rules !== (entry?.rules ?? "");
  /** @type {import("./types").Query} */
  const subject = {
    game: isEdited ? { name: "own.rules", text: values.rules } : values.game,
    family: isFamily ? values.family : undefined,
    options: { ...options(values), classify: values.show === "classify", grundy: values.show === "grundy" },
  };
  const value = values.value?.trim() || undefined;
  const other = values.other || undefined;
  const request = { ...subject, other, to: values.to, value: other ? undefined : value };
  const table = useAnswer("heatmap", request);
  const sheet = table.last && sheetOf(table.last, values.cell);
  const [marks, setMarks] = useState(/** @type {import("./heatmap.js").Marks} */ ({ options: [] }));
  const [canvas, map] = [useRef(null), useRef(/** @type {Heatmap | null} */ (null))];
  /** @type {(heaps: number[]) => void} */
  const choose = (heaps) => change({ cell: heaps.join(","), line: "" }, "cell");
  useLayoutEffect(() => {
    map.current ??= new Heatmap(/** @type {any} */ (canvas.current));
    if (sheet) map.current.show(sheet, table.answer ? marks : { options: [] }, choose);
  });

  /** @type {(format: string) => [string, object]} A picture shows the part of the table that is in sight. */
  function exported(format) {
    if (format === "csv") return ["table", { ...request, other: undefined }];
    const [from, to] = (table.answer && map.current?.inSight()) || [];
    return [other ? "compare" : "table", { ...request, from: from?.join(","), to: to?.join(",") ?? values.to }];
  }

  const heapGames = games.filter((game) => game.played_on === entry?.played_on).map(({ name }) => [name]);
  const parameters = Object.entries(entry?.parameters ?? {}).map((pair) => pair.join("=")).join("; ");
  /** @type {import("./types").Painted | undefined} */
  const painted = table.last;
  return html`<main id="tables">
    <${Status} asked=${table}>${table.answer?.title}<//>
    <form aria-label="Game and question" onSubmit=${(/** @type {Event} */ event) => event.preventDefault()}>
      <${Choice} form=${form} name="game" label="Game"
        choices=${["heaps", "graph"].flatMap((kind) => games.filter((game) => game.played_on === kind).map(({ name }) => [name, kind === "graph" ? `${name}, on a family of graphs` : name]))}
        choose=${(/** @type {string} */ name) => changeGame(form, name, fieldsOf(games.find((game) => game.name === name)))} />
      <p class="hint" id="summary">${isEdited ? html`Your own rules. <button type="button" onClick=${() => change({ rules: entry?.rules ?? "" })}>Back to ${values.game}</button>` : entry?.summary}</p>
      ${(entry?.rules || isEdited) && html`<${Field} form=${form} name="rules" label="Rules" rows=${6} also=${{ line: "" }} />
        <p class="hint">A move lists the new heaps. A new letter is any amount from 1, and <code>if</code> adds a condition.</p>`}
      ${isFamily && html`<${Field} form=${form} name="family" label="Family" />
        <p class="hint">Letters count: <code>1(a*2, b*3)</code> is a star with a leaves of player 2 and b of player 3.</p>`}
      <div class="pair">
        <${Field} form=${form} name="to" label=${isFamily ? "Letters up to" : "Heaps up to"} example="one, two or three" />
        <${Field} form=${form} name="set" label="Parameters" example=${parameters || "none"} />
        <${Choice} form=${form} name="show" label="Show" choices=${SHOWN} />
        <${Field} form=${form} name="value" label="Only the value" example="like 0, or P" />
      </div>
      <${Choice} form=${form} name="other" label="Differences from" choices=${[["", "no game"], ...heapGames]} />
      <${Question} form=${form} />
    </form>
    <section class="stage" aria-label="Table">
      <div class="tools">
        <button type="button" aria-label="Zoom in" onClick=${() => map.current?.zoom(1)}>+</button>
        <button type="button" aria-label="Zoom out" onClick=${() => map.current?.zoom(-1)}>−</button>
        <button type="button" onClick=${() => map.current?.fit()}>Fit</button>
        <${Field} form=${form} name="cell" label="Go to cell" also=${{ line: "" }} />
        ${painted?.to.length === 3 && html`<label class="slice">Slice ${painted.heaps[0]} = ${sheet.slice}
          <input type="range" min="0" max=${painted.to[0]} value=${sheet.slice}
            onInput=${(/** @type {any} */ event) => choose([Number(event.currentTarget.value), ...(sheet.chosen ?? [0, 0, 0]).slice(1)])} /></label>`}
      </div>
      <${Stage} asked=${table}>
        <canvas ref=${canvas} tabindex="0" role="img" aria-label="The table. Arrow keys choose a cell, and plus and minus zoom." />
      <//>
      <div class="key" tabindex="0" role="group" aria-label="Key">
        ${table.answer && painted && html`<ul class="legend">
          ${painted.legend.map(([{ text, colour }, meaning]) => html`<li>${chip(text, colour)}${meaning}</li>`)}
          ${painted.differences !== null && html`<li>In full colour: differs from ${other} (${painted.differences})</li>`}
        </ul><p class="hint">${explained(painted, values.show)} Click one to see its moves; drag to pan.</p>${warnings(painted)}`}
      </div>
      <${Exports} formats=${["svg", "png", "pdf", "csv"]} request=${exported} command=${command(other ? "compare" : "table", request)} />
    </section>
    <aside>
      <${Theorem} form=${form} request=${{ ...subject, value, heaps: isFamily || values.show === "grundy" ? undefined : values.to.split(/[\s,]+/).filter(Boolean).length }} />
      <${Cell} form=${form} subject=${subject} painted=${table.answer} heaps=${table.answer && sheet.chosen} mark=${setMarks} />
    </aside>
  </main>`;
}
