// Learn my deck: name it, lay out a set, confirm what was understood, and learn.

import { confirm } from "../core/confirm.js";
import { button, checkbox, labelled, row, select, textBox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, range } from "../core/dom.js";
import { livePicture } from "../core/pictures.js";
import { request, state } from "../core/state.js";
import { t } from "../core/text.js";
import { toast } from "../core/toast.js";
import { form } from "./group.js";

const KINDS = ["standard", "printed"].map((kind) => [kind, t(`page_dialogs.lesson.kinds.${kind}`)]);
const MOST = { standard: 13, printed: 12 };
const PICTURES = { 11: "J", 12: "Q", 13: "K" };

// The referee keeps the lesson, so that closing this, a reload or another screen carries on with it.
export async function openLesson() {
  const dialog = openDialog(t("page_dialogs.lesson.title"), { anyGame: true });
  const picture = livePicture();
  const kind = state.settings.deck === "printed" ? "printed" : "standard";
  const deck = { name: "", kind, up_to: MOST[kind], jokers: false };
  let lesson = null;

  dialog.holdGame();
  dialog.onClose(picture.stop);
  dialog.onClose(() => lesson?.sets && toast(t("page_dialogs.lesson.kept")));

  const busy = (words) =>
    dialog.show(h("p", { role: "status" }, words), h("progress", { "aria-label": words }));

  async function step(path, body) {
    ({ lesson } = (await request(path, body)) ?? (await request("/lesson/progress")) ?? { lesson });
    lesson ? layOut() : describe();
  }

  function describe() {
    const setKind = (kind) => {
      Object.assign(deck, { kind, up_to: MOST[kind], jokers: false });
      describe();
    };
    const rank = (number) => (deck.kind === "standard" && PICTURES[number]) || "number";
    const highest = range(MOST[deck.kind] - 1, 2)
      .reverse()
      .map((number) => [number, t(`common.rank.${rank(number)}`, { rank: number })]);
    dialog.show(
      h("p", t("page_dialogs.lesson.about")),
      form(
        () => step("/lesson/start", deck),
        labelled(
          t("page_dialogs.lesson.name"),
          textBox(deck.name, (name) => (deck.name = name), { required: true, "data-id": "name" }),
        ),
        h(
          "div.fields",
          labelled(t("page_dialogs.lesson.kind"), select(KINDS, deck.kind, setKind, { "data-id": "kind" })),
          labelled(
            t("page_dialogs.lesson.highest"),
            select(highest, deck.up_to, (number) => (deck.up_to = number)),
          ),
        ),
        deck.kind === "standard" &&
          checkbox(t("page_dialogs.lesson.jokers"), deck.jokers, (on) => (deck.jokers = on)),
        row(button(t("page_dialogs.lesson.start"), null, { type: "submit", kind: "primary" })),
      ),
    );
  }

  function layOut() {
    const file = h("input", {
      type: "file",
      accept: "image/*,.heic",
      hidden: true,
      onchange: () => look("/lesson/photo", file.files[0]),
    });
    const { name, prompt, sets, replaces } = lesson;
    dialog.show(
      sets > 0 && h("p.advice.good", t("page_dialogs.lesson.taken", { name, count: sets })),
      replaces && h("p.advice", t("page_dialogs.lesson.replaces", { name })),
      h("p", prompt),
      h("div.picture-room", picture.element),
      row(
        sets > 0 && button(t("page_dialogs.lesson.learn"), learn, { kind: "primary", symbol: "tick" }),
        button(t("page_dialogs.lesson.look"), () => look("/lesson/look"), {
          kind: sets === 0 && "primary",
          symbol: "camera",
        }),
        button(t("page_dialogs.lesson.photo"), () => file.click()),
        button(t("page_dialogs.lesson.restart"), discard),
        file,
      ),
    );
  }

  async function discard() {
    const { sets } = lesson;
    const title = t("page_dialogs.lesson.discard_title", { count: sets });
    if (!sets || (await confirm({ title, yes: t("page_dialogs.lesson.discard") })))
      step("/lesson/discard", { sets });
  }

  async function look(path, photo) {
    busy(t("page_dialogs.lesson.looking"));
    review(await request(path, photo));
  }

  function review(layout) {
    if (!layout) return step("/lesson/progress");
    const { id, problem, warning, picture } = layout;
    let sent = false; // a double tap acts once
    const once = (action) => (event) => sent || ((sent = true) && action(event));
    const tap = async ({ offsetX, offsetY, target }) => {
      const [x, y] = [offsetX / target.clientWidth, offsetY / target.clientHeight];
      review(await request("/lesson/tap", { id, x, y }));
    };
    const accept = () => step("/lesson/accept", { id });
    // The picture comes first, so that it stays under the finger as the words change.
    dialog.show(
      h("img.still", { src: picture, alt: t("page_dialogs.lesson.picture"), onclick: once(tap) }),
      h("p.advice", { role: "status" }, problem ?? t("page_dialogs.lesson.check")),
      warning && h("p.advice", warning),
      h(problem ? "p" : "p.note", t("page_dialogs.lesson.tap")),
      row(
        !problem && button(t("page_dialogs.lesson.accept"), once(accept), { kind: "primary", symbol: "tick" }),
        button(t("page_dialogs.lesson.retry"), layOut, { symbol: "again" }),
      ),
    );
  }

  async function learn() {
    const title = t("page_dialogs.lesson.replace_title", { name: lesson.name });
    if (lesson.replaces && !(await confirm({ title, yes: t("page_dialogs.lesson.replace") }))) return;
    busy(t("page_dialogs.lesson.learning"));
    const result = await request("/lesson/finish");
    if (!result) return step("/lesson/progress");
    lesson = null;
    dialog.show(
      h("p.advice", { role: "status" }, result.message),
      row(button(t("page_dialogs.lesson.play"), () => play(result), { kind: "primary", symbol: "play" })),
    );
  }

  async function play({ settings, same_cards }) {
    const question = {
      title: t("page_dialogs.lesson.new_game_title"),
      message: t("page_dialogs.lesson.new_game_note"),
      yes: t("page_dialogs.lesson.new_game"),
    };
    if (same_cards || !state.turns.length || state.ending || (await confirm(question)))
      dialog.finish("settings", { settings });
  }

  await step("/lesson/progress");
  dialog.focus("input[type=text]");
}
