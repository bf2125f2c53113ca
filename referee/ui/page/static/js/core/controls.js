import { h } from "./dom.js";
import { icon } from "./icons.js";
import { t } from "./text.js";

/** A button. `key` is its keyboard shortcut, which works whenever the button is on the page. */
export function button(label, onclick, { symbol, key, kind, pressed, ...attributes } = {}) {
  return h(
    "button.button",
    {
      type: "button",
      class: kind,
      onclick,
      "aria-keyshortcuts": key,
      "aria-pressed": pressed === undefined ? null : String(pressed),
      "data-id": key,
      ...attributes,
    },
    symbol && icon(symbol),
    h("span.label", label),
    key && h("kbd", { "aria-hidden": "true" }, key.length > 1 ? t(`page.key.${key}`) : key),
  );
}

export const download = (label, href) => h("a.button", { href: `.${href}`, download: true }, icon("print"), label);
export const labelled = (label, control) => h("label.field", h("span", label), control);
export const row = (...children) => h("div.row", children);

/** A drop-down of `[value, label]` pairs. The values may be of any type. */
export function select(choices, chosen, onchoose, attributes = {}) {
  return h(
    "select",
    { onchange: (event) => onchoose(choices[event.target.selectedIndex][0]), ...attributes },
    choices.map(([value, label]) => h("option", { selected: value === chosen }, label)),
  );
}

export function checkbox(label, checked, onchoose) {
  const box = h("input", {
    type: "checkbox",
    checked,
    "data-id": label,
    onchange: () => onchoose(box.checked),
  });
  return h("label.check", box, label);
}

export function textBox(value, ontype, attributes = {}) {
  return h("input", {
    type: "text",
    value,
    autocomplete: "off",
    oninput: (e) => ontype(e.target.value),
    ...attributes,
  });
}

/** A player's name behind their seat's shape. `bdi` keeps a right-to-left name from turning the line round. */
export const nameTag = (player) =>
  h("span.name-tag", { "data-seat": player.seat }, icon(player.seat), h("bdi", player.name));
