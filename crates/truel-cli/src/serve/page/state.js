// The state of a view lives in the address, after the #, so that it can be bookmarked.

import { find } from "./dom.js";

/** @typedef {Record<string, string>} Values */

/** @type {() => Values} */
export const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export class State {
  /**
   * @param {HTMLElement} root The view, whose form's fields are named after the values.
   * @param {Values} defaults
   * @param {(field: string) => void} edited Called shortly after the user stops typing in a field.
   */
  constructor(root, defaults, edited) {
    this.root = root;
    this.defaults = defaults;
    /** @type {Values} */
    this.values = { ...defaults };
    root.querySelector(".setup")?.replaceWith(find(document, "#setup", HTMLTemplateElement).content.cloneNode(true));
    const form = find(root, "form", HTMLFormElement);
    form.onsubmit = (event) => event.preventDefault();
    this.fields = /** @type {HTMLInputElement[]} */ ([...form.querySelectorAll("[name]")]);
    for (const field of this.fields) {
      let timer = 0;
      field.oninput = () => {
        this.values[field.name] = field.value;
        clearTimeout(timer);
        timer = setTimeout(() => edited(field.name), field.tagName === "SELECT" ? 0 : 250);
      };
    }
  }

  load() {
    if (address().view === this.root.id) this.values = { ...this.defaults, ...address() };
    this.set({});
  }

  /** @param {Values} changes */
  set(changes) {
    Object.assign(this.values, changes, { view: this.root.id });
    for (const field of this.fields) {
      if (field.value !== (this.values[field.name] ?? "")) field.value = this.values[field.name] ?? "";
    }
    const changed = Object.entries(this.values).filter(([name, value]) => value !== (this.defaults[name] ?? ""));
    if (!this.root.hidden) history.replaceState(null, "", `#${new URLSearchParams(changed)}`);
  }

  /** Clears the error, and dims the picture until `fresh` is called. */
  stale() {
    find(this.root, ".error", HTMLElement).textContent = "";
    this.root.classList.add("stale");
  }

  fresh() {
    this.root.classList.remove("stale");
  }

  /**
   * Entries that are not numbers are passed on as they are, for the server to explain.
   * @param {string} name
   * @returns {(number | string)[] | undefined}
   */
  numbers(name) {
    const words = (this.values[name] ?? "").split(/[\s,{}]+/).filter(Boolean);
    return words.length ? words.map((word) => (/^\d+$/.test(word) ? Number(word) : word)) : undefined;
  }

  /** @returns {object} */
  options() {
    const { ending, alliances, labels } = this.values;
    return {
      players: this.numbers("players")?.[0],
      first: this.numbers("first")?.[0],
      coalition: this.numbers("coalition"),
      random: this.numbers("random"),
      ending: ending || undefined,
      alliances: alliances || undefined,
      labels: labels || undefined,
    };
  }
}
