import { button } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h } from "../core/dom.js";
import { extras, has, may } from "../core/roles.js";
import { send, state } from "../core/state.js";
import { t } from "../core/text.js";
import { openMicrophoneCheck } from "../hearing/check.js";
import { canListen } from "../hearing/hearing.js";
import { adultTools } from "../play/tools.js";
import { openCameraCheck } from "./camera.js";
import { openComfort } from "./comfort.js";
import { openFacts } from "./facts.js";
import { openGamesFile } from "./games-file.js";
import { openNextGroup } from "./group.js";
import { newGame, openUnfinished, quit } from "./leaving.js";
import { openLesson } from "./lesson.js";
import { openLevels } from "./levels.js";
import { openPrinting } from "./printing.js";
import { openReports } from "./reports.js";
import { openRunClass } from "./run-class.js";
import { openSharing } from "./sharing.js";
import { reportWrongCall } from "./wrong-call.js";

export function openMenu() {
  const dialog = openDialog(t("page.bar.more"), { wide: true });
  const item = (label, symbol, action, key) => {
    const choose = () => {
      dialog.close();
      action();
    };
    return button(label, choose, { symbol, key });
  };
  const group = (title, ...items) => items.some(Boolean) && [h("h3", title), h("div.tiles", items)];
  const live = !state.playback;
  const [family, owner] = [may("family"), may("owner")];
  const atHome = owner && state.table === null;
  const begun = state.turns.length > 0;
  dialog.show(
    group(
      t("page.menu.game"),
      ...adultTools(state).map(({ label, symbol, action, key }) => item(label, symbol, action, key)),
      begun && !state.ending && item(t("page.menu.finish"), "flag", () => send("finish")),
      !state.ending && state.can_play_on && item(t("page.menu.play_on"), "play", () => send("play_on")),
      live && item(t("page.menu.new_game"), "again", newGame),
      live && family && item(t("page.menu.next_group"), "people", openNextGroup),
      live && owner && state.saving && item(t("page.menu.unfinished"), "clock", openUnfinished),
      family && state.clips && item(t("page.menu.wrong_call"), "warning", reportWrongCall),
    ),
    group(
      t("page.menu.learning"),
      begun && state.game.multiplies && item(t("page.menu.facts"), "think", openFacts),
      live && family && item(t("page_practice.levels.title"), "star", openLevels),
      owner && item(t("page.menu.reports"), "report", openReports),
      owner && item(t("page_games_file.title"), "list", openGamesFile),
      family && item(t("page.menu.print"), "print", openPrinting),
    ),
    group(
      t("page.menu.table"),
      item(t("page_practice.comfort.title"), "speech", openComfort),
      live && item(t("page.menu.camera"), "camera", openCameraCheck),
      canListen() && item(t("page_hearing.check.title"), "microphone", openMicrophoneCheck),
      has("lessons") && live && family && item(t("page.menu.lesson"), "cards", openLesson),
      has("sharing") && atHome && item(t("page.menu.share"), "tablet", openSharing),
      has("class") && atHome && live && state.saving && item(t("page.menu.class"), "people", openRunClass),
      has("program") && atHome && item(t("page.menu.quit"), "power", quit),
      ...extras.map(({ label, symbol, offered, action }) => offered() && item(label, symbol, action)),
    ),
  );
}
