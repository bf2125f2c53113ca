// A recording's controls: pause, and a jump to any turn.

import { button } from "../core/controls.js";
import { byId, clock, h, redraw } from "../core/dom.js";
import { onPicture } from "../core/pictures.js";
import { send } from "../core/state.js";
import { t } from "../core/text.js";

const position = h("span", clock(0));
onPicture(({ t }) => (position.textContent = clock(t)));

export function drawPlayback({ playback, phase }) {
  const shown = phase !== "stopped" && playback;
  redraw(byId("playback"), shown, () => {
    if (!shown) return null;
    const { paused, ended, duration, turns } = playback;
    const jump = ({ index, number, t: seconds }) =>
      button(number, () => send("jump", { index }), {
        kind: "small",
        "aria-label": t("page.playback.jump", { number, time: clock(seconds) }),
      });
    return [
      button(
        paused ? t("page.playback.play") : t("page.playback.pause"),
        () => send(paused ? "play" : "pause"),
        {
          symbol: paused ? "play" : "pause",
          key: "K",
          kind: "primary",
          disabled: ended,
        },
      ),
      h("p.position", position, duration && ` / ${clock(duration)}`),
      h("div.jumps", turns.length > 0 && h("span", t("page.playback.turn")), turns.map(jump)),
    ];
  });
}
