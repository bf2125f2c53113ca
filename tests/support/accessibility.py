"""Nothing serious from axe-core, and nothing spilling."""

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Page

from tests.support.browser import LAPTOP, PHONE

SERIOUS = """async () => {
  const part = document.querySelector("dialog:last-of-type") ?? document;
  const { violations } = await axe.run(part, { resultTypes: ["violations"] });
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""
SPILLING = """() => [document.documentElement, ...document.querySelectorAll("dialog, .inside")]
  .filter((box) => box.scrollWidth > box.clientWidth + 1
    || (box.matches(".inside") && box.scrollHeight > box.clientHeight + 4))
  .map((box) => `${innerWidth}: ${box.tagName} ${box.textContent.slice(0, 60)}`)"""


def check(page: Page) -> None:
    """Looks for spilling at both sizes. axe-core is slow, so the sizes take turns with it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    assert page.evaluate(SPILLING) == []
    assert page.evaluate(SERIOUS) == []
    page.set_viewport_size(PHONE if page.viewport_size == LAPTOP else LAPTOP)
    assert page.evaluate(SPILLING) == []
