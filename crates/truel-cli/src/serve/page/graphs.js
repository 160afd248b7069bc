// The view of a game on a graph: enter a position, see who wins, and play it.

import { Refusal, call, useAnswer } from "./api.js";
import { Board, useLens } from "./board.js";
import { canonical, forced } from "./cell.js";
import { command } from "./command.js";
import { useDrawing } from "./drawing.js";
import { Answer, Choice, Copy, Exports, Field, Moves, Save, Stage, Status, ZOOM_STEP, ZoomButtons } from "./parts.js";
import { assumptions, chip, imageOf, outcome, sentence, warnings } from "./parts.js";
import { usePlay } from "./play.js";
import { Question } from "./question.js";
import { GraphRequests } from "./requests.js";
import { changeGame } from "./state.js";
import { html, useState } from "./vendor/preact.js";

/**
 * @typedef {import("./types").Values} Values
 * @typedef {import("./types").View} View
 * @typedef {import("./types").Form} Form
 * @typedef {import("./types").Solution} Solution
 * @typedef {import("./types").Shown} Shown
 * @typedef {ReturnType<typeof usePlay>} Play
 */

const LAYOUTS = [["", "automatic"], ["circle"], ["tree"], ["grid"], ["spring"]];
/** Positions that every game on graphs takes. */
const SUGGESTIONS = ["1-2-3-1", "1(2,3)", "2*1-2 + 2-3"];
/** What no longer holds once the position or the question changes. */
const RESTART = { after: "", by: "" };
/** @type {Record<import("./types").SpotKind, {radius: number, text?: string}>} The ring for each kind of move. */
const RINGS = {
  vertex: { radius: 20 },
  stalk: { radius: 13 },
  left: { radius: 9, text: "‹" },
  right: { radius: 9, text: "›" },
  step: { radius: 9 },
};
const MOST_SEATS_SHOWN = 24;
const LONGEST_POSITION_SHOWN = 300;

/** @type {(given: Values, games: import("./types").Game[]) => Values} */
export function graphDefaults({ game = "cutthroat" }, games) {
  const example = games.find(({ name }) => name === game)?.example ?? "";
  return { game, position: game === "cutthroat" ? "1(2-3,3,{1,2}) + 1-2-3-1" : example, human: "1" };
}

/** @type {(asked: import("./types").Asked) => boolean} Whether a position was refused for a vertex without a label. */
const lacksLabels = ({ field }) => field === "label_attr";

/** @type {(props: {form: Form}) => Shown} The server decodes the file, just as the command would. */
function Upload({ form }) {
  const [failure, setFailure] = useState("");
  /** @type {(event: {currentTarget: HTMLInputElement}) => Promise<void>} */
  async function upload({ currentTarget }) {
    const file = currentTarget.files?.[0];
    if (!file) return;
    try {
      const { text } = await call("text", file);
      setFailure("");
      form.change({ file: file.name, own: "1", position: text });
    } catch (error) {
      setFailure(`${file.name} was not loaded: ${error instanceof Refusal ? error.message : error}`);
    }
    // Otherwise choosing the same file again would do nothing.
    currentTarget.value = "";
  }
  return html`<div class="field"><label for="upload">Or a graph file</label><input type="file" id="upload" onChange=${upload} /></div>
    ${failure && html`<p class="error" role="alert">${failure}</p>`}`;
}

