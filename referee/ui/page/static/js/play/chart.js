// The 12 × 12 chart. It is one stop for the Tab key, and the arrow keys move about in it.

import { clamp, fill, h, range } from "../core/dom.js";
import { chain, t } from "../core/text.js";
import { say } from "../core/voice.js";

const SIZE = 12;
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** A times table whose cells come from `cell(a, b)`. */
export function timesTable(kind, caption, cell) {
  const numbers = range(SIZE, 1);
  return h(
    "table.times",
    { class: kind },
    caption,
    h(
      "thead",
      h(
        "tr",
        h("th", t("common.operator.times.sign")),
        numbers.map((b) => h("th", { scope: "col" }, b)),
      ),
    ),
    h(
      "tbody",
      numbers.map((a) =>
        h(
          "tr",
          h("th", { scope: "row" }, a),
          numbers.map((b) => cell(a, b)),
        ),
      ),
    ),
  );
}

/** `facts` is `[[seat, factors]]`, the facts to mark. */
export function chart(facts) {
  const caption = h("caption", t("page.chart.caption"));
  const cells = new Map();

  function cell(a, b) {
    const [seat] = facts.find(([, factors]) => factors[0] === a && factors[1] === b) ?? [];
    const written = { sum: chain("common.operator.times.written", [a, b]), product: a * b };
    const spoken = { ...written, sum: chain("common.operator.times.spoken", [a, b]) };
    const fact = t("page.chart.fact", spoken);
    const onclick = () => {
      fill(caption, h("strong", t("page.chart.equation", written)));
      say(t("page.speech.fact", spoken));
    };
    const onkeydown = (event) => {
      const [down, across] = STEPS[event.key] ?? [];
      if (down === undefined) return;
      event.preventDefault();
      cells.get(`${clamp(a + down, 1, SIZE)},${clamp(b + across, 1, SIZE)}`).focus();
    };
    const control = h(
      "button",
      { "aria-label": fact, tabindex: a * b === 1 ? 0 : -1, onclick, onkeydown },
      a * b,
    );
    cells.set(`${a},${b}`, control);
    return h("td", { class: [seat && "marked", a === b && "square"], "data-seat": seat }, control);
  }
  return timesTable("chart", caption, cell);
}
