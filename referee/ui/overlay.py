"""The cards' outlines, the call and the score, drawn on a recording's frames."""

import numpy as np

from referee.io.drawing import Annotation, Style, annotate
from referee.messages.phrase import Phrase, sentences
from referee.messages.state import State
from referee.runtime.table import Table
from referee.score.events import describe_belief
from referee.score.narration import shown_score
from referee.ui.language import words

_STYLES: dict[str, Style] = {"new": "sure", "unsure": "unsure", "problem": "problem", "spent": "spent"}


def draw_table(table: Table, image: np.ndarray, explain: bool = False) -> np.ndarray:
    """To `explain` is to add what the referee believes of each card, and what it is waiting for."""
    why = table.ask(lambda match: match.calling.why) if explain else None
    beliefs = {card.id: words().say(describe_belief(card)) for card in why.cards} if why else {}
    marks = [
        Annotation(card.outline, beliefs.get(card.id, card.rank or "?"), _STYLES[card.state])
        for card in (table.view.cards if table.view else [])
    ]
    waiting = [Phrase("play.why.waiting", reason=why.waiting)] if why and why.waiting else []
    return annotate(image, marks, [words().say(line) for line in [*waiting, *_caption(table.state)]])


def _caption(state: State) -> list[Phrase]:
    if state.status.needs_person or not state.turns:
        return [state.status.message]
    turn = state.turns[-1]
    call = Phrase("play.with_score", words=turn.call, score=shown_score(state))
    return [
        Phrase("play.turn.short", turn=turn.number, words=turn.sums),
        sentences(turn.call, state.ending.message) if state.ending else call,
    ]
