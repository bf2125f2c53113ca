"""A PDF as its reader would meet it."""

import numpy as np
import pypdfium2


def page_pictures(pdf: bytes, dpi: float = 72) -> list[np.ndarray]:
    """Each page as a BGR picture."""
    return [page.render(scale=dpi / 72).to_numpy()[..., :3].copy() for page in pypdfium2.PdfDocument(pdf)]


def page_texts(pdf: bytes) -> list[str]:
    """Each page's words, on one line."""
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def ink_margins(picture: np.ndarray, dpi: float = 72) -> tuple[float, float, float, float]:
    """The blank paper at the left, top, right and bottom, in millimetres."""
    rows, columns = np.nonzero(picture.min(axis=2) < 250)
    height, width = picture.shape[:2]
    left, top, right, bottom = (
        pixels * 25.4 / dpi
        for pixels in (columns.min(), rows.min(), width - 1 - columns.max(), height - 1 - rows.max())
    )
    return left, top, right, bottom
