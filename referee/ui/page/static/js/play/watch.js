// What the referee sees, and the one line that says what it is waiting for.

import { button } from "../core/controls.js";
import { byId, h, percent, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { extent, livePicture, onPicture } from "../core/pictures.js";
import { send, state } from "../core/state.js";
import { t } from "../core/text.js";
import { openCameraCheck } from "../dialogs/camera.js";
import { nameCard } from "../dialogs/corrections.js";
import { card, rankName } from "./cards.js";
import { drawTags, tags } from "./tags.js";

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
  asking: t("page.watch.asking"),
  over: t("page.watch.over"),
  stopped: t("page.watch.stopped"),
};

const pointers = h("div");
const live = livePicture();
live.layer.append(tags, pointers);
byId("live").append(live.element);

let picture = null;

onPicture((newest) => {
  picture = newest;
  if (state) drawLayer(state);
});

export function drawWatch(state) {
  const status = state.phase === "stopped" ? { kind: "stopped", card: null } : state.status;
  byId("watch").dataset.kind = status.kind;
  byId("watch").classList.toggle("trouble", !(status.kind in SYMBOLS));
  byId("watch").classList.toggle("pointing", status.card !== null);
  redraw(byId("status"), [status, Boolean(state.question)], () => [
    icon(SYMBOLS[status.kind] ?? "warning"),
    h("p", BRIEFLY[status.kind] ?? status.message),
    status.card !== null && naming(status),
    status.kind === "camera_lost" && button(t("page.watch.cameras"), openCameraCheck, { kind: "small" }),
  ]);
  drawLayer(state);
}

/** A card that can only be a 6 or a 9, say, is named with one tap. */
function naming({ card: id, choices }) {
  const choice = (rank) =>
    card(rank, rankName(rank), () => send("name_card", { card: id, rank }), {
      "aria-keyshortcuts": !state.question && rank.length === 1 && rank,
    });
  const [label, kind] = choices.length
    ? [t("page.watch.neither"), "small"]
    : [t("page.watch.tell"), ["small", "primary"]];
  return h(
    "div.naming",
    { "data-about": id },
    choices.map(choice),
    button(label, () => nameCard(id), { kind, key: "W" }),
  );
}

function drawLayer({ players, status }) {
  const cards = picture?.cards ?? [];
  drawTags(players, picture);

  const doubtful = cards.filter((card) => card.id === status.card || card.state === "unsure");
  redraw(pointers, [doubtful.map((card) => card.id), status.card], () =>
    doubtful.map((card) => pointer(card, status)),
  );
  doubtful.forEach((card, index) => {
    const { x, top, bottom } = extent(card);
    const place = { left: percent(x / picture.width), top: percent((top + bottom) / 2 / picture.height) };
    Object.assign(pointers.children[index].style, place);
  });
}

function pointer({ id }, status) {
  const attributes = {
    "aria-label": t("page.watch.point"),
    class: id === status.card && "urgent",
    onclick: () => nameCard(id),
  };
  return h("button.pointer", attributes, icon("question"));
}
