"""A film as the page would send it: the page's own code, in Chromium, on the film's clock."""

import base64
from collections.abc import Iterable
from typing import NamedTuple

from referee.io.frame import Frame
from referee.io.pacing import LOOKS_PER_SECOND
from tests.support.browser import chromium, new_match, serving

_PREPARE = """async () => {
  const { Tiler } = await import("/static/js/camera/tiles.js");
  const tiler = new Tiler();
  window.send = async (jpeg, t) => {
    performance.now = () => t * 1000;
    const picture = await createImageBitmap(new Blob([Uint8Array.fromBase64(jpeg)]));
    Object.assign(picture, { videoWidth: picture.width, videoHeight: picture.height });
    const made = tiler.next(picture);
    picture.close();
    return [made.about, made.body.toBase64()];
  };
}"""


class Sent(NamedTuple):
    t: float
    about: dict
    jpeg: bytes


def as_a_browser_sends(frames: Iterable[Frame]) -> list[Sent]:
    sent, due = [], 0.0
    with chromium() as browser, serving(new_match(), port=0) as server:
        page = browser.new_page()
        page.goto(f"{server.url}catalogue.js")
        page.evaluate(_PREPARE)
        for frame in frames:
            if frame.t >= due - 0.02:
                arguments = [base64.b64encode(frame.jpeg).decode(), frame.t]
                about, jpeg = page.evaluate("([jpeg, t]) => send(jpeg, t)", arguments)
                sent.append(Sent(frame.t, about | {"sender": "film"}, base64.b64decode(jpeg)))
                due = frame.t + (2 if about.get("still") else 1) / LOOKS_PER_SECOND
    return sent
