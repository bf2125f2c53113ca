// Products as arrays of dots, all to one scale, so that the bigger product looks bigger.

import { button, nameTag, row } from "../core/controls.js";
import { h, range, svg } from "../core/dom.js";
import { chain, t, tNodes } from "../core/text.js";

const BLOCK_GAP = 1.5;

// A small gap after every five lets a child count in fives.
const offset = (index) => index + 0.4 * Math.floor(index / 5);

/** The place of each dot. A third factor repeats the array of the first two. */
function places([rows, columns = 1, blocks = 1]) {
  const [wide, tall] = [offset(columns - 1) + 1 + BLOCK_GAP, offset(rows - 1) + 1 + BLOCK_GAP];
  const across = Math.min(blocks, Math.ceil(Math.sqrt((blocks * tall) / wide)));
  return range(blocks).flatMap((block) =>
    range(rows * columns).map((dot) => [
      (block % across) * wide + offset(dot % columns),
      Math.floor(block / across) * tall + offset(Math.floor(dot / columns)),
    ]),
  );
}

/** For adding: a row for each card. */
const rowsOf = (numbers) => numbers.flatMap((count, row) => range(count).map((dot) => [offset(dot), 1.5 * row]));

function caption([rows, columns, blocks]) {
  const array = t("page.dots.array", { count: rows, columns });
  return blocks > 1 ? t("page.dots.blocks", { array, blocks }) : array;
}

/** Once the turn is revealed, the dots by which the biggest product wins are drawn as rings. */
export function dotArrays(players, turn, adding) {
  const arrays = players.map((player) => ({ player, dots: (adding ? rowsOf : places)(turn.factors[player.seat]) }));
  const span = (dots, axis) => Math.max(...dots.map((dot) => dot[axis])) + 1;
  const [width, height] = [0, 1].map((axis) => Math.max(6, ...arrays.map(({ dots }) => span(dots, axis))));
  const [, second = Infinity] = arrays.map(({ dots }) => dots.length).sort((a, b) => b - a);
  const path = (kind, dots) => svg(`path.${kind}`, { d: dots.map(([x, y]) => `M${x} ${y}h.001`).join("") });

  function figure({ player, dots }) {
    const extra = turn.revealed ? dots.slice(second) : [];
    const [left, top] = [(span(dots, 0) - width - 1) / 2, (span(dots, 1) - height - 1) / 2];
    const factors = turn.factors[player.seat];
    const array = adding ? chain("common.operator.plus.written", factors) : caption(factors);
    const margin = h("strong", t("page.dots.more", { count: extra.length }));
    return h(
      "figure",
      { "data-seat": player.seat },
      nameTag(player),
      svg(
        "svg",
        { viewBox: `${left} ${top} ${width} ${height}`, "aria-hidden": "true" },
        path("dot", dots),
        path("hole", extra),
      ),
      h("figcaption", extra.length > 0 ? tNodes("page.dots.margin", { array, margin }) : array),
    );
  }
  return h("div.dots", arrays.map(figure));
}

/** One child's dots at a time, at their own scale, once they have tapped their name. */
export function dotsOnRequest(players, turn, adding, chosen, onchoose) {
  const name = (player) =>
    button(nameTag(player), () => onchoose(player.seat), { kind: "small", pressed: player.seat === chosen });
  const dots = dotArrays(
    players.filter(({ seat }) => seat === chosen),
    turn,
    adding,
  );
  dots.prepend(h("div.whose-dots", !chosen && h("p", t("page.dots.offer")), row(players.map(name))));
  return dots;
}
