"""Real touches in Chromium, with the page's clock stopped so that a test decides what is quick."""

from playwright.sync_api import Locator, Page, expect

Point = dict[str, float]

PHONES = [(390, 720), (375, 553), (740, 330)]
OUT_OF_REACH = """(selector) => [...document.querySelectorAll(selector)].filter((control) => {
  const { left, right, top, bottom } = control.getBoundingClientRect();
  const corners = [[left + 8, top + 8], [right - 8, bottom - 8]];
  return !corners.every(([x, y]) => control.contains(document.elementFromPoint(x, y)));
}).map((control) => control.textContent)"""


def middle(control: Locator) -> Point:
    expect(control).to_be_visible()
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def stop_clock(page: Page) -> None:
    page.clock.install(time=0)
    page.clock.pause_at(3600)


def commands_sent(page: Page) -> list[dict]:
    """A list that grows with each command that the page sends."""
    sent = []
    page.on(
        "request", lambda request: request.url.endswith("/command") and sent.append(request.post_data_json)
    )
    return sent


class Finger:
    def __init__(self, page: Page, width: int, height: int) -> None:
        self._page, self._browser = page, page.context.new_cdp_session(page)
        page.set_viewport_size({"width": width, "height": height})
        self._browser.send("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 5})
        stop_clock(page)

    def down(self, point: Point) -> None:
        self._browser.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})

    def up(self) -> None:
        self._browser.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def tap(self, point: Point) -> None:
        self.down(point)
        self.up()

    def pause(self) -> None:
        """Long enough to see what is on the screen."""
        self._page.clock.run_for(600)

    def press(self, control: Locator) -> Point:
        """Looks, and then taps."""
        expect(control).to_be_visible()
        self.pause()
        self.tap(point := middle(control))
        return point
