"""Still pictures for the page's dialogs."""

import base64

import cv2
import numpy as np
import segno

from referee.errors import RefereeError
from referee.io.frame import Frame
from referee.messages.phrase import Phrase
from referee.runtime.table import Table


def data_url(image: np.ndarray, longest_side: int = 1280) -> str:
    scale = longest_side / max(image.shape[:2])
    if scale < 1:
        image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return "data:image/jpeg;base64," + base64.b64encode(Frame(0, image).jpeg).decode()


def invitation(url: str) -> dict[str, str]:
    return {"url": url, "qr": segno.make(url).svg_data_uri(scale=8, light="#fff")}


def newest_picture(table: Table) -> np.ndarray:
    view = table.view
    if view is None:
        raise RefereeError(Phrase("placement.camera.no_picture"))
    return view.frame.image
