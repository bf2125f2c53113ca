// What a person may fix for themselves: rotation, mirroring, the play area and the seats.

import { button, labelled, nameTag, row, select } from "../core/controls.js";
import { clamp, fill, h, percent } from "../core/dom.js";
import { request, state } from "../core/state.js";
import { t, tNodes } from "../core/text.js";
import { profileChooser, profileSaver } from "./profiles.js";

const WHOLE = [0, 0, 1, 1];
const EDGES = ["left", "top", "right", "bottom"].map((edge) => t(`page_dialogs.overrides.edge.${edge}`));
const SHORTEST_DRAG = 0.02;
const ROTATIONS = [0, 90, 180, 270].map((turn) => [turn, t(`page_dialogs.overrides.rotation.${turn}`)]);
const MIRRORS = [null, true, false].map((flip) => [flip, t(`page_dialogs.overrides.mirroring.${flip}`)]);

export function box([left, top, right, bottom], kind) {
  const style = {
    left: percent(left),
    top: percent(top),
    width: percent(right - left),
    height: percent(bottom - top),
  };
  return h("div.box", { class: kind, style });
}

const isDrag = ([left, top, right, bottom]) => Math.max(right - left, bottom - top) >= SHORTEST_DRAG;

/** The controls, and a `prompt` to go by the picture. Each change is saved at once. Marks are made on `layer`. */
export function overrides(layer) {
  const controls = h("div.stack");
  const prompt = h("div.marking-prompt", { role: "status" });
  const marks = h("div");
  const saveProfile = profileSaver();
  let [shelf, profile] = [null, null];
  let unseated = []; // players whose places are still to be tapped
  let marking = false; // until it is asked for, a finger on the picture scrolls
  let dragFrom = null;
  let slidersOpen = false;
  let profilesOpen = false;

  const load = async () => show(await request("/camera/profiles"));

  // Another screen, or a camera that has moved, may change the profile in force.
  const follow = (inForce) => JSON.stringify(inForce) === JSON.stringify(shelf?.profile) || load();

  function show(loaded) {
    shelf = loaded ?? shelf;
    [profile, unseated, marking] = [structuredClone(shelf?.profile), [], false];
    if (profile) draw();
  }

  async function save(changes = {}) {
    const { rotate, mirror, area, seats } = { ...profile, ...changes };
    show(await saveProfile(shelf, { rotate, mirror, area, seats }));
  }

  // Places marked on the picture mean nothing once it is turned.
  const turn = (key) => (value) => save({ [key]: value, area: null, seats: null });

  function place(event) {
    const { x, y, width, height } = layer.getBoundingClientRect();
    return [(event.clientX - x) / width, (event.clientY - y) / height].map((part) =>
      Number(clamp(part, 0, 1).toFixed(3)),
    );
  }

  const spanned = (a, b) => [
    Math.min(a[0], b[0]),
    Math.min(a[1], b[1]),
    Math.max(a[0], b[0]),
    Math.max(a[1], b[1]),
  ];

  layer.prepend(marks);
  layer.onclick = (event) => {
    if (!unseated.length) return;
    profile.seats[unseated.shift().seat] = place(event);
    return unseated.length ? draw() : save();
  };
  layer.onpointerdown = (event) => {
    if (!profile || unseated.length || !(marking || event.pointerType === "mouse")) return;
    dragFrom = place(event);
    layer.setPointerCapture(event.pointerId);
  };
  layer.onpointermove = (event) => dragFrom && drawMarks(spanned(dragFrom, place(event)));
  layer.onpointerup = layer.onpointercancel = (event) => {
    const area = dragFrom && spanned(dragFrom, place(event));
    dragFrom = null;
    if (area) event.type === "pointerup" && isDrag(area) ? save({ area }) : drawMarks(profile.area);
  };

  function drawMarks(area) {
    const mark = ([seat, [x, y]]) => {
      const player = state.players.find((each) => each.seat === seat) ?? {
        seat,
        name: t(`common.seat.${seat}`),
      };
      return h(
        "span.seat-mark",
        { "data-seat": seat, style: { left: percent(x), top: percent(y) } },
        nameTag(player),
      );
    };
    fill(marks, area && box(area, "area"), Object.entries(profile.seats ?? {}).map(mark));
  }

  function slider(label, side) {
    const area = (event) =>
      (profile.area ?? WHOLE).map((edge, index) => (index === side ? event.target.value / 100 : edge));
    const value = Math.round((profile.area ?? WHOLE)[side] * 100);
    const oninput = (event) => drawMarks(area(event));
    const onchange = (event) => save({ area: area(event) });
    return labelled(label, h("input", { type: "range", value, "data-id": label, oninput, onchange }));
  }

  function places() {
    const small = (label, onclick) => button(label, onclick, { kind: "small" });
    const turnToPicture = () => {
      draw();
      layer.closest("dialog").scrollTo(0, 0);
    };
    const mark = () => {
      [unseated, profile.seats, marking] = [[], shelf.profile.seats, true];
      turnToPicture();
    };
    const tap = () => {
      [unseated, profile.seats, marking] = [[...state.players], {}, false];
      turnToPicture();
    };
    const known = state.players.every((player) => player.place);
    const keep = () =>
      save({ seats: Object.fromEntries(state.players.map((player) => [player.seat, player.place])) });
    return row(
      small(t("page_dialogs.overrides.mark"), mark),
      profile.area && small(t("page_dialogs.overrides.whole"), () => save({ area: null })),
      small(t("page_dialogs.overrides.tap_seats"), tap),
      known && small(t("page_dialogs.overrides.keep_seats"), keep),
      shelf.profile.seats && small(t("page_dialogs.overrides.automatic_seats"), () => save({ seats: null })),
    );
  }

  function draw() {
    drawMarks(profile.area);
    layer.classList.toggle("marking", marking);
    const asking = unseated.length
      ? tNodes("page_dialogs.overrides.tap_for", { player: nameTag(unseated[0]) })
      : marking && t("page_dialogs.overrides.drag");
    fill(prompt, asking && h("p.advice", h("span", asking), button(t("page.cancel"), load, { kind: "small" })));
    const choice = (key, choices) =>
      labelled(
        t(`page_dialogs.overrides.${key}`),
        select(choices, profile[key], turn(key), { "data-id": key }),
      );
    fill(
      controls,
      h("h3", t("page_dialogs.overrides.heading")),
      places(),
      h(
        "details",
        { open: slidersOpen, ontoggle: (event) => (slidersOpen = event.target.open) },
        h("summary", t("page_dialogs.overrides.edges")),
        h("div.fields.pairs", EDGES.map(slider)),
      ),
      h("div.fields.pairs", choice("rotate", ROTATIONS), choice("mirror", MIRRORS)),
      h(
        "details",
        { open: profilesOpen, ontoggle: (event) => (profilesOpen = event.target.open) },
        h("summary", t("page_dialogs.overrides.profiles")),
        profileChooser(shelf, load),
      ),
    );
  }

  load();
  return { controls, prompt, follow };
}
