// The view of a game on a graph: enter a position, see who wins, and play it.

import { useAnswer } from "./api.js";
import { Board, useZoom } from "./board.js";
import { canonical, forced } from "./cell.js";
import { useDrawing } from "./drawing.js";
import { Answer, Choice, Copy, Exports, Field, Moves, Stage, Status, assumptions, chip, outcome, sentence, warnings } from "./parts.js";
import { Question, command, numbers, options } from "./question.js";
import { changeGame } from "./state.js";
import { html, useEffect, useState } from "./vendor/preact.js";

/**
 * @typedef {import("./types").Values} Values
 * @typedef {import("./types").View} View
 * @typedef {import("./types").Form} Form
 */

/** How long the perfect player waits, so that its moves can be followed. */
const PAUSE_MS = 500;
const LAYOUTS = [["", "automatic"], ["circle"], ["tree"], ["grid"], ["spring"]];
/** What no longer holds once the position or the question changes. */
const RESTART = { after: "", by: "" };

/** @type {(given: Values, games: import("./types").Game[]) => Values} */
export function graphDefaults({ game = "cutthroat" }, games) {
  const example = games.find(({ name }) => name === game)?.example ?? "";
  return { game, position: game === "cutthroat" ? "1(2-3,3,{1,2}) + 1-2-3-1" : example, human: "1" };
}

/** @type {(bytes: Uint8Array) => string} */
const decoded = (bytes) => new TextDecoder({ 255: "utf-16le", 254: "utf-16be" }[bytes[0]] ?? "utf-8").decode(bytes);