/** @type {(props: {form: Form, ignoresLabels: boolean, needsLabels: boolean, seatFault?: string}) => Shown} */
function Inputs({ form, ignoresLabels, needsLabels, seatFault }) {
  const { values, change, games } = form;
  /** @type {Form} */
  const restarting = { ...form, change: (changes, burst) => change({ ...changes, ...RESTART }, burst) };
  const example = graphDefaults({ game: values.game }, games).position;
  /** @type {(game: string) => void} A position that the user has made goes with them to the next game. */
  const choose = (game) =>
    values.position === example ? changeGame(restarting, game, { position: graphDefaults({ game }, games).position }) : restarting.change({ game });
  const use = (/** @type {string} */ position) => restarting.change({ position, file: "", own: "1" });
  return html`<form aria-label="Game and question" onSubmit=${(/** @type {Event} */ event) => event.preventDefault()}>
    <${Choice} form=${form} name="game" label="Game" choices=${games.filter((game) => game.played_on === "graph").map(({ name }) => [name])} choose=${choose} />
    <p class="hint" id="summary">${games.find(({ name }) => name === values.game)?.summary}</p>
    <${Field} form=${restarting} name="position" label="Position" rows=${3} also=${{ file: "", own: "1" }} />
    <p class="hint" id="suggestions">A number is a vertex of that player. Try
      ${SUGGESTIONS.map((position) => html` <button type="button" onClick=${() => use(position)}>${position}</button>`)}, or paste a graph file.
      ${values.position !== example && html` <button type="button" onClick=${() => use(example)}>Use the game's example</button>`}</p>
    <${Upload} form=${restarting} />
    <${Field} form=${restarting} name="labels" label="Labels" example="the position's own, or 1,2,3,..." also=${{ own: "" }} />
    ${ignoresLabels && html`<p class="notice">The position has labels of its own, so these are not used.
      <button type="button" onClick=${() => restarting.change({ own: "" })}>Use these</button></p>`}
    ${(needsLabels || values.file || values.label_attr) && html`<${Field} form=${restarting} name="label_attr" label="The label's attribute" example="players" />`}
    <div class="pair">
      <${Field} form=${form} name="human" label="Your seats" example="all, none, or like 1,3" />
      <${Choice} form=${form} name="layout" label="Layout" choices=${LAYOUTS} />
    </div>
    ${seatFault && html`<p class="error" role="alert">${seatFault}</p>`}
    <${Question} form=${restarting} />
  </form>`;
}

/** @type {(view: View, play: Play, solution?: Solution) => import("./board.js").Spot[]} A ring for each move. */
const spotsOf = (view, play, solution) =>
  view.picture.spots.map(({ at, kind }, index) => {
    const name = view.moves[index];
    const isBest = solution?.best_moves.some(({ move }) => move === name);
    return { name, at, ...RINGS[kind], kind: isBest ? "best" : "", act: () => play.move(name) };
  });

/** @type {(view: View, play: Play) => string} */
function endingInWords({ winner, loser, left }, { played }) {
  const result = winner ? `Player ${winner} has won.` : `Player ${loser} has lost.`;
  if (played.length) return result;
  const stuck = left.length > 1 ? `players ${left.join(", ")} have` : left.length ? `player ${left[0]} has` : "the player to start has";
  return `${result} The game is over before it starts, since ${stuck} no move in this position.`;
}

/** @type {(view: View, play: Play, solution?: Solution) => string} */
function newsOf(view, play, solution) {
  if (!view.mover) return endingInWords(view, play);
  const turn = `Player ${view.mover} (${play.isYours ? "you" : "the computer"}) is to move.`;
  return solution ? `${turn} With best play ${outcome(solution)}.` : turn;
}

/** @type {(props: {view: View, play: Play}) => Shown} */
function Seats({ view, play }) {
  const seat = (/** @type {string} */ colour, /** @type {number} */ index) => {
    const player = index + 1;
    const role = view.left.includes(player) ? "eliminated" : play.isHuman(player) ? "you" : "computer";
    return html`<li aria-current=${view.mover === player}>${chip(player, colour)}${role}</li>`;
  };
  return view.colours.slice(0, MOST_SEATS_SHOWN).map(seat);
}

/** @type {(props: {form: Form}) => Shown} */
export function Graphs({ form }) {
  const { values, change } = form;
  const [isDrawing, setDrawing] = useState(false);
  // Labels that were typed before the position give way to its own, if it turns out to have them.
  const withOwnLabels = new GraphRequests(values, { usesLabels: false, isDrawing: true });
  const unlabelled = useAnswer("view", Boolean(values.labels && values.own) && withOwnLabels.query);
  const usesLabels = !values.own || lacksLabels(unlabelled);
  const requests = new GraphRequests(values, { usesLabels, isDrawing });
  const isBlank = !values.position.trim();

  /** @type {import("./types").Asked<View>} */
  const looked = useAnswer("view", !unlabelled.isBusy && !isBlank && requests.view());
  const view = looked.answer;
  /** @type {import("./types").Asked<Solution>} */
  const solved = useAnswer("solve", view && requests.solve(view));
  const solution = solved.answer;
  const [furtherVerb, furtherRequest] = (view && solution && requests.further(view)) ?? [""];
  const further = useAnswer(furtherVerb, furtherRequest);
  const play = usePlay(form, view, solution, isDrawing);
  const drawing = useDrawing(form, isDrawing, looked);
  const lens = useLens(form);

  const picture = looked.last?.picture;
  const [x, y, width, height] = picture?.frame ?? [];
  const board = isDrawing
    ? html`<div class="frame"><${Board} frame=${drawing.frame} lens=${lens} spots=${drawing.spots} onGround=${drawing.onGround}>${drawing.picture}<//></div>`
    : html`<${Stage} asked=${looked}>
        <${Board} frame=${picture?.frame} lens=${lens} spots=${view && play.isYours ? spotsOf(view, play, solution) : []}>
          ${picture && html`<image x=${x} y=${y} width=${width} height=${height} href=${imageOf(picture.svg)} />`}
        <//><//>`;
  const verdict = (/** @type {Solution} */ found) =>
    html`<p class="headline">${view && !view.mover ? endingInWords(view, play) : sentence(`with best play ${outcome(found)}`)}</p>${assumptions(found)}
      <p class="hint assumed">Position: ${found.position.slice(0, LONGEST_POSITION_SHOWN)}${found.position.length > LONGEST_POSITION_SHOWN && "…"}</p>
      <${Answer} asked=${further}>${furtherVerb === "value" ? canonical : forced}<//>
      ${found.probabilities
        ? html`<${Copy} text=${found.probabilities.join(", ")}>Copy exact chances<//>`
        : html`<${Save} name="certificate.json" make=${() => call("solve/certificate", requests.query)}>Save a certificate<//>`}`;
  const idleNews = isBlank ? "Type a position, or draw one." : "";
  const canMove = play.isYours && !isDrawing;
  return html`<main id="graphs">
    <${Status} asked=${looked}>${isDrawing ? "Play is paused while you draw." : view ? newsOf(view, play, solution) : idleNews}<//>
    <${Inputs} form=${form} ignoresLabels=${Boolean(values.labels && !usesLabels && unlabelled.answer)}
      needsLabels=${lacksLabels(looked)} seatFault=${play.fault} />
    <section class="stage" aria-label="Board">
      <div class="tools">
        <${ZoomButtons} zoomIn=${() => lens.zoom(ZOOM_STEP)} zoomOut=${() => lens.zoom(1 / ZOOM_STEP)} fit=${lens.fit} />
        <button type="button" class=${isDrawing ? "primary" : ""} onClick=${() => setDrawing(!isDrawing)}>${isDrawing ? "Done" : "Draw"}</button>
        ${isDrawing ? drawing.tools : html`<button type="button" disabled=${!play.canUndo} onClick=${play.undo}>Undo move</button>
          <button type="button" disabled=${!play.played.length} onClick=${() => change(RESTART)}>Restart</button>`}
      </div>
      ${board}
      <div class="key" tabindex="0" role="group" aria-label="Key">
        <ul class="legend">${view && html`<${Seats} view=${view} play=${play} />`}</ul>
        <p class="hint">${isDrawing ? drawing.help : "Each piece has its owner's colour and number. Click a ring to move there; a thick ring is a best move."}</p>
        ${warnings(view)}
      </div>
      <${Exports} formats=${["svg", "png", "pdf", "tex"]} request=${() => ["draw", requests.draw(solution)]} command=${command("solve", requests.query)}
        note="A picture has the whole position as it is played, with its best moves." />
    </section>
    <aside>
      <section id="verdict" aria-live="polite"><h2>Verdict</h2><${Answer} asked=${solved}>${verdict}<//></section>
      <section id="moves"><h2>Moves</h2>
        ${solution && html`<${Moves} solution=${solution} play=${canMove ? (/** @type {any} */ { move }) => play.move(move) : undefined} />`}
      </section>
      <section><h2>Played</h2>
        <ol id="played">${play.played.map((name, index) => html`<li>${play.movers && `player ${play.movers[index]}: `}${name}</li>`)}</ol>
      </section>
    </aside>
  </main>`;
}
