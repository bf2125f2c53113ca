"""The cards' outlines, the call and the score, drawn on a recording's frames."""

import numpy as np

from referee.io.drawing import Annotation, Style, annotate
from referee.match.match import Match
from referee.match.settings import Json

_STYLES: dict[str, Style] = {"new": "sure", "unsure": "unsure", "problem": "problem", "spent": "spent"}


def draw_match(match: Match, image: np.ndarray) -> np.ndarray:
    view = match.view()
    cards = view.cards if view else []
    marks = [Annotation(card["outline"], card["rank"] or "?", _STYLES[card["state"]]) for card in cards]
    return annotate(image, marks, _caption(match.state()))


def _caption(state: Json) -> list[str]:
    if state["status"]["needs_person"] or not state["turns"]:
        return [state["status"]["message"]]
    turn, ending = state["turns"][-1], state["ending"]
    score = ", ".join(f"{player['name']} {player['score']}" for player in state["players"])
    standing = ending["message"] if ending else f"({score})"
    return [f"Turn {turn['number']}: {turn['sums']}", f"{turn['call']} {standing}"]
