// A press counts only on a control that was there, in that place and with that meaning, when the finger
// came down and for a moment before. Otherwise a double or late tap would press whatever came next.
//
// A control's meaning is its label, its seat, and the `data-about` of the nearest element that has one.

import { topDialog } from "./dom.js";

const MOMENT_MS = 450; // about as long as a child takes to see a change and hold back a finger
const CONTROLS = "button, a, label, summary";

/** @typedef {{ x: number, y: number, readyAt: number }} Place */

/** @type {ParentNode} the top dialog, or the page when there is none */
let layer = document;
/** @type {Map<string, Place[]>} by meaning, since a redraw replaces the elements */
let places = new Map();
/** @type {Map<string, { about: string, readyAt: number }>} by shortcut, or else by label */
let keys = new Map();
/** @type {WeakMap<Element, { pointer: number, key: number }>} */
const readyAt = new WeakMap();
/** @type {{ x: number, y: number } | null} */
let mouse = null;
/** @type {number | null} */
let downAt = null;
let wakeUp = 0;

export function guardPresses() {
  const changes = {
    subtree: true,
    childList: true,
    attributeFilter: ["open", "class", "style", "data-about"],
  };
  new MutationObserver(() => survey()).observe(document.body, changes);
  for (const type of ["scroll", "resize"])
    addEventListener(type, () => survey({ movedByPerson: true }), true);

  addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse") mouse = { x: event.clientX, y: event.clientY };
  });
  addEventListener("pointerdown", noteDown, true);
  addEventListener("pointercancel", noteDown, true);
  addEventListener("click", refuseIfUnsettled, true);
}

/** @param {PointerEvent} event */
function noteDown({ type, isPrimary }) {
  if (isPrimary) downAt = type === "pointerdown" ? performance.now() : null;
}

/** @param {MouseEvent} event */
function refuseIfUnsettled(event) {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  const ready = control && readyAt.get(control);
  const byKey = event.detail === 0;
  const pressedAt = (!byKey && downAt) || performance.now();
  if (!byKey) downAt = null;
  if (!ready || pressedAt >= (byKey ? ready.key : ready.pointer)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Compare the controls with those of last time, and note when each may be pressed. */
function survey({ movedByPerson = false } = {}) {
  const now = performance.now();
  const oldPlaces = layer === (topDialog() ?? document) ? places : new Map();
  const oldKeys = keys;
  layer = topDialog() ?? document;
  [places, keys] = [new Map(), new Map()];

  const controls = /** @type {HTMLElement[]} */ ([...layer.querySelectorAll(CONTROLS)]);
  const shown = controls.filter((control) => control.offsetWidth > 0);
  const unsettled = shown.filter((control) => {
    const { label, about, seat } = describe(control);
    const meaning = JSON.stringify([label, about, seat]);
    const here = placeOf(control);
    /** @type {Place[]} */
    const earlier = oldPlaces.get(meaning) ?? [];
    const same = earlier.find((place) => movedByPerson || isNear(place, here, control));
    const pointer = same?.readyAt ?? now + (mayBeUnderFinger(control) ? MOMENT_MS : 0);
    places.set(meaning, [...(places.get(meaning) ?? []), { ...here, readyAt: pointer }]);

    // A key has no place, so it waits only when it has just come to mean something else.
    const name = control.getAttribute("aria-keyshortcuts") ?? `${seat} ${label}`;
    const old = oldKeys.get(name);
    const key = old && old.about !== about ? now + MOMENT_MS : (old?.readyAt ?? 0);
    keys.set(name, { about, readyAt: key });

    readyAt.set(control, { pointer, key });
    return pointer > now;
  });

  // The style sheet keeps these from looking pressed, or taking the focus, under a press that will not count.
  for (const control of controls) control.toggleAttribute("data-unsettled", unsettled.includes(control));
  clearTimeout(wakeUp);
  const soonest = Math.min(...unsettled.map((control) => readyAt.get(control)?.pointer ?? now));
  if (unsettled.length) wakeUp = setTimeout(survey, soonest - now);
}

/** @param {HTMLElement} control */
function describe(control) {
  return {
    label: control.getAttribute("aria-label") ?? control.textContent,
    about: control.closest("[data-about]")?.getAttribute("data-about") ?? "",
    seat: control.closest("[data-seat]")?.getAttribute("data-seat"),
  };
}

/**
 * Where the layout puts its middle, whatever a scroll or an animation does to it.
 * @param {HTMLElement} control
 */
function placeOf(control) {
  const place = { x: control.offsetWidth / 2, y: control.offsetHeight / 2 };
  /** @type {Element | null} */
  let box = control;
  for (; box instanceof HTMLElement; box = box.offsetParent) {
    place.x += box.offsetLeft;
    place.y += box.offsetTop;
  }
  return place;
}

/**
 * @param {{ x: number, y: number }} one
 * @param {{ x: number, y: number }} other
 * @param {HTMLElement} control
 */
const isNear = (one, other, { offsetWidth, offsetHeight }) =>
  Math.abs(one.x - other.x) < offsetWidth / 4 && Math.abs(one.y - other.y) < offsetHeight / 4;

/**
 * A finger may be on its way to any place. A mouse can only press where it is.
 * @param {HTMLElement} control
 */
function mayBeUnderFinger(control) {
  if (navigator.maxTouchPoints > 0) return true;
  const { left, right, top, bottom } = control.getBoundingClientRect();
  return mouse !== null && left <= mouse.x && mouse.x <= right && top <= mouse.y && mouse.y <= bottom;
}
