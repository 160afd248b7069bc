// The inputs live in the address, after the #. So every state can be bookmarked, and Back undoes any change.

import { useLayoutEffect, useRef, useState } from "./vendor/preact.js";

/** @typedef {import("./types").Values} Values */

/** @type {() => Values} */
const address = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** @type {(values: Values) => string} */
export const link = (values) => `#${new URLSearchParams(values)}`;

/** @type {(name: string) => Values | undefined} What was last entered under a name, in this tab. */
export const recalled = (name) => JSON.parse(sessionStorage.getItem(name) ?? "null") ?? undefined;

/** @type {(name: string, values: Values) => void} */
export function remember(name, values) {
  try {
    sessionStorage.setItem(name, JSON.stringify(values));
  } catch {
    // The store is full. The browser's history still has the values.
  }
}

/** @returns {[Values, (values: Values, burst?: string) => void]} */
export function useAddress() {
  const [values, setValues] = useState(address);
  const latest = useRef("");
  useLayoutEffect(() => {
    const follow = () => {
      latest.current = "";
      setValues(address());
    };
    addEventListener("popstate", follow);
    return () => removeEventListener("popstate", follow);
  }, []);
  return [
    values,
    (next, burst = "") => {
      history[burst && burst === latest.current ? "replaceState" : "pushState"](null, "", link(next));
      latest.current = burst || "";
      setValues(next);
    },
  ];
}

/**
 * Changes the game. Its own fields come back as they were left, or else start as `fresh`.
 * @type {(form: import("./types").Form, game: string, fresh: Values) => void}
 */
export function changeGame({ values, change }, game, fresh) {
  remember(`${values.view} ${values.game}`, Object.fromEntries(Object.keys(fresh).map((name) => [name, values[name] ?? ""])));
  change({ game, ...fresh, ...recalled(`${values.view} ${game}`) });
}
