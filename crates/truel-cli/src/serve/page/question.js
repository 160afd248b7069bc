// The question that is asked of a game: its fields, its options in a request, and the same request as a command.

import { Choice, Field } from "./parts.js";
import { html } from "./vendor/preact.js";

/** @type {(text?: string) => (number | string)[] | undefined} What is no number is passed on, for the server to explain. */
export function numbers(text = "") {
  const words = text.split(/[\s,{}]+/).filter(Boolean);
  return words.length ? words.map((word) => (/^\d+$/.test(word) ? Number(word) : word)) : undefined;
}

/** @type {(text?: string) => number | string | undefined} */
const one = (text = "") => (/^\s*\d+\s*$/.test(text) ? Number(text) : text.trim() || undefined);

/** @type {(values: import("./types").Values) => Record<string, unknown>} */
export const options = (values) => ({
  players: one(values.players),
  first: one(values.first),
  ending: values.ending || undefined,
  alliances: values.alliances || undefined,
  coalition: numbers(values.coalition),
  random: numbers(values.random),
  set: values.set?.trim() ? values.set.trim().split(/\s*;\s*/) : undefined,
});

const ENDINGS = [
  ["", "The game's own"],
  ["misere", "Misère: that player wins"],
  ["normal", "Normal: the player before wins"],
  ["elimination", "Elimination: that player leaves"],
  ["last-loses", "The player before loses (with a coalition)"],
];

/** @type {(props: {form: import("./types").Form}) => import("preact").ComponentChildren} */
export const Question = ({ form }) =>
  html`<div class="pair">
      <${Field} form=${form} name="players" label="Players" example="the game's own" />
      <${Field} form=${form} name="first" label="First to move" example="1" />
    </div>
    <details open=${["ending", "alliances", "coalition", "random"].some((name) => form.values[name]) || undefined}>
      <summary>Ending, alliances, coalition, chance</summary>
      <${Choice} form=${form} name="ending" label="Ending, when a player cannot move" choices=${ENDINGS} />
      <${Field} form=${form} name="alliances" label="Alliances" example="standard, reversed, or 0 1 2; 0 2 1; …" />
      <p class="hint">Under standard alliances, a player who cannot win helps the next to move.</p>
      <div class="pair">
        <${Field} form=${form} name="coalition" label="Coalition" example="like 1,3" />
        <${Field} form=${form} name="random" label="Random players" example="like 2" />
      </div>
    </details>`;

/** @type {(word: string) => string} */
const quoted = (word) => (/^[\w,.:=/+][\w,.:=/+-]*$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @type {(verb: string, request: import("./types").Query) => string} For a POSIX shell. It first writes the files that it needs. */
export function command(verb, { game, other, family, position, formula, options, ...flags }) {
  /** @type {string[]} */
  const files = [];
  /** @type {(input: any) => string} */
  function operand(input) {
    if (typeof input === "string") return quoted(input);
    // A name of its own, so that the command overwrites no file that was uploaded.
    const name = quoted(`explorer-${input.name}`);
    files.push(`printf '%s\\n' ${quoted(input.text.trimEnd())} > ${name}`);
    return name;
  }
  const words = Object.entries({ ...flags, ...options }).flatMap(([name, value]) => {
    const flag = `--${name.replaceAll("_", "-")}`;
    if (value === undefined || value === false) return [];
    if (value === true) return [flag];
    const each = name === "after" || name === "set" ? /** @type {string[]} */ (value) : [String(value)];
    return each.map((own) => `${flag}${own.startsWith("-") ? "=" : " "}${quoted(own)}`);
  });
  const operands = [game, other, family, position, formula].filter(Boolean).map(operand);
  return [...files, ["truel", verb, ...operands, ...words].join(" ")].join("\n");
}
