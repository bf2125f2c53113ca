// The page's words. Keys and templates are those of referee/text/catalogue.py.

import sections, { language, languages } from "/catalogue.js";

export { language, languages };

const plurals = new Intl.PluralRules(language);
const PIECES = /(\{\{|\}\}|\{\w+\})/;

/**
 * An entry in words: `t("common.cards", { count: 2 })`. The value `count` picks the plural.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export const t = (key, values = {}) => tNodes(key, values).join("");

/**
 * The same as a list of children for `h`, so that a value may be an element.
 * @template Value
 * @param {string} key
 * @param {Record<string, Value>} values
 * @returns {(string | Value)[]}
 */
export function tNodes(key, values) {
  return template(key, values)
    .split(PIECES)
    .map((piece, index) => {
      if (index % 2 === 0) return piece;
      if (piece.length === 2) return piece[0]; // a doubled brace stands for itself
      const name = piece.slice(1, -1);
      if (!(name in values)) throw new Error(`${key} needs a value for ${piece}`);
      return values[name];
    });
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} values
 * @returns {string}
 */
function template(key, { count, second }) {
  const rule = sections.common.euphony?.[key];
  if (rule && new RegExp(`^(${rule.before})`, "i").test(String(second))) return rule.words;
  const entry = key.split(".").reduce((table, part) => table?.[part], sections);
  if (entry === undefined) throw new Error(`The catalogue has no ${key}`);
  if (typeof entry === "string") return entry;
  return entry[`=${count}`] ?? entry[plurals.select(Number(count))] ?? entry.other;
}

/**
 * Items joined by an entry that has {first} and {second}.
 * @param {string} key
 * @param {(string | number)[]} items
 */
export const chain = (key, items) =>
  items.length ? String(items.reduce((first, second) => t(key, { first, second }))) : "";

/**
 * As in "Ada, Ben and Cy".
 * @param {string[]} items
 */
export const allOf = (items) =>
  chain(
    "common.join.and",
    [chain("common.join.series", items.slice(0, -1)), ...items.slice(-1)].filter(Boolean),
  );
