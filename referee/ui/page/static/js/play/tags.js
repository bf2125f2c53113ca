// Each player's name on the live picture, beside their spread. A tap swaps names.

import { confirm } from "../core/confirm.js";
import { nameTag } from "../core/controls.js";
import { clamp, h, percent, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { playerAt, refresh, send, state } from "../core/state.js";
import { t } from "../core/text.js";

// Boxes are `{x, y, w, h}`: the middle and the size, in fractions of the picture.
const USUAL_PLACES = { left: [0, 0], top: [0.5, 0], right: [1, 0], bottom: [0.5, 1] };
const SIDES = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];
const GAP = 0.02;
const NEAR = 0.25;

export const tags = h("div");
const spreads = {}; // where each seat's cards last lay, so that a sweep does not move the names
let swapping = null; // the seat whose name was tapped first
let placedFor = null;

export function drawTags(players, picture) {
  redraw(tags, [players.map(({ seat, name }) => [seat, name]), swapping], () => players.map(tag));
  const cards = picture?.cards ?? [];
  const { width, height } = tags.parentElement.getBoundingClientRect();
  const seated = players.map(({ seat, name, place }) => [seat, name, Boolean(place)]);
  const facts = JSON.stringify([seated, swapping, cards.map(({ id, seat }) => [id, seat]), width]);
  if (facts === placedFor || !width) return;
  placedFor = facts;

  const taken = [];
  for (const { seat, place } of players) {
    let own = cards.filter((card) => card.seat === seat);
    // Scored cards have no seat, and a tab that has just opened may see no others.
    if (place && !own.length && !spreads[seat]) own = nearest(place, cards, picture);
    if (!place) delete spreads[seat];
    else if (own.length) spreads[seat] = around(own, picture);
    if (spreads[seat]) taken.push(spreads[seat]);
  }
  players.forEach(({ seat, place }, index) => {
    const element = tags.children[index];
    const [x, y] = place ?? USUAL_PLACES[seat];
    const size = { w: element.offsetWidth / width, h: element.offsetHeight / height };
    const box = beside(spreads[seat] ?? { x, y, w: 0, h: 0 }, size, taken);
    taken.push(box);
    Object.assign(element.style, { left: percent(box.x), top: percent(box.y) });
  });
}

function nearest([x, y], cards, picture) {
  const distance = (card) => {
    const box = around([card], picture);
    return Math.hypot(box.x - x, box.y - y);
  };
  const close = cards.filter((card) => distance(card) < NEAR);
  return close.sort((a, b) => distance(a) - distance(b)).slice(0, state.game.hand_size);
}

function around(cards, { width, height }) {
  const points = cards.flatMap((card) => card.outline);
  const [xs, ys] = [points.map(([x]) => x / width), points.map(([, y]) => y / height)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, w: right - left, h: bottom - top };
}

/** A box of this size on the side of `spread` where it hides least of what is `taken`. */
function beside(spread, size, taken) {
  const inside = (at, length) => clamp(at, length / 2 + GAP, 1 - length / 2 - GAP);
  const boxes = SIDES.map(([across, down]) => ({
    ...size,
    x: inside(spread.x + across * ((spread.w + size.w) / 2 + GAP), size.w),
    y: inside(spread.y + down * ((spread.h + size.h) / 2 + GAP), size.h),
  }));
  const shared = (a, b, at, length) =>
    clamp((a[length] + b[length]) / 2 - Math.abs(a[at] - b[at]), 0, Math.min(a[length], b[length]));
  const overlap = (a, b) => shared(a, b, "x", "w") * shared(a, b, "y", "h");
  const hidden = (box) => taken.reduce((sum, other) => sum + overlap(box, other), 0);
  return boxes.reduce((best, box) => (hidden(box) < hidden(best) ? box : best));
}

function tag(player) {
  const attributes = {
    "aria-label": t("page.watch.swap", { name: player.name }),
    "aria-pressed": String(swapping === player.seat),
  };
  return h(
    "button.tag",
    { ...attributes, "data-seat": player.seat, onclick: () => swap(player.seat) },
    nameTag(player),
    icon("swap"),
  );
}

/** With two players one tap swaps them. With more, it takes a tap on each. */
function swap(seat) {
  const others = state.players.map((player) => player.seat).filter((other) => other !== seat);
  const other = others.length === 1 ? others[0] : swapping;
  swapping = other || !others.length ? null : seat;
  if (other && other !== seat) swapNames([seat, other]);
  refresh();
}

/** The first turn is when names are put right. Later, a stray tap must not give a record to another child. */
async function swapNames(seats) {
  const [first, second] = seats.map((seat) => playerAt(state, seat));
  const question = {
    title: t("page.watch.swap_title", { first: first.name, second: second.name }),
    message: t("page.watch.swap_note"),
    yes: t("page.watch.swap_yes"),
  };
  if (state.turns.length <= 1 || (await confirm(question))) send("swap", { seats });
}
