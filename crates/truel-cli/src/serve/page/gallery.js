// Examples to start from.

import { link } from "./state.js";
import { html } from "./vendor/preact.js";

const OWN_RULES = "heaps x, y\nmove x - a, y\nmove x, y - a\nmove x - a, y - 2 * a\nmove x - 2 * a, y - a\n";

/** @type {[string, string, import("./types").Values][]} */
const EXAMPLES = [
  ["Wythoff's theorem, from the rules", "Two players and three lines of rules. Truel finds the golden ratio, and proves it.",
    { view: "tables", game: "wythoff", players: "2", ending: "normal", value: "P", to: "40,40", cell: "8,13", prove: "1" }],
  ["A game of your own", "Change a move, and watch the table change. Then ask for its theorem.",
    { view: "tables", game: "wythoff", rules: OWN_RULES, players: "4", to: "24,24" }],
  ["A theorem that is an automaton", "For three players this restriction has no short formula, but is still proved for all heaps.",
    { view: "tables", game: "wythoff-odd", to: "120,120", prove: "1" }],
  ["Nim on three heaps", "Slices of a table, and Bouton's theorem.",
    { view: "tables", game: "nim", to: "7,15,15", players: "2", ending: "normal", value: "P", cell: "3,5,6", prove: "1" }],
  ["The period of Kayles", "Grundy values of one heap, wrapped at their period.",
    { view: "tables", game: "kayles", to: "191", show: "grundy", cell: "70", prove: "1" }],
  ["A family of graphs", "Cutthroat on sums of edges: who can force a win, and where nobody can.",
    { view: "tables", game: "cutthroat", family: "a*1-2 + b*2-3", to: "12,12", show: "classify", cell: "3,3" }],
  ["Play Cutthroat", "Three players remove vertices. You are player 1, and the others play perfectly.", { view: "graphs" }],
  ["Toppling dominoes", "Knock one of yours over, to the left or the right.", { view: "graphs", game: "toppling-dominoes", position: "1-2-3-3-1-2-1" }],
  ["A value in Hackenbush", "With two players a position has a value, and here it is a number.", { view: "graphs", game: "hackenbush", position: "BWWB + 1(2,2-1)" }],
  ["Clobber", "Move one of your stones onto a rival's next to it. Whoever cannot, loses.", { view: "graphs", game: "clobber", position: "grid:BWB/WBW" }],
  ["A formula as a game", "Cincotti's reduction from quantified Boolean formulas, move by move.", { view: "formulas" }],
];

/** @type {() => import("preact").ComponentChildren} */
export const Gallery = () =>
  html`<main class="gallery">
    <h2>Combinatorial games, for any number of players</h2>
    <p>Write the rules, see who wins, and have the pattern proved for all positions. Start from an example; everything in it can be changed.</p>
    <ul>${EXAMPLES.map(([title, text, values]) => html`<li><a href=${link(values)}><strong>${title}</strong>${text}</a></li>`)}</ul>
  </main>`;
