// Calls the server. A task is a chain of calls; starting it again abandons the chain before.

import { find, html } from "./dom.js";

/**
 * @typedef {string | {name: string, text: string}} Input
 * @typedef {{winner?: number, value?: number, wins?: boolean, probabilities?: string[]}} Valuation
 * @typedef {Valuation & {player: number, move: string, position: string, eliminated: number[]}} Move
 * @typedef {Valuation & {moves?: Move[], best_moves: Move[], random?: number[]}} Solution
 * @typedef {{name: string, players: number[], present: boolean, at: number[], moves: string[]}} Vertex
 * @typedef {{mover: number | null, winner: number | null, left: number[], moves: string[], nodes: Vertex[],
 *   links: number[][], colours: string[], random?: number[], warnings?: string[]}} View
 * @typedef {{name: string, played_on: string, summary: string, example: string, rules: string | null}} Game
 * @typedef {(verb: string, request: object) => Promise<any>} Call Gives the JSON answer, or a picture's Blob.
 */

/** @type {Set<{name: string, started: number}>} */
const running = new Set();

class Refusal extends Error {}

/** @type {(verb: string, request: object, signal?: AbortSignal) => Promise<any>} */
export async function call(verb, request, signal) {
  const job = { name: crypto.randomUUID(), started: Date.now() };
  running.add(job);
  try {
    const body = JSON.stringify(request);
    const response = await fetch(`/api/${verb}`, { method: "POST", headers: { "truel-job": job.name }, body, signal });
    if (response.status === 413) throw new Refusal("This input is too large for the explorer; use the command line.");
    if (response.headers.get("content-type") !== "application/json") return await response.blob();
    const answer = await response.json();
    if (answer.error) throw new Refusal(answer.error);
    if (answer.status === "unknown" && !answer.text) throw new Refusal(`Unknown: ${answer.reason}.`);
    return answer;
  } finally {
    running.delete(job);
  }
}

/**
 * Gives a function that runs work for a view, and shows its failure there.
 * @type {(root: HTMLElement) => (work: (call: Call) => Promise<void>) => Promise<void>}
 */
export function task(root) {
  let controller = new AbortController();
  const message = find(root, ".error", HTMLElement);
  return async (work) => {
    controller.abort();
    const { signal } = (controller = new AbortController());
    try {
      await work((verb, request) => call(verb, request, signal));
    } catch (error) {
      if (!signal.aborted) message.textContent = error instanceof Refusal ? error.message : `The request failed: ${error}`;
    }
  };
}

/** @type {(root: HTMLElement, verb: string, request: () => object) => void} */
export function onExport(root, verb, request) {
  const run = task(root);
  for (const format of ["svg", "png"]) {
    find(root, `[data-export="${format}"]`, HTMLElement).onclick = () =>
      run(async (call) => {
        const href = URL.createObjectURL(await call(verb, { ...request(), format }));
        html("a", { href, download: `truel.${format}` }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60000);
      });
  }
}

export function watchProgress() {
  const busy = find(document, "#busy", HTMLElement);
  find(busy, "#cancel", HTMLElement).onclick = () =>
    running.forEach((job) => fetch(`/api/jobs/${job.name}`, { method: "DELETE" }));
  setInterval(async () => {
    const slow = [...running].find((job) => Date.now() - job.started > 400);
    busy.hidden = !slow;
    if (!slow) return;
    const { progress } = await (await fetch(`/api/jobs/${slow.name}`)).json();
    const amount = progress?.total ? `${Math.floor((100 * progress.done) / progress.total)}%` : `${(progress?.nodes ?? 0).toLocaleString("en")} nodes`;
    find(busy, "#progress", HTMLElement).textContent = `Solving: ${amount}`;
  }, 250);
}
