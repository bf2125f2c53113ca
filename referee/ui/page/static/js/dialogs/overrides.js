// What a person may fix for themselves: rotation, mirroring, the play area and the seats.

import { button, labelled, nameTag, row, select, textBox } from "../core/controls.js";
import { clamp, fill, h, percent } from "../core/dom.js";
import { request, send, state } from "../core/state.js";

const WHOLE = [0, 0, 1, 1];
const EDGES = ["Left edge", "Top edge", "Right edge", "Bottom edge"];
const SMALLEST_AREA = 0.05;
const ROTATIONS = [
  [0, "Not at all"],
  [90, "A quarter right"],
  [180, "Upside down"],
  [270, "A quarter left"],
];
const MIRRORS = [
  [null, "Automatic"],
  [true, "Flip it"],
  [false, "Never flip"],
];

export function box([left, top, right, bottom], kind) {
  const style = {
    left: percent(left),
    top: percent(top),
    width: percent(right - left),
    height: percent(bottom - top),
  };
  return h("div.box", { class: kind, style });
}

const isUsable = ([left, top, right, bottom]) => Math.min(right - left, bottom - top) >= SMALLEST_AREA;

/** The controls. Each change is saved at once. Marks are made on `layer`, over the live picture. */
export function overrides(layer) {
  const controls = h("div.stack");
  const marks = h("div");
  let [names, profile, name] = [[], null, ""];
  let unseated = []; // players whose places are still to be tapped
  let dragFrom = null;
  let slidersOpen = false;

  async function load() {
    ({ names, profile } = (await request("/camera/profiles")) ?? { names, profile });
    name = state.profile ?? "my table";
    unseated = [];
    if (profile) draw();
  }

  async function save(changes = {}) {
    const { rotate, mirror, area, seats } = { ...profile, ...changes };
    await request("/camera/save", { name, profile: { rotate, mirror, area, seats } });
    await load();
  }

  // Places marked on the picture mean nothing once it is turned.
  const turn = (key) => (value) => save({ [key]: value, area: null, seats: null });
  const use = async (chosen) => (await send("profile", { name: chosen })) && load();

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

  layer.classList.add("marking");
  layer.prepend(marks);
  layer.onpointerdown = (event) => {
    if (!profile) return;
    if (unseated.length) {
      profile.seats[unseated.shift().seat] = place(event);
      return unseated.length ? draw() : save();
    }
    dragFrom = place(event);
    layer.setPointerCapture(event.pointerId);
  };
  layer.onpointermove = (event) => dragFrom && drawMarks(spanned(dragFrom, place(event)));
  layer.onpointerup = (event) => {
    const area = dragFrom && spanned(dragFrom, place(event));
    dragFrom = null;
    if (area) isUsable(area) ? save({ area }) : drawMarks(profile.area);
  };

  function drawMarks(area) {
    const mark = ([seat, [x, y]]) => {
      const player = state.players.find((each) => each.seat === seat) ?? { seat, name: seat };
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
    const onchange = (event) => (isUsable(area(event)) ? save({ area: area(event) }) : draw());
    return labelled(label, h("input", { type: "range", value, "data-id": label, oninput, onchange }));
  }

  function seating() {
    if (unseated.length) return h("p.advice", "Tap where these cards will lie: ", nameTag(unseated[0]));
    const tap = () => {
      [unseated, profile.seats] = [[...state.players], {}];
      draw();
    };
    const known = state.players.every((player) => player.place);
    const keep = () =>
      save({ seats: Object.fromEntries(state.players.map((player) => [player.seat, player.place])) });
    return row(
      button("Tap the seats", tap, { kind: "small" }),
      known && button("Keep these seats", keep, { kind: "small" }),
      profile.seats && button("Automatic seats", () => save({ seats: null }), { kind: "small" }),
      profile.area && button("Whole picture", () => save({ area: null }), { kind: "small" }),
    );
  }

  function draw() {
    drawMarks(profile.area);
    const profiles = [[null, "All automatic"], ...names.map((each) => [each, each])];
    const rename = textBox(name, (typed) => (name = typed), { "data-id": "name", onchange: () => save() });
    fill(
      controls,
      h("h3", "Only if it needs help"),
      h("p.note", "Drag across the picture to mark the play area. Cards outside it are ignored."),
      seating(),
      h(
        "details",
        { open: slidersOpen, ontoggle: (event) => (slidersOpen = event.target.open) },
        h("summary", "Play area, edge by edge"),
        h("div.fields.pairs", EDGES.map(slider)),
      ),
      h(
        "div.fields.pairs",
        labelled("Rotate", select(ROTATIONS, profile.rotate, turn("rotate"), { "data-id": "rotate" })),
        labelled("Mirror", select(MIRRORS, profile.mirror, turn("mirror"), { "data-id": "mirror" })),
        labelled("Profile in use", select(profiles, state.profile, use, { "data-id": "profile" })),
        labelled("Changes are saved as", rename),
      ),
    );
  }

  load();
  return controls;
}
