import { button, row } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { request, send, state } from "../core/state.js";
import { openCameraCheck } from "./camera.js";
import { openFacts } from "./facts.js";
import { openNextGroup } from "./group.js";
import { openLesson } from "./lesson.js";
import { openPrinting } from "./printing.js";
import { openReports } from "./reports.js";

export async function openMenu() {
  const { share, clips } = (await request("/extras")) ?? {};
  const dialog = openDialog("More");
  const item = (label, symbol, action) => {
    const choose = () => {
      dialog.close();
      action();
    };
    return button(label, choose, { symbol });
  };
  const group = (title, ...items) => items.some(Boolean) && [h("h3", title), h("div.tiles", items)];
  const live = !state.playback;
  const begun = state.turns.length > 0;
  dialog.show(
    group(
      "This game",
      begun && !state.ending && item("Finish now", "flag", () => send("finish")),
      !state.ending && state.can_play_on && item("Keep playing the last game", "play", () => send("play_on")),
      live && item("New game", "again", () => send("new_game")),
      live && item("Next group", "people", openNextGroup),
      clips && item("That call was wrong", "warning", saveClip),
    ),
    group(
      "Learning",
      begun && state.game.multiplies && item("Facts to practise", "think", openFacts),
      item("Reports", "report", openReports),
      item("Print", "print", openPrinting),
    ),
    group(
      "The table",
      live && item("Check the camera", "camera", openCameraCheck),
      live && item("Learn my deck", "cards", openLesson),
      item("Play on a tablet", "tablet", () => openSharing(share)),
      item("Quit", "power", () => send("quit")),
    ),
  );
}

async function saveClip() {
  const saved = await request("/clip");
  if (!saved) return;
  const dialog = openDialog("The last few seconds are saved");
  dialog.show(
    h("p", "The video, and what the referee read in it, stay on this computer. They are in:"),
    h("code.block", saved.path),
    h("p", "To put the call right, tap the card that was misread."),
    row(button("OK", dialog.close, { kind: "primary" })),
  );
}

function openSharing(share) {
  openDialog("Play on a tablet").show(
    share
      ? [
          h(
            "p",
            "Scan this with a tablet on the same Wi-Fi. Anyone who has the code can see the table, until the referee stops.",
          ),
          h("img.qr", { src: share.qr, alt: "QR code of this page's address" }),
          h("code.block", share.url),
        ]
      : [
          h(
            "p",
            "Only this computer can see the page. To let a tablet on your Wi-Fi join, quit and start again with:",
          ),
          h("code.block", "referee --share"),
        ],
  );
}
