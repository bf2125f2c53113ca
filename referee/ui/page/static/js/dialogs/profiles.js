// Choosing, saving, renaming and deleting profiles. None is written over without a question.

import { choose, confirm } from "../core/confirm.js";
import { button, labelled, row, select } from "../core/controls.js";
import { request, send, state } from "../core/state.js";
import { t } from "../core/text.js";
import { askNames } from "./naming.js";

/** @typedef {{ names: string[], own: string | null }} Shelf `own` is the one in use, unless it is a preset */

/** Gives the function that saves changes. It asks once before it changes a profile that it did not make. */
export function profileSaver() {
  /** @type {string | null} */
  let agreed = null;

  /**
   * @param {Shelf} shelf
   * @param {object} profile
   * @returns {Promise<Shelf | null>} null if nothing was saved
   */
  return async function save({ own }, profile) {
    const target = own && own !== agreed ? await askWhere(own) : { name: own };
    const saved = target && (await request("/camera/save", { ...target, profile }));
    agreed = saved?.own ?? agreed;
    return saved;
  };
}

/**
 * With no name, the referee makes a new profile.
 * @param {string} name
 * @returns {Promise<{ name: string | null } | null>}
 */
function askWhere(name) {
  /** @type {{ label: string, value: { name: string | null }, primary?: boolean }[]} */
  const answers = [
    { label: t("page_dialogs.profile.keep_it"), value: { name: null } },
    { label: t("page_dialogs.profile.change_it"), value: { name }, primary: true },
  ];
  return choose(t("page_dialogs.profile.change", { name }), undefined, answers);
}

/**
 * @param {Shelf} shelf
 * @param {() => unknown} onChanged
 */
export function profileChooser({ names, own }, onChanged) {
  const choices = [[null, t("page_dialogs.profile.automatic")], ...names.map((name) => [name, name])];
  /** @param {string | null} name */
  const use = (name) => send("profile", { name }).then(onChanged);
  const chooser = select(choices, own ?? state.profile, use, { "data-id": "profile" });
  return row(
    labelled(t("page_dialogs.profile.in_use"), chooser),
    own && button(t("page_dialogs.profile.rename"), () => rename(own, onChanged)),
    own && button(t("page_dialogs.profile.delete"), () => remove(own).then(onChanged)),
  );
}

/**
 * @param {string} name
 * @param {() => unknown} onChanged
 */
function rename(name, onChanged) {
  /** @param {string[]} typed */
  async function save([to]) {
    let answer = await request("/camera/rename", { name, to });
    if (answer?.taken) {
      const agreed = await confirm({
        title: t("page_dialogs.profile.taken", { name: to }),
        message: t("page_dialogs.profile.taken_note"),
        yes: t("page_dialogs.profile.replace"),
      });
      answer = agreed && (await request("/camera/rename", { name, to, replace: true }));
    }
    await onChanged();
    return answer;
  }
  const box = { label: t("page_dialogs.profile.new_name"), name };
  askNames(t("page_dialogs.profile.rename_title", { name }), [box], save);
}

/** @param {string} name */
async function remove(name) {
  const agreed = await confirm({
    title: t("page_dialogs.profile.delete_title", { name }),
    message: t("page_dialogs.profile.delete_note"),
    yes: t("page_dialogs.profile.delete_it"),
  });
  if (agreed) await request("/camera/delete", { name });
}
