import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";

const FITS_ONE_LINE = 36;

/** A banner's words. A long headline is set smaller, so that the players' panels keep their room. */
export function words(headline, detail) {
  return h(
    "div.words",
    h("p.headline", { class: headline.length > FITS_ONE_LINE && "long" }, headline),
    detail && h("p.detail", detail),
  );
}

export function verdict(feedback) {
  return (
    feedback &&
    h(
      "span.verdict",
      { class: feedback.right && "right" },
      icon(feedback.right ? "tick" : "cross"),
      feedback.message,
    )
  );
}
