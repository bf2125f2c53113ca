// A recording's controls: pause, and a jump to any turn.

import { button } from "../core/controls.js";
import { byId, clock, h, redraw } from "../core/dom.js";
import { onPicture } from "../core/pictures.js";
import { send } from "../core/state.js";

const position = h("span", clock(0));
onPicture(({ t }) => (position.textContent = clock(t)));

export function drawPlayback({ playback, phase }) {
  const shown = phase !== "stopped" && playback;
  redraw(byId("playback"), shown, () => {
    if (!shown) return null;
    const { paused, ended, duration, turns } = playback;
    const jump = ({ index, number, t }) =>
      button(number, () => send("jump", { index }), {
        kind: "small",
        "aria-label": `Jump to turn ${number}, at ${clock(t)}`,
      });
    return [
      button(paused ? "Play" : "Pause", () => send(paused ? "play" : "pause"), {
        symbol: paused ? "play" : "pause",
        key: "K",
        kind: "primary",
        disabled: ended,
      }),
      h("p.position", position, duration && ` / ${clock(duration)}`),
      h("div.jumps", turns.length > 0 && h("span", "Turn"), turns.map(jump)),
    ];
  });
}