/** @type {(props: {form: Form, ignoresLabels: boolean}) => import("preact").ComponentChildren} */
function Inputs({ form, ignoresLabels }) {
  const { values, change, games } = form;
  /** @type {Form} */
  const restarting = { ...form, change: (changes, burst) => change({ ...changes, ...RESTART }, burst) };
  const example = graphDefaults({ game: values.game }, games).position;
  /** @type {(event: {currentTarget: HTMLInputElement}) => Promise<void>} */
  async function upload({ currentTarget }) {
    const file = currentTarget.files?.[0];
    if (file) restarting.change({ file: file.name, own: "1", position: decoded(new Uint8Array(await file.arrayBuffer())) });
    // Otherwise choosing the same file again would do nothing.
    currentTarget.value = "";
  }
  /** @type {(game: string) => void} A position that the user has made goes with them to the next game. */
  const choose = (game) =>
    values.position === example ? changeGame(restarting, game, { position: graphDefaults({ game }, games).position }) : restarting.change({ game });
  return html`<form aria-label="Game and question" onSubmit=${(/** @type {Event} */ event) => event.preventDefault()}>
    <${Choice} form=${form} name="game" label="Game" choices=${games.filter((game) => game.played_on === "graph").map(({ name }) => [name])} choose=${choose} />
    <p class="hint" id="summary">${games.find(({ name }) => name === values.game)?.summary}</p>
    <${Field} form=${restarting} name="position" label="Position" rows=${3} also=${{ file: "", own: "1" }} />
    <p class="hint">A number is a vertex of that player. Try <code>1-2-3</code>, <code>1(2,3)</code>, <code>grid:BW./WBW</code> or <code>cycle:9</code>, or paste a graph file.
      ${values.position !== example && html` <button type="button" onClick=${() => restarting.change({ position: example, file: "", own: "1" })}>Use the game's example</button>`}</p>
    <div class="field"><label for="upload">Or a graph file</label><input type="file" id="upload" onChange=${upload} /></div>
    <${Field} form=${restarting} name="labels" label="Labels" example="the position's own, or 1,2,3,..." also=${{ own: "" }} />
    ${ignoresLabels && html`<p class="notice">The position has labels of its own, so these are not used.
      <button type="button" onClick=${() => restarting.change({ own: "" })}>Use these</button></p>`}
    <div class="pair">
      <${Field} form=${form} name="human" label="Your seats" example="all" />
      <${Choice} form=${form} name="layout" label="Layout" choices=${LAYOUTS} />
    </div>
    <${Question} form=${restarting} />
  </form>`;
}

/** @type {(props: {form: Form}) => import("preact").ComponentChildren} */
export function Graphs({ form }) {
  const { values, change } = form;
  const { game, position: text, file, layout } = values;
  const [isDrawing, setDrawing] = useState(false);
  const lens = useZoom();
  const [played, movers] = [(values.after ?? "").split("\n").filter(Boolean), numbers(values.by) ?? []];
  // Pasted DOT, JSON or an edge list is read like a file whose format is not known.
  const position = file || /["<\n]|graph/.test(text.trim()) ? { name: file || "position", text } : text;
  // Labels that were typed before the position give way to its own.
  const unlabelled = useAnswer("view", Boolean(values.labels && values.own) && { game, position, options: options(values) });
  const labels = values.own && !/has no label/.test(unlabelled.error ?? "") ? undefined : values.labels || undefined;
  const request = { game, position, options: { ...options(values), labels, after: isDrawing ? [] : played } };
  const looked = useAnswer("view", !unlabelled.isBusy && { ...request, layout: layout || undefined, format: "svg" });
  /** @type {View | undefined} */
  const view = looked.answer;
  const isOn = Boolean(view?.mover);
  const solved = useAnswer("solve", view && { ...request, options: { ...request.options, all_moves: view.moves.length <= 12 } });
  const solution = solved.answer;
  const plain = { ...request.options, alliances: undefined, coalition: undefined, random: undefined, players: view?.colours.length };
  /** @type {(player?: number | string | null) => boolean} */
  const isHuman = (player) => numbers(values.human)?.includes(player ?? 0) ?? true;
  const isYours = isOn && isHuman(view?.mover);
  const hasTwo = view?.colours.length === 2 && ["", "normal", "elimination"].includes(values.ending ?? "") && !view.left.length;
  const further = useAnswer(hasTwo ? "value" : "classify", solution && isYours && values.ending !== "last-loses" && { ...request, options: { ...plain, ...(hasTwo && { first: undefined }) } });
  const drawing = useDrawing(form, isDrawing ? view : undefined);

  /** @type {(name: string) => void} */
  const play = (name) => change({ after: [...played, name].join("\n"), by: [...movers, view?.mover].join(",") }, isYours ? "" : "reply");
  useEffect(() => {
    if (!view?.mover || isYours || isDrawing) return;
    const name = view.random?.includes(view.mover) ? view.moves[Math.floor(Math.random() * view.moves.length)] : solution?.best_moves[0]?.move;
    const timer = name && setTimeout(() => play(name), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [view, solution, isYours, isDrawing, values]);

  function undo() {
    const kept = movers.length === played.length ? Math.max(movers.findLastIndex(isHuman), 0) : 0;
    change({ after: played.slice(0, kept).join("\n"), by: movers.slice(0, kept).join(",") });
  }

  const spots = (isYours ? (view?.moves ?? []) : []).map((name, index) => ({
    name,
    at: view?.picture.moves[index] ?? [],
    radius: view?.nodes.some((vertex) => vertex.name === name) ? (game === "hackenbush" ? 13 : 20) : 9,
    kind: solution?.best_moves.some((/** @type {import("./types").Move} */ best) => best.move === name) ? "best" : "",
    text: { left: "‹", right: "›" }[view?.nodes.some((vertex) => vertex.name === name) ? "" : (name.split(" ").at(-1) ?? "")],
    act: () => play(name),
  }));
  const ending = view?.winner ? `Player ${view.winner} has won.` : `Player ${view?.loser} has lost.`;
  const turn = isDrawing ? "Play is paused while you draw." : `Player ${view?.mover} (${isYours ? "you" : "the computer"}) is to move.`;
  const news = `${isOn || isDrawing ? turn : ending} ${solution && isOn ? `With best play ${outcome(solution)}.` : ""}`;
  const seat = (/** @type {string} */ colour, /** @type {number} */ index) =>
    html`<li aria-current=${view?.mover === index + 1}>${chip(index + 1, colour)}${view?.left.includes(index + 1) ? "eliminated" : isHuman(index + 1) ? "you" : "computer"}</li>`;
  /** @type {() => [string, object]} What is known is drawn, and nothing is solved for it. */
  const exported = () => ["draw", { ...request, layout: layout || undefined, caption: solution?.verdict ?? "Not solved.", mark: solution?.best_moves.map((/** @type {any} */ best) => best.move) }];
  return html`<main id="graphs">
    <${Status} asked=${looked}>${view && news}<//>
    <${Inputs} form=${form} ignoresLabels=${Boolean(values.labels && !labels && unlabelled.answer)} />
    <section class="stage" aria-label="Board">
      <div class="tools">
        <button type="button" aria-label="Zoom in" onClick=${() => lens.zoom(1.4)}>+</button>
        <button type="button" aria-label="Zoom out" onClick=${() => lens.zoom(1 / 1.4)}>−</button>
        <button type="button" onClick=${lens.fit}>Fit</button>
        <button type="button" class=${isDrawing ? "primary" : ""} onClick=${() => setDrawing(!isDrawing)}>${isDrawing ? "Done" : "Draw"}</button>
        ${isDrawing ? drawing.tools : html`<button type="button" disabled=${!played.length} onClick=${undo}>Undo move</button>
          <button type="button" disabled=${!played.length} onClick=${() => change(RESTART)}>Restart</button>`}
      </div>
      <${Stage} asked=${looked}><${Board} picture=${looked.last?.picture} lens=${lens} spots=${isDrawing ? drawing.spots : spots} onGround=${isDrawing ? drawing.onGround : undefined} /><//>
      <div class="key" tabindex="0" role="group" aria-label="Key">
        <ul class="legend">${view?.colours.slice(0, 24).map(seat)}</ul>
        <p class="hint">${isDrawing ? drawing.help : "Each piece has its owner's colour and number. Click a ring to move there; a thick ring is a best move."}</p>
        ${warnings(view)}
      </div>
      <${Exports} formats=${["svg", "png", "pdf", "tex"]} request=${exported} command=${command("solve", request)} />
    </section>
    <aside>
      <section id="verdict" aria-live="polite"><h2>Verdict</h2>
        <${Answer} asked=${solved}>${(/** @type {any} */ found) =>
          html`<p class="headline">${isOn ? sentence(`with best play ${outcome(found)}`) : ending}</p>${assumptions(found)}
            <p class="hint assumed">Position: ${found.position.slice(0, 300)}</p>
            ${found.probabilities && html`<${Copy} text=${found.probabilities.join(", ")}>Copy exact chances<//>`}
            <${Answer} asked=${further}>${hasTwo ? canonical : forced}<//>`}<//>
      </section>
      <section id="moves"><h2>Moves</h2>
        ${solution && html`<${Moves} solution=${solution} play=${isYours && !isDrawing ? (/** @type {any} */ move) => play(move.move) : undefined} />`}
      </section>
      <section><h2>Played</h2>
        <ol id="played">${played.map((name, index) => html`<li>${movers.length === played.length && `player ${movers[index]}: `}${name}</li>`)}</ol>
      </section>
    </aside>
  </main>`;
}
