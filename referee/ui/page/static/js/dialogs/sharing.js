// "Use a phone": starts sharing, and shows the way in.

import { checkbox } from "../core/controls.js";
import { openDialog } from "../core/dialog.js";
import { h, redraw } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { request } from "../core/state.js";
import { t } from "../core/text.js";
import { nobodyCame, PATIENCE_MS, POLL_MS, theWarning } from "./joining.js";

/** @typedef {{ ways: { url: string, qr: string }[], plain: string | null, came: boolean, trusted: boolean }} Sharing */

export async function openSharing() {
  /** @type {Sharing | null} */
  const first = await request("/share");
  if (!first) return;
  const dialog = openDialog(t("page.menu.share"), { wide: true, anyGame: true });
  const [body, opened] = [h("div.columns"), Date.now()];
  let [sharing, address] = [first, 0];

  /** @param {{ trusted?: boolean }} [changes] */
  async function ask(changes) {
    sharing = (await request("/share", changes, { quiet: true })) ?? sharing;
    draw();
  }

  function otherAddress() {
    address++;
    draw();
  }

  function draw() {
    const { ways, plain, came, trusted } = sharing;
    const { url, qr } = ways[address % ways.length];
    const late = !came && Date.now() - opened > PATIENCE_MS;
    redraw(body, [url, came, trusted, late], () => [
      h(
        "div",
        h("p", t("page_camera.share.scan")),
        h("img.qr", { src: qr, alt: t("page_camera.share.code") }),
        h("code.block", url),
        plain && [h("p.note", t("page_camera.share.plain")), h("code.block", plain)],
      ),
      h(
        "div",
        came && h("p.advice.good", icon("tick"), t("page_camera.share.came")),
        late && nobodyCame(ways.length > 1 ? otherAddress : null),
        theWarning(),
        checkbox(t("page_camera.share.trust"), trusted, (/** @type {boolean} */ on) => ask({ trusted: on })),
      ),
    ]);
  }
  const polling = setInterval(() => ask(), POLL_MS);
  dialog.onClose(() => clearInterval(polling));
  dialog.show(body);
  draw();
}
