// Products as arrays of dots, all to one scale, so that the bigger product looks bigger.

import { nameTag } from "../core/controls.js";
import { h, range, svg } from "../core/dom.js";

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

function caption([rows, columns, blocks]) {
  const array = `${rows} ${rows === 1 ? "row" : "rows"} of ${columns}`;
  return blocks > 1 ? `${array}, ${blocks} times` : array;
}

/** Once the turn is revealed, the dots by which the biggest product wins are drawn as rings. */
export function dotArrays(players, turn) {
  const arrays = players.map((player) => ({ player, dots: places(turn.factors[player.seat]) }));
  const span = (dots, axis) => Math.max(...dots.map((dot) => dot[axis])) + 1;
  const [width, height] = [0, 1].map((axis) => Math.max(6, ...arrays.map(({ dots }) => span(dots, axis))));
  const [, second = Infinity] = arrays.map(({ dots }) => dots.length).sort((a, b) => b - a);
  const path = (kind, dots) => svg(`path.${kind}`, { d: dots.map(([x, y]) => `M${x} ${y}h.001`).join("") });

  function figure({ player, dots }) {
    const extra = turn.revealed ? dots.slice(second) : [];
    const [left, top] = [(span(dots, 0) - width - 1) / 2, (span(dots, 1) - height - 1) / 2];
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
      h(
        "figcaption",
        caption(turn.factors[player.seat]),
        extra.length > 0 && h("strong", `: ${extra.length} more`),
      ),
    );
  }
  return h("div.dots", arrays.map(figure));
}
