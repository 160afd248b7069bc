// The view of a quantified Boolean formula as a game of Cutthroat.

import { onExport, task } from "./api.js";
import { find, headline, hint, html, onButtons, show } from "./dom.js";
import { State } from "./state.js";

const EXAMPLE = "c Cincotti's example\np cnf 4 3\ne 1 0\na 2 0\ne 3 0\na 4 0\n-1 2 -3 0\n1 -2 -4 0\n1 -3 4 0\n";

/**
 * Sets the view up, and gives the function that opens it.
 * @type {(root: HTMLElement) => () => void}
 */
export function formulasView(root) {
  const state = new State(root, { formula: EXAMPLE, reduction: "repaired", step: "0" }, () => {
    state.set({ step: "0" });
    refresh();
  });
  const [solving, drawing, image] = [task(root), task(root), find(root, "#stars", HTMLImageElement)];
  /** @type {import("./api.js").Move[]} */
  let line = [];
  const step = () => Math.min(Number(state.values.step) || 0, line.length);

  function request() {
    const after = line.slice(0, step()).map((move) => move.move);
    return { formula: state.values.formula, as_published: state.values.reduction === "published", options: { after } };
  }

  /** @param {number} wanted */
  function go(wanted) {
    state.set({ step: String(Math.max(0, Math.min(wanted, line.length))) });
    const steps = line.map(({ player, move, eliminated }, index) => {
      const attributes = { "aria-current": String(index + 1 === step()), class: index < step() ? "" : "later" };
      return html("li", attributes, `player ${player} takes ${move}`, eliminated.length ? `; out: ${eliminated.join(", ")}` : "");
    });
    show("line", ...steps);
    show("step", `Move ${step()} of ${line.length}`);
    draw();
  }

  const draw = () =>
    drawing(async (call) => {
      const picture = await call("draw", request());
      URL.revokeObjectURL(image.src);
      image.src = URL.createObjectURL(picture);
      state.fresh();
    });

  const refresh = () =>
    solving(async (call) => {
      state.stale();
      line = [];
      ["truth", "line", "step"].forEach((id) => show(id));
      await draw();
      const answer = await call("qbf", request());
      /** @type {number[]} */
      const coalition = answer.coalition;
      const others = Array.from({ length: answer.players }, (_, seat) => seat + 1).filter((player) => !coalition.includes(player));
      const result = `the coalition ${answer.wins ? "wins" : "loses"}`;
      show(
        "truth",
        headline(answer.truth === undefined ? `as published, ${result}` : `${answer.truth}: ${result}`),
        html("p", {}, `● Coalition: ${coalition.join(", ")}`),
        html("p", {}, `■ Against it: ${others.join(", ")}`),
        ...(answer.assignment.length ? [html("p", {}, `Winning first moves, as literals: ${answer.assignment.join(", ")}`)] : []),
        ...(answer.line_truncated ? [hint("The line of play is cut off.")] : []),
        ...(answer.warnings ?? []).map(hint),
      );
      line = answer.line;
      go(step());
    });

  onButtons(root, { back: () => go(step() - 1), next: () => go(step() + 1) });
  onExport(root, "draw", request);
  return () => {
    state.load();
    refresh();
  };
}
