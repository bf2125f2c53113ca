// Lines above the call: the program has ended, a saved game can be resumed, a turn may have been
// missed, something went wrong once.

import { button } from "../core/controls.js";
import { byId, h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { has, may } from "../core/roles.js";
import { request, send } from "../core/state.js";
import { t } from "../core/text.js";
import { toast } from "../core/toast.js";
import { openCameraCheck } from "../dialogs/camera.js";
import { enterUnseenTurn } from "../dialogs/corrections.js";
import { openLesson } from "../dialogs/lesson.js";
import { openSettings } from "../dialogs/settings.js";
import { openMicrophoneCheck } from "../hearing/check.js";

const MOST_LINES = 2;

// What can be done about a notice, by its topic.
const REMEDIES = {
  camera: [t("page.watch.cameras"), openCameraCheck],
  placement: [t("page.menu.camera"), openCameraCheck],
  other_deck: [t("page.notice.deck"), openSettings],
  unreadable_deck: has("lessons") && [t("page.menu.lesson"), openLesson],
  hearing: [t("page_hearing.check.title"), openMicrophoneCheck],
  sides: [t("page.notice.sides"), () => send("change_sides")],
  shortcut: [t("page_desktop.make"), () => request("/shortcut").then((made) => made && toast(made.said))],
};

export function drawNotices({ phase, resume, outage, notices, playback }) {
  redraw(byId("offer"), [phase === "stopped", resume, outage?.message, notices], () => {
    if (phase === "stopped") {
      return line("power", t("page.notice.stopped"));
    }
    const notice = ({ id, topic, message }) =>
      line(topic === "shortcut" ? "star" : "warning", message, [
        !playback && REMEDIES[topic] && (may("family") || !topic.endsWith("_deck")) && button(...REMEDIES[topic], { kind: "primary" }),
        button(t("page.ok"), () => send("dismiss", { notice: id })),
      ]);
    // Questions come first. Older notices wait until there is room.
    const lines = [
      resume &&
        line("again", resume, [
          button(t("page.notice.carry_on"), () => send("resume_saved"), { kind: "primary" }),
          button(t("page.notice.afresh"), () => send("dismiss_saved")),
        ]),
      outage &&
        line("question", outage.message, [
          button(t("page.outage.yes"), enterUnseenTurn),
          button(t("page.outage.no"), () => send("outage", { missed: 0 })),
        ]),
      ...notices.map(notice).reverse(),
    ];
    return lines.filter(Boolean).slice(0, MOST_LINES);
  });
}

const line = (symbol, words, buttons) =>
  h(
    "div.notice",
    { role: "alert", "data-about": words },
    icon(symbol),
    h("p", words),
    buttons && h("div.row", buttons),
  );
