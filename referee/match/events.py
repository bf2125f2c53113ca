"""What happened, for programs to read. Each event also has a `message`: the same in one line for people."""

from referee.game.wording import written_sum
from referee.match.calls import describe_ending, describe_turn, score_line
from referee.match.history import History, PlayedTurn
from referee.match.settings import Json


def turn_event(history: History, turn: PlayedTurn) -> Json:
    told = describe_turn(history, turn)
    scores = history.rules.scores(turn.step.after)
    return {
        "event": "turn",
        "turn": turn.number,
        **{key: told[key] for key in ("hands", "factors", "products", "winner", "takes", "outcome")},
        "scores": scores,
        "message": f"{_turn_line(history, turn)} ({score_line(history, scores)})",
    }


def question_event(history: History, turn: PlayedTurn) -> Json:
    told = describe_turn(history, turn)
    return {
        "event": "question",
        "turn": turn.number,
        "hands": told["hands"],
        "factors": told["factors"],
        "message": f"Turn {turn.number}: {told['sums']}",
    }


def answer_event(history: History, turn: PlayedTurn, action: Json) -> Json:
    """For a typed or spoken answer, a "didn't know it" or a caught slip."""
    kind = action["action"]
    seat = action["slipped" if kind == "caught" else "seat"]
    given, product = action.get("given"), turn.step.products[seat]
    right = kind == "answer" and turn.entry.answers[-1].is_right(product)
    how = kind if kind != "answer" else "aloud" if given is None else "typed"
    verdict = "right" if right else "wrong"
    said = {
        "typed": f"{given} is {verdict}",
        "aloud": verdict,
        "unknown": "didn't know it",
        "caught": "a slip was caught",
    }
    return {
        "event": "answer",
        "turn": turn.number,
        "seat": seat,
        "factors": list(turn.step.factors[seat]),
        "product": product,
        "given": given,
        "right": right,
        "how": how,
        "seconds": action.get("seconds"),
        "message": f"{history.name(seat)}, {written_sum(turn.step.factors[seat])}: {said[how]}.",
    }


def correction_event(history: History, action: Json, turn: PlayedTurn | None) -> Json:
    kind = action["action"]
    if turn:
        what = f"Corrected. {_turn_line(history, turn)}"
    elif kind == "undo":
        what = f"Took back {history.redoable[-1].label}."
    elif kind == "redo":
        what = f"Put back {history.undoable[-1].label}."
    else:
        what = "Removed the turn." if kind == "remove" else "Playing on."
    scores = history.scores
    message = f"{what} ({score_line(history, scores)})"
    return {"event": "correction", "what": kind, "scores": scores, "message": message}


def problem_event(kind: str, seat: str | None, message: str) -> Json:
    return {"event": "problem", "kind": kind, "seat": seat, "message": message}


def end_event(history: History) -> Json:
    ending, scores = history.ending, history.scores
    if ending:
        message = describe_ending(history, ending)["message"]
    elif history.turns:
        message = f"Score so far: {score_line(history, scores)}."
    else:
        message = "No turn was played."
    return {
        "event": "end",
        "scores": scores,
        "winners": list(ending.winners if ending else history.rules.leaders(history.shown_position)),
        "finished": ending is not None,
        "message": message,
    }


def _turn_line(history: History, turn: PlayedTurn) -> str:
    told = describe_turn(history, turn)
    sums = told["sums"]
    return f"Turn {turn.number}: {sums + '. ' if sums else ''}{told['call']}"
