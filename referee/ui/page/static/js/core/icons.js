import { svg } from "./dom.js";

const circle = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0`;
const SPEAKER = "M3 9v6h4l5 4V5L7 9z";

const LINES = {
  again: "M20 12a8 8 0 1 1-2.6-5.9L20 8.5M20 3.5v5h-5",
  arrow: "M3 12h17M13 5l7 7-7 7",
  camera: `M3 7h4l2-3h6l2 3h4v13H3z${circle(12, 13, 3.5)}`,
  cards: "M9 3h11v15H9zM5 7v14h11",
  chart: "M4 4h16v16H4zM4 9.3h16M4 14.7h16M9.3 4v16M14.7 4v16",
  clock: `${circle(12, 12, 9)}M12 7v5l3 2`,
  cross: "M6 6l12 12M18 6L6 18",
  ellipsis: "M5 12h.01M12 12h.01M19 12h.01",
  erase: "M9 5h12v14H9l-6-7zM12.5 9.5l5 5m0-5l-5 5",
  eye: `M2 12q10-14 20 0q-10 14-20 0z${circle(12, 12, 2.5)}`,
  flag: "M5 21V4h14l-3 4.5 3 4.5H5",
  hand: "M8 13V5.5M11.5 11V3.5M15 11V4.5M18.5 7.5V15a6.5 6.5 0 0 1-12 3.3L3.5 13",
  keyboard: "M2 6h20v12H2zM6 10h.01M10 10h.01M14 10h.01M18 10h.01M8 14h8",
  list: "M9 6h11M9 12h11M9 18h11M4 6h.01M4 12h.01M4 18h.01",
  menu: "M4 6h16M4 12h16M4 18h16",
  microphone: "M9 6a3 3 0 0 1 6 0v5a3 3 0 0 1-6 0zM5 11a7 7 0 0 0 14 0M12 18v3",
  mute: `${SPEAKER}M16 9l6 6m0-6l-6 6`,
  pause: "M8 5v14M16 5v14",
  pencil: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  people: `${circle(9, 8, 3.5)}M2.5 20a6.5 6.5 0 0 1 13 0M16 4.7a3.5 3.5 0 0 1 0 6.6M18.5 14.5q3 2 3 5.5`,
  play: "M7 4l13 8-13 8z",
  power: "M12 3v9M7 6a8 8 0 1 0 10 0",
  print: "M7 8V3h10v5M7 17H3V8h18v9h-4M7 13h10v8H7z",
  question: "M8 8.5a4 4 0 1 1 6 3.5q-2 1-2 3M12 20h.01",
  redo: "M15 4l5 5-5 5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  report: "M5 20v-7M12 20V4M19 20V9",
  sliders: `M3 7h9M18 7h3M3 17h3M12 17h9${circle(15, 7, 3)}${circle(9, 17, 3)}`,
  sound: `${SPEAKER}M16 9q2.5 3 0 6M19 6q5 6 0 12`,
  speech: "M4 4h16v12h-9l-5 4v-4H4zM8 10h.01M12 10h.01M16 10h.01",
  swap: "M7 4L3 8l4 4M3 8h15M17 12l4 4-4 4M21 16H6",
  tablet: "M5 2h14v20H5zM11 18h2",
  think: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  tick: "M4 13l5 5L20 7",
  undo: "M9 4L4 9l5 5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  warning: "M12 3l10 18H2zM12 10v4M12 17.5h.01",
};

const SOLIDS = {
  bolt: "M14 1L4 14h6l-1 9 11-14h-7z",
  crown: "M2 7l5.5 5L12 4l4.5 8L22 7l-2 13H4z",
  dots: [5, 12, 19].flatMap((x) => [5, 12, 19].map((y) => circle(x, y, 2.2))).join(""),
  star: "M12 2l3 6.5 7 .9-5.2 4.8 1.4 7L12 17.7l-6.2 3.5 1.4-7L2 9.4l7-.9z",
  trophy:
    "M7 2h10v2h5v3q0 5-5.5 5.5Q15.5 15 13.5 15.5V19H17v3H7v-3h3.5v-3.5Q8.5 15 7.5 12.5Q2 12 2 7V4h5zM4.2 6.2q-.2 3.5 2.8 4v-4zM17 6.2v4q3-.5 2.8-4z",
  // Each seat has a shape as well as a colour.
  left: circle(12, 12, 9),
  top: "M3.5 3.5h17v17h-17z",
  right: "M12 2.5L22.5 21h-21z",
  bottom: "M12 1l3.2 7.3 7.8.7-5.9 5.2 1.7 7.8L12 18l-6.8 4 1.7-7.8L1 9l7.8-.7z",
};

export function icon(name) {
  const attributes = {
    viewBox: "0 0 24 24",
    "aria-hidden": "true",
    class: [`icon-${name}`, name in SOLIDS && "solid"],
  };
  return svg("svg.icon", attributes, svg("path", { d: SOLIDS[name] ?? LINES[name] }));
}
