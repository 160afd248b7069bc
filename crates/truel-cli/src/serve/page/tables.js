// The view of a heap game's table.

import { onExport, task } from "./api.js";
import { channels, chip, find, headline, hint, html, moveButtons, onButtons, outcome, show } from "./dom.js";
import { Heatmap } from "./heatmap.js";
import { State } from "./state.js";

/**
 * @typedef {{colour: string, text: string, differs: boolean}} Style
 * @typedef {{heaps: string[], styles: Style[], cells: number[][], legend: [Style, string][], differences: number | null}} Painted
 */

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
      /** @type {Painted} */
      const { heaps, styles, cells, legend, differences } = await call("heatmap", { ...request(), other: state.values.other || undefined });
      const looks = styles.map(({ colour, text, differs }) => {
        const faded = differences !== null && !differs;
        return { rgb: channels(colour).map((part) => (faded ? 200 + (part * 55) / 255 : part)), text, differs };
      });
      const axes = ["", ...heaps].slice(-2);
      map.show({ rows: cells.length, columns: cells[0].length, axes, cell: (row, column) => looks[cells[row][column]] });
      const keys = legend.map(([{ text, colour }, meaning]) => html("li", {}, chip(text, colour), meaning));
      const note = differences === null ? [] : [html("li", {}, `≠ differs from ${state.values.other} (${differences})`)];
      find(root, ".legend", HTMLElement).replaceChildren(...keys, ...note);
      state.fresh();
      const [row, column] = state.values.cell.split(",").map(Number);
      if (styles[cells[row]?.[column]]?.text) choose(row, column);
      else choose(0, 0);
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
