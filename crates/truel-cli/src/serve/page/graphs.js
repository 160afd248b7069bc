// The view of a game on a graph: edit the position, see who wins, and play it.

import { onExport, task } from "./api.js";
import { drawBoard } from "./board.js";
import { chip, find, headline, hint, html, moveButtons, onButtons, outcome, show } from "./dom.js";
import { State } from "./state.js";

/**
 * @typedef {import("./api.js").View} View
 * @typedef {import("./api.js").Vertex} Vertex
 * @typedef {import("./api.js").Solution} Solution
 * @typedef {{nodes: {id: string, players: string}[], edges: {source: string, target: string}[]}} Drawn
 */

/** How long the perfect player waits, so that its moves can be followed. */
const PAUSE_MS = 500;

/** @type {(bytes: Uint8Array) => string} */
const decoded = (bytes) => new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);

/**
 * Sets the view up, and gives the function that opens it.
 * @type {(root: HTMLElement, games: import("./api.js").Game[]) => () => void}
 */
export function graphsView(root, games) {
  const graphGames = games.filter((game) => game.played_on === "graph");
  const entry = () => graphGames.find((game) => game.name === state.values.game);
  find(root, "[name=game]", HTMLSelectElement).append(...graphGames.map((game) => new Option(game.name)));
  const defaults = { game: "cutthroat", position: "1(2-3,3,{1,2}) + 1-2-3-1", human: "1", after: "" };
  const state = new State(root, defaults, (field) => {
    if (field === "game") state.set({ position: entry()?.example ?? "", labels: "" });
    if (field === "game" || field === "position") state.set({ file: "" });
    play(field === "human" ? played() : []);
  });
  const [run, board, tool] = [task(root), find(root, "#board", SVGSVGElement), find(root, "#tool", HTMLSelectElement)];
  const brush = find(root, "#brush", HTMLInputElement);
  /** @type {View[]} The game before each move played, and now. */
  let views = [];
  let joining = "";

  const played = () => state.values.after.split("\n").filter(Boolean);
  /** @type {(player: number | null) => boolean} */
  const isHuman = (player) => state.numbers("human")?.includes(player ?? 0) ?? true;

  /** @type {(after: string[]) => {game: string, position: import("./api.js").Input, options: object}} */
  function request(after) {
    const { game, position: text, file } = state.values;
    // Pasted DOT, JSON or an edge list is read like a file whose format is not known.
    const isFile = file || /["<\n]|graph/.test(text.trim());
    return { game, position: isFile ? { name: file || "position", text } : text, options: { ...state.options(), after } };
  }

  /** @param {string[]} after */
  function play(after) {
    if (!after.length) views = [];
    state.set({ after: after.join("\n") });
    show("summary", entry()?.summary ?? "");
    run(async (call) => {
      state.stale();
      show("moves");
      show("verdict");
      views = views.slice(0, after.length + 1);
      while (views.length <= after.length) views.push(await call("view", request(after.slice(0, views.length))));
      const view = views[after.length];
      draw(view);
      showHistory(after);
      state.fresh();
      if (view.mover === null) return show("verdict", headline(`player ${view.winner} has won`));
      const asked = request(after);
      /** @type {Solution} */
      const solution = await call("solve", { ...asked, options: { ...asked.options, all_moves: true } });
      draw(view, solution);
      show("moves", hint(`Player ${view.mover} is to move; ★ marks the best.`), ...moveButtons(solution, (name) => play([...after, name])));
      show("verdict", headline(`with best play ${outcome(solution)}`), ...(view.warnings ?? []).map(hint));
      if (!isHuman(view.mover) && tool.value === "play") {
        const chance = view.moves[Math.floor(Math.random() * view.moves.length)];
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
        const next = [...after, view.random?.includes(view.mover) ? chance : solution.best_moves[0].move];
        // If the user has done something else meanwhile, this call is abandoned and so is the move.
        views.push(await call("view", request(next)));
        return play(next);
      }
      const plain = { ...asked.options, alliances: undefined, coalition: undefined, random: undefined, players: view.colours.length };
      const { forced_winner, minimal_winning_coalitions: coalitions } = await call("classify", { ...asked, options: plain });
      const listed = coalitions?.map((/** @type {number[]} */ members) => `{${members}}`).join(" ") ?? "too many players to list";
      find(root, "#verdict", HTMLElement).append(
        html("p", {}, forced_winner ? `Player ${forced_winner} can force a win alone.` : "Queer: nobody can force a win alone."),
        html("p", {}, `Minimal winning coalitions: ${listed}`),
      );
    });
  }

  /** @param {string[]} after */
  function showHistory(after) {
    const steps = after.map((name, index) => {
      const left = views[index + 1].left.filter((player) => !views[index].left.includes(player));
      return html("li", {}, `player ${views[index].mover}: ${name}`, left.map((player) => `; ${player} is eliminated`).join(""));
    });
    show("played", ...steps);
    const { colours, left, mover } = views[after.length];
    const seats = colours.slice(0, 24).map((colour, seat) => {
      const status = left.includes(seat + 1) ? "eliminated" : isHuman(seat + 1) ? "you" : "perfect player";
      return html("li", { "aria-current": String(mover === seat + 1) }, chip(seat + 1, colour), status, mover === seat + 1 ? ", to move" : "");
    });
    find(root, ".legend", HTMLElement).replaceChildren(...seats);
  }

  /** @type {(view: View, solution?: Solution) => void} */
  function draw(view, solution) {
    /** @type {(vertex: Vertex) => import("./board.js").Look} */
    const look = ({ name, moves }) => {
      if (tool.value !== "play") return { active: true, halo: name === joining ? "halo best" : "", note: "" };
      const options = solution?.moves?.filter((move) => moves.includes(move.move)) ?? [];
      const isBest = solution?.best_moves.some((move) => moves.includes(move.move));
      const note = options.map((move) => (move.winner ? `${move.winner} wins` : move.wins === undefined ? "" : move.wins ? "won" : "lost"));
      return { active: moves.length === 1, halo: isBest ? "halo best" : moves.length ? "halo" : "", note: [...new Set(note)].join(" / ") };
    };
    drawBoard(board, view, look, (vertex) => (tool.value === "play" ? play([...played(), vertex.moves[0]]) : useTool(vertex.name)));
  }

  /** @param {(graph: Drawn) => void} change */
  function edit(change) {
    const { nodes = [], links = [] } = views[0] ?? lastDrawn ?? {};
    lastDrawn = views[0] ?? lastDrawn;
    const graph = {
      nodes: nodes.map((vertex) => ({ id: vertex.name, players: vertex.players.join(",") || "." })),
      edges: links.map(([a, b]) => ({ source: nodes[a].name, target: nodes[b].name })),
    };
    change(graph);
    state.set({ position: JSON.stringify(graph), file: "drawn.json", labels: "" });
    play([]);
  }
  /** @type {View | undefined} What to edit when the last change was refused. */
  let lastDrawn;

  /** @param {string} name */
  function useTool(name) {
    const other = joining;
    joining = tool.value === "join" && !other ? name : "";
    if (joining) return play([]);
    edit((graph) => {
      /** @type {(...ends: string[]) => Drawn["edges"]} */
      const apartFrom = (...ends) => graph.edges.filter((edge) => !ends.every((end) => edge.source === end || edge.target === end));
      if (tool.value === "label") graph.nodes = graph.nodes.map((node) => (node.id === name ? { ...node, players: brush.value } : node));
      if (tool.value === "delete") Object.assign(graph, { nodes: graph.nodes.filter((node) => node.id !== name), edges: apartFrom(name) });
      if (tool.value !== "join" || other === name) return;
      const rest = apartFrom(name, other);
      graph.edges = rest.length < graph.edges.length ? rest : [...rest, { source: other, target: name }];
    });
  }

  function add() {
    tool.value = "join";
    edit(({ nodes }) => {
      let number = nodes.length + 1;
      while (nodes.some((node) => node.id === `v${number}`)) number++;
      nodes.push({ id: (joining = `v${number}`), players: brush.value });
    });
  }

  function undo() {
    const own = views.slice(0, played().length).findLastIndex((view) => isHuman(view.mover));
    play(played().slice(0, Math.max(own, 0)));
  }

  const upload = find(root, "#upload", HTMLInputElement);
  upload.onchange = async () => {
    const file = upload.files?.[0];
    if (file) state.set({ file: file.name, position: decoded(new Uint8Array(await file.arrayBuffer())) });
    play([]);
  };
  tool.onchange = () => {
    joining = "";
    play([]);
  };
  onButtons(root, { add, undo, restart: () => play([]) });
  onExport(root, "draw", () => request(played()));
  return () => {
    state.load();
    views = [];
    play(played());
  };
}
