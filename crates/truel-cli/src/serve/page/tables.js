// The view of a heap game's table.

import { onExport, task } from "./api.js";
import { NEUTRAL, channels, chip, find, headline, hint, html, moveButtons, onButtons, outcome, show } from "./dom.js";
import { Heatmap } from "./heatmap.js";
import { State } from "./state.js";

/** @typedef {number | string[] | null} Cell */

/** @type {(fraction: string) => number} */
function share(fraction) {
  const [above, below = "1"] = fraction.split("/");
  return Number((BigInt(above) * 1000n) / BigInt(below)) / 1000;
}

/**
 * Sets the view up, and gives the function that opens it.
 * @type {(root: HTMLElement, games: import("./api.js").Game[]) => () => void}
 */
export function tablesView(root, games) {
  const heapGames = games.filter((game) => game.played_on === "heaps");
  /** @type {(name: string) => string} */
  const shipped = (name) => heapGames.find((game) => game.name === name)?.rules ?? "";
  const choices = () => heapGames.map((game) => new Option(game.name));
  find(root, "[name=game]", HTMLSelectElement).append(...choices());
  find(root, "[name=other]", HTMLSelectElement).append(new Option("no game", ""), ...choices());
  const opening = "wythoff-odd-even";
  const state = new State(root, { game: opening, rules: shipped(opening), to: "27,27", cell: "9,14" }, (field) => {
    const { game, to } = state.values;
    const [side] = to.split(",");
    if (field === "game") state.set({ rules: shipped(game), to: shipped(game).includes("heaps x\n") ? side : `${side},${side}` });
    state.set({});
    refresh();
  });
  const [drawing, inspecting, proving] = [task(root), task(root), task(root)];
  const map = new Heatmap(find(root, "canvas", HTMLCanvasElement), choose);
  const oneHeap = () => map.grid?.axes[0] === "";

  function request() {
    const { game, rules, to } = state.values;
    return { game: rules === shipped(game) ? game : { name: "rules", text: rules }, to, options: state.options() };
  }

  /** @type {(row: number, column: number) => void} */
  function choose(row, column) {
    /** @type {(name: string) => string} */
    const place = (name) => (oneHeap() ? `0,${name}` : name);
    const position = oneHeap() ? String(column) : `${row},${column}`;
    state.set({ cell: `${row},${column}` });
    Object.assign(map, { chosen: [row, column], options: new Map() }).draw();
    inspecting(async (call) => {
      show("cell");
      const { game, options } = request();
      /** @type {import("./api.js").Solution} */
      const solution = await call("solve", { game, position, options: { ...options, all_moves: true } });
      solution.moves?.forEach((move) => map.options.set(place(move.move), false));
      solution.best_moves.forEach((move) => map.options.set(place(move.move), true));
      map.draw();
      const buttons = moveButtons(solution, (name) => {
        const [down, across] = place(name).split(",").map(Number);
        choose(down, across);
        map.canvas.focus();
      });
      const note = buttons.length ? "Its options are circled in the table; ★ marks the best." : "There is no move.";
      show("cell", headline(`${position}: ${outcome(solution)}`), hint(note), ...buttons);
    });
  }

  function refresh() {
    proving(async () => show("theorem"));
    drawing(async (call) => {
      state.stale();
      if (state.values.to.split(",").length > 2) throw new Error("the explorer draws one or two heaps");
      const table = await call("table", request());
      const other = state.values.other ? await call("table", { ...request(), game: state.values.other }) : undefined;
      const start = table.to.map(() => 0).join(",");
      /** @type {{colours: string[]}} */
      const { colours } = await call("view", { game: request().game, position: start, options: state.options() });
      /** @type {(values: any) => Cell[][]} */
      const rowsOf = (values) => (table.to.length === 1 ? [values] : values);
      const [rows, otherRows] = [rowsOf(table.values), other && rowsOf(other.values)];
      /** @type {(value: number) => number} */
      const winner = (value) => (table.first - 1 + value) % table.players;
      /** @type {(value: number) => string} */
      const colour = (value) => (table.coalition ? [NEUTRAL, colours[0]][value] : colours[winner(value)]);
      const palette = colours.map(channels);
      /** @type {(row: number, column: number) => boolean} */
      const differs = (row, column) => Boolean(otherRows) && String(rows[row][column]) !== String(otherRows[row][column]);
      /** @type {import("./heatmap.js").Grid["cell"]} */
      const cell = (row, column) => {
        const value = rows[row][column];
        let [rgb, text] = [[255, 255, 255], ""];
        if (typeof value === "number") [rgb, text] = [channels(colour(value)), String(value)];
        if (Array.isArray(value)) {
          const shares = value.map(share);
          rgb = [0, 1, 2].map((part) => shares.reduce((sum, chance, seat) => sum + chance * palette[seat][part], 0));
          text = `P${shares.indexOf(Math.max(...shares)) + 1}`;
        }
        const faded = otherRows && !differs(row, column);
        return { rgb: faded ? rgb.map((part) => 200 + (part * 55) / 255) : rgb, text, differs: differs(row, column) };
      };
      map.show({ rows: rows.length, columns: rows[0].length, axes: ["", ...table.heaps].slice(-2), cell });
      /** @type {(count: number, value: number) => HTMLElement[]} */
      const key = (count, value) => {
        const meaning = outcome(table.coalition ? { wins: value === 1 } : { winner: winner(value) + 1 });
        return count ? [html("li", {}, chip(value, colour(value)), `${meaning} (${count})`)] : [];
      };
      const likeliest = () => colours.map((own, seat) => html("li", {}, chip(`P${seat + 1}`, own), "is likeliest to win"));
      const legend = find(root, ".legend", HTMLElement);
      legend.replaceChildren(...(table.counts?.flatMap(key) ?? likeliest()));
      if (other) {
        const count = rows.reduce((sum, cells, row) => sum + cells.filter((_, column) => differs(row, column)).length, 0);
        legend.append(html("li", {}, `≠ differs from ${state.values.other} (${count})`));
      }
      state.fresh();
      const [row, column] = state.values.cell.split(",").map(Number);
      if (typeof (rows[row]?.[column] ?? undefined) === "undefined") choose(0, 0);
      else choose(row, column);
    });
  }

  const prove = () =>
    proving(async (call) => {
      show("theorem", hint("Searching…"));
      const { game, options } = request();
      const proof = await call("prove", { game, options: { ...options, heaps: oneHeap() ? 1 : 2 } });
      const statement = proof.text.split("\n").slice(1).filter((/** @type {string} */ line) => !line.startsWith("LaTeX"));
      const latex = proof.latex ? [html("details", {}, html("summary", {}, "LaTeX"), html("pre", {}, proof.latex))] : [];
      show("theorem", headline(proof.status), html("pre", {}, statement.join("\n")), ...latex);
    });

  onButtons(root, { "zoom-in": () => map.zoom(1.4), "zoom-out": () => map.zoom(1 / 1.4), fit: () => map.fit(), prove });
  onExport(root, "table", request);
  return () => {
    state.load();
    refresh();
  };
}
