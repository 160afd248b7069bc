// Calls the server. An answer is tied to the request that it answers, so it is never shown for another.

import { useEffect, useState } from "./vendor/preact.js";

/** How long typing must pause before the server is asked. */
const PAUSE_MS = 120;
const RETRY_MS = 200;
/** How long a saved file stays at hand for the browser. */
const DOWNLOAD_MS = 60000;
const TOO_LARGE = 413;
const TOO_MANY_REQUESTS = 429;

/** @type {Set<{name: string, started: number, stop: () => void}>} */
export const running = new Set();

/** A whole number with fewer digits is held exactly. */
const MANY_DIGITS = /\d{16}/;
const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g;

/** @type {(text: string) => any} Reads JSON. A whole number that JavaScript would round becomes a string of its digits. */
function parsedExactly(text) {
  if (!MANY_DIGITS.test(text)) return JSON.parse(text);
  const wouldRound = (/** @type {string} */ token) => /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token));
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (wouldRound(token) ? `"${token}"` : token)));
}

export class Refusal extends Error {
  /** The field of the request that is at fault, if the server names one. */
  field = "";
}

/** The request is sound, so asking again may give an answer. */
class Unanswered extends Refusal {}

/**
 * Sends a request as JSON, or an upload as it is. Gives JSON, or a file's Blob.
 * @type {(verb: string, request: object, controller?: AbortController) => Promise<any>}
 */
export async function call(verb, request, controller = new AbortController()) {
  const job = { name: crypto.randomUUID(), started: Date.now(), stop: () => controller.abort(new Unanswered("Cancelled.")) };
  const body = request instanceof Blob ? request : JSON.stringify(request);
  const sent = { method: "POST", headers: { "truel-job": job.name }, body, signal: controller.signal };
  running.add(job);
  try {
    let response = await fetch(`/api/${verb}`, sent);
    // Requests that were given up take a moment to make room.
    while (response.status === TOO_MANY_REQUESTS) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      response = await fetch(`/api/${verb}`, sent);
    }
    if (response.status === TOO_LARGE) throw new Refusal("This input is too large for the explorer; use the command line.");
    if (response.headers.get("content-type") !== "application/json") return await response.blob();
    const answer = parsedExactly(await response.text());
    if (answer.error) throw Object.assign(new Refusal(answer.error), { field: answer.field });
    if (answer.status === "unknown" && !answer.text) throw new Unanswered(`No answer: ${answer.reason}.`);
    return answer;
  } catch (error) {
    throw error instanceof Refusal ? error : new Unanswered("Truel does not answer. Is it still running?");
  } finally {
    running.delete(job);
  }
}

/**
 * Asks again whenever the request changes, and not at all while there is none. `send` can answer it by several calls.
 * @type {(verb: string, request: object | false | "" | null | undefined, send?: typeof call) => import("./types").Asked}
 */
export function useAnswer(verb, request, send = call) {
  const [attempt, setAttempt] = useState(0);
  const key = request ? JSON.stringify([verb, request, attempt]) : "";
  const [result, setResult] = useState(/** @type {{key?: string, last?: any, refusal?: Refusal}} */ ({}));
  const isCurrent = result.key === key;
  // Effects run a frame late, so the answer to a request that was just left can still replace a current one.
  // Then the page must ask again, although the key is the same.
  useEffect(() => {
    if (!request || isCurrent) return;
    const controller = new AbortController();
    let isWanted = true;
    const ask = () =>
      send(verb, request, controller).then(
        (last) => isWanted && setResult({ key, last }),
        (refusal) => isWanted && setResult(({ last }) => ({ key, last, refusal })),
      );
    const timer = setTimeout(ask, PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      controller.abort();
    };
  }, [key, isCurrent]);
  const refusal = isCurrent ? result.refusal : undefined;
  return {
    answer: isCurrent && !refusal ? result.last : undefined,
    last: result.last,
    error: refusal?.message,
    field: refusal?.field,
    isWorthRetrying: refusal instanceof Unanswered,
    isBusy: Boolean(request) && !isCurrent,
    retry: () => setAttempt(attempt + 1),
  };
}

/** @type {(blob: Blob, name: string) => void} */
export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
