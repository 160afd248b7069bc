// Switches between the three views.

import { call, watchProgress } from "./api.js";
import { find } from "./dom.js";
import { formulasView } from "./formulas.js";
import { graphsView } from "./graphs.js";
import { address } from "./state.js";
import { tablesView } from "./tables.js";

const { games } = await call("games", {});
/** @type {(name: string) => HTMLElement} */
const root = (name) => find(document, `#${name}`, HTMLElement);
const views = new Map([
  ["tables", tablesView(root("tables"), games)],
  ["graphs", graphsView(root("graphs"), games)],
  ["formulas", formulasView(root("formulas"))],
]);

/** @param {string} wanted */
function open(wanted) {
  const chosen = views.has(wanted) ? wanted : "tables";
  for (const name of views.keys()) {
    root(name).hidden = name !== chosen;
    const tab = find(document, `[data-view="${name}"]`, HTMLElement);
    tab.setAttribute("aria-current", String(name === chosen));
    tab.onclick = () => open(name);
  }
  views.get(chosen)?.();
}

addEventListener("hashchange", () => open(address().view));
watchProgress();
open(address().view);
