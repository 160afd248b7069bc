// A position as the server draws it, with places to click laid over it, and with zooming and panning.

import { imageOf } from "./parts.js";
import { html, useRef, useState } from "./vendor/preact.js";

/** @typedef {{name: string, at: number[], radius: number, kind: string, text?: string, act: () => void}} Spot */

/** A small position is not blown up beyond this. */
const LEAST_SIDE = 320;

/** @returns {{zoom: (factor: number) => void, fit: () => void, view: number[], setView: (view: number[]) => void}} The scale and the shift. */
export function useZoom() {
  const [view, setView] = useState([1, 0, 0]);
  return { view, setView, zoom: (factor) => setView([Math.min(Math.max(view[0] * factor, 0.2), 200), view[1], view[2]]), fit: () => setView([1, 0, 0]) };
}

/**
 * @type {(props: {picture?: import("./types").Drawing, spots: Spot[], lens: ReturnType<typeof useZoom>, onGround?: (at: number[]) => void}) =>
 *   import("preact").ComponentChildren}
 */
export function Board({ picture, spots, lens, onGround }) {
  const dragged = useRef(0);
  const [[scale, dx, dy], [left, top, width, height]] = [lens.view, picture?.frame ?? [0, 0, 1, 1]];
  const [across, down] = [width, height].map((side) => Math.max(side + 60, LEAST_SIDE) / scale);
  const box = [left + width / 2 + dx - across / 2, top + height / 2 + dy - down / 2, across, down];
  /** @typedef {PointerEvent & WheelEvent & {currentTarget: SVGSVGElement}} Pointed */
  /** @type {(event: Pointed) => void} */
  function drag({ buttons, movementX, movementY, currentTarget }) {
    if (!buttons || (dragged.current += Math.abs(movementX) + Math.abs(movementY)) < 5) return;
    const unit = currentTarget.getScreenCTM()?.a ?? 1;
    lens.setView([scale, dx - movementX / unit, dy - movementY / unit]);
  }
  /** @type {(event: Pointed) => void} */
  function click({ clientX, clientY, currentTarget, detail }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    if (dragged.current < 5 && detail < 2) onGround?.([x, y]);
  }
  /** @type {(event: Pointed) => void} */
  function wheel(event) {
    event.preventDefault();
    lens.zoom(Math.exp(-event.deltaY / 500));
  }
  /** @type {(spot: Spot) => import("preact").ComponentChildren} */
  const shown = ({ name, at: [x, y], radius, kind, text, act }) => {
    /** @type {(event: MouseEvent & KeyboardEvent) => void} The second click of a double click would be the next player's. */
    function press(event) {
      if (event.type === "keydown" && ![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.type === "keydown" ? !event.repeat : event.detail < 2 && dragged.current < 5) act();
    }
    return html`<g key=${name} class=${`spot ${kind}`} role="button" tabindex="0" aria-label=${name} onClick=${press} onKeyDown=${press}>
      <title>${name}</title><circle cx=${x} cy=${y} r=${radius} />${text && html`<text x=${x} y=${y + 4}>${text}</text>`}</g>`;
  };
  return html`<svg id="board" role="group" aria-label="The position" viewBox=${box.join(" ")}
    onPointerDown=${() => (dragged.current = 0)} onPointerMove=${drag} onClick=${click} onWheel=${wheel}>
    ${picture && html`<image x=${left} y=${top} width=${width} height=${height} href=${imageOf(picture.svg)} />`}
    ${spots.map(shown)}
  </svg>`;
}
