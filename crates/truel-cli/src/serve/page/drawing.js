// Drawing a graph by hand. Each edit starts from the position that is shown, and writes a whole new one.

import { html, useState } from "./vendor/preact.js";

/**
 * @typedef {import("./types").View} View
 * @typedef {{nodes: {id: string, players: string, pos?: number[]}[], edges: {source: string, target: string}[]}} Drawn
 */

/** The server's pictures have this many pixels to the unit of a layout. */
const UNIT = 64;
const FIELDS = ["position", "file", "labels", "own", "layout", "after", "by"];
const TOOLS = [
  ["join", "Add and join", "Click an empty place to add a vertex, or two vertices to join or part them."],
  ["label", "Label", "Click a vertex to give it the label."],
  ["delete", "Delete", "Click a vertex to delete it."],
];

/**
 * `view` is the position before any move, if it is up to date.
 * @type {(form: import("./types").Form, view?: View) =>
 *   {tools: import("preact").ComponentChildren, help: string, spots: import("./board.js").Spot[], onGround: (at: number[]) => void}}
 */
export function useDrawing({ values, change }, view) {
  const [tool, setTool] = useState("join");
  const [label, setLabel] = useState("1");
  const [joining, setJoining] = useState("");
  const [edits, setEdits] = useState(/** @type {{before: import("./types").Values, made: string}[]} */ ([]));
  // Once the position has been replaced by other means, undoing an edit would bring an old drawing back.
  const canUndo = edits.at(-1)?.made === values.position;

  /** @type {(work: (graph: Drawn) => void) => void} */
  function edit(work) {
    if (!view) return;
    const nodes = view.nodes.map(({ name, players, at }) => ({ id: name, players: players.join(",") || ".", pos: [at[0], -at[1]] }));
    const graph = { nodes, edges: view.links.map(([a, b]) => ({ source: nodes[a].id, target: nodes[b].id })) };
    work(graph);
    const made = JSON.stringify(graph, (_, value) => (typeof value === "number" ? Math.round(100 * value) / 100 : value));
    setEdits([...(canUndo ? edits : []), { before: Object.fromEntries(FIELDS.map((name) => [name, values[name] ?? ""])), made }]);
    change({ ...Object.fromEntries(FIELDS.map((name) => [name, ""])), position: made, file: "drawn.json" });
  }

  /** @type {(at?: number[]) => void} */
  const add = (at) =>
    edit(({ nodes }) => {
      let number = nodes.length + 1;
      while (nodes.some(({ id }) => id === `v${number}`)) number++;
      const pos = at ? [at[0] / UNIT, -at[1] / UNIT] : [Math.max(-1, ...nodes.map((node) => node.pos?.[0] ?? 0)) + 1, 0];
      nodes.push({ id: `v${number}`, players: label, pos });
      setJoining(`v${number}`);
      setTool("join");
    });

  /** @type {(name: string) => void} */
  function use(name) {
    const other = view?.nodes.some((vertex) => vertex.name === joining) ? joining : "";
    setJoining(tool === "join" && !other ? name : "");
    if (tool === "join" && (!other || other === name)) return;
    edit((graph) => {
      const ends = tool === "join" ? [name, other] : [name];
      const rest = graph.edges.filter(({ source, target }) => !ends.every((end) => source === end || target === end));
      if (tool === "label") graph.nodes = graph.nodes.map((node) => (node.id === name ? { ...node, players: label } : node));
      else if (tool === "delete") Object.assign(graph, { nodes: graph.nodes.filter(({ id }) => id !== name), edges: rest });
      else graph.edges = rest.length < graph.edges.length ? rest : [...rest, { source: other, target: name }];
    });
  }

  function undo() {
    change(edits[edits.length - 1].before);
    setEdits(edits.slice(0, -1));
  }

  const spots = (view?.nodes ?? []).map(({ name, present, players }, index) => ({
    name,
    at: view?.picture.vertices[index] ?? [],
    radius: 20,
    kind: name === joining ? "best" : "",
    text: present ? "" : players.join(","),
    act: () => use(name),
  }));
  const tools = html`<select aria-label="What a click does" value=${tool} onChange=${(/** @type {any} */ event) => setTool(event.currentTarget.value)}>
      ${TOOLS.map(([name, title]) => html`<option value=${name}>${title}</option>`)}</select>
    <label>Label <input id="brush" size="3" value=${label} onInput=${(/** @type {any} */ event) => setLabel(event.currentTarget.value)} /></label>
    <button type="button" disabled=${!view} onClick=${() => add()}>Add vertex</button>
    <button type="button" disabled=${!canUndo} onClick=${undo}>Undo edit</button>`;
  return { tools, spots, help: TOOLS.find(([name]) => name === tool)?.[2] ?? "", onGround: (at) => tool === "join" && add(at) };
}
