// Elements are built, never parsed from text, so a typed name can only ever be text.

const SVG = "http://www.w3.org/2000/svg";

/** `h("p.note", {title: "…"}, "words", child)`. The attributes may be left out. */
export const h = (tag, ...rest) => build((name) => document.createElement(name), tag, rest);
export const svg = (tag, ...rest) => build((name) => document.createElementNS(SVG, name), tag, rest);
export const byId = (id) => document.getElementById(id);
export const topDialog = () => [...document.querySelectorAll("dialog[open]")].pop();

function build(create, tag, rest) {
  const [name, ...classes] = tag.split(".");
  const element = create(name);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [key, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (key === "class") classes.push(...[value].flat().filter(Boolean));
    else if (key === "style") for (const pair of Object.entries(value)) element.style.setProperty(...pair);
    else if (key.startsWith("on")) element.addEventListener(key.slice(2), value);
    else element.setAttribute(key, value === true ? "" : value);
  }
  element.classList.add(...classes);
  element.append(...present(rest));
  return element;
}

const present = (children) => [children].flat(Infinity).filter((child) => child || child === 0);

/** Replace an element's children, keeping the keyboard's place. */
export function fill(element, ...children) {
  const focused = element.contains(document.activeElement) && identity(document.activeElement);
  element.replaceChildren(...present(children));
  if (!focused) return;
  const controls = [...element.querySelectorAll("button, input, select, a, summary")];
  controls.find((control) => identity(control) === focused)?.focus({ preventScroll: true });
}

const identity = (control) => control.dataset.id ?? control.getAttribute("aria-label") ?? control.textContent;
const drawnFrom = new WeakMap();

/** Redraw only when `facts` differ from last time, so that animations play once and taps are not lost. */
export function redraw(element, facts, make) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  fill(element, make());
}

export const range = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);
export const percent = (fraction) => `${fraction * 100}%`;
export const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
export const clock = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
