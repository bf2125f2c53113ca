// What the referee sees, and the one line that says what it is waiting for.

import { button, nameTag } from "../core/controls.js";
import { byId, clamp, h, percent, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { extent, livePicture, onPicture } from "../core/pictures.js";
import { refresh, send, state } from "../core/state.js";
import { openCameraCheck } from "../dialogs/camera.js";
import { nameCard } from "../dialogs/corrections.js";

const SYMBOLS = {
  starting: "camera",
  watching: "eye",
  hands: "hand",
  waiting: "cards",
  asking: "think",
  held: "pause",
  over: "flag",
  stopped: "power",
};
// Where the banner already has the whole message, the line does not repeat it.
const BRIEFLY = {
  asking: "Waiting for an answer.",
  over: "The game is over.",
  stopped: "Not watching any more.",
};
const USUAL_PLACES = { left: [0.15, 0], top: [0.5, 0], right: [0.85, 0], bottom: [0.5, 1] };

const tags = h("div");
const pointers = h("div");
const live = livePicture();
live.layer.append(tags, pointers);
byId("live").append(live.element);

let picture = null;
let swapping = null; // the seat whose name was tapped first
const spreadTops = {}; // how high each seat's cards last reached, as a fraction of the picture

onPicture((newest) => {
  picture = newest;
  if (state) drawLayer(state);
});

export function drawWatch(state) {
  const status = state.phase === "stopped" ? { kind: "stopped", card: null } : state.status;
  byId("watch").dataset.kind = status.kind;
  byId("watch").classList.toggle("trouble", !(status.kind in SYMBOLS));
  redraw(byId("status"), status, () => [
    icon(SYMBOLS[status.kind] ?? "warning"),
    h("p", BRIEFLY[status.kind] ?? status.message),
    status.card !== null &&
      button("Tell it", () => nameCard(status.card), { kind: ["small", "primary"], key: "W" }),
    status.kind === "camera_lost" && button("Cameras", openCameraCheck, { kind: "small" }),
  ]);
  drawLayer(state);
}

function drawLayer({ players, status }) {
  const cards = picture?.cards ?? [];
  redraw(tags, [players.map(({ seat, name }) => [seat, name]), swapping], () => players.map(tag));
  players.forEach(({ seat, place }, index) => {
    const [x, y] = place ?? USUAL_PLACES[seat];
    const tops = cards.filter((card) => card.seat === seat).map((card) => extent(card).top / picture.height);
    if (tops.length) spreadTops[seat] = Math.min(...tops);
    const above = place ? Math.min(spreadTops[seat] ?? 1, y - 0.1) - 0.07 : y;
    put(tags.children[index], clamp(x, 0.12, 0.88), clamp(above, 0.09, 0.91));
  });

  const doubtful = cards.filter((card) => card.id === status.card || card.state === "unsure");
  redraw(pointers, [doubtful.map((card) => card.id), status.card], () =>
    doubtful.map((card) => pointer(card, status)),
  );
  doubtful.forEach((card, index) => {
    const { x, top, bottom } = extent(card);
    put(pointers.children[index], x / picture.width, (top + bottom) / 2 / picture.height);
  });
}

function put(element, x, y) {
  Object.assign(element.style, { left: percent(x), top: percent(y) });
}

function pointer({ id }, status) {
  const attributes = {
    "aria-label": "Say which card this is",
    class: id === status.card && "urgent",
    onclick: () => nameCard(id),
  };
  return h("button.pointer", attributes, icon("question"));
}

function tag(player) {
  const attributes = {
    "aria-label": `${player.name}: swap names`,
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
  if (other && other !== seat) send("swap", { seats: [seat, other] });
  refresh();
}
