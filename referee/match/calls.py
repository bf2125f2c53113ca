"""A turn and an ending, in words and as plain data. Nothing here gives away a call that is held back."""

from referee.game import Ending
from referee.game.wording import cards, listed, rank_name, spoken_sum, written_sum
from referee.match.history import History, PlayedTurn
from referee.match.settings import Json


def describe_turn(history: History, turn: PlayedTurn) -> Json:
    number, entry, step = turn
    revealed = not (number == len(history.turns) and history.yet_to_answer)
    call = _call(history, turn) if revealed else "Work it out!"
    return {
        "id": entry.id,
        "number": number,
        "by": entry.by,
        "corrected": entry.corrected,
        "missed": not entry.hands,
        "due": list(entry.hands or history.due_in(number)),
        "revealed": revealed,
        "hands": {seat: list(hand) for seat, hand in entry.hands.items()},
        "factors": {seat: list(factors) for seat, factors in step.factors.items()},
        "products": dict(step.products) if revealed else {},
        "winner": step.outcome.winner if revealed else None,
        "takes": step.outcome.takes if revealed else 0,
        "outcome": ("caught" if entry.slipped else step.outcome.verdict) if revealed else None,
        "caught": {"slipped": entry.slipped, "catcher": entry.given_to} if entry.slipped else None,
        "unknown": list(dict.fromkeys(entry.unknown)),
        "answers": [
            {
                "seat": answer.seat,
                "given": answer.given,
                "right": answer.is_right(step.products[answer.seat]),
                "seconds": answer.seconds,
            }
            for answer in entry.answers
        ],
        "sums": _written_hands(history, turn, revealed),
        "call": call,
        "speech": " ".join([*_spoken_hands(history, turn, revealed), call]),
    }


def _written_hands(history: History, turn: PlayedTurn, revealed: bool) -> str:
    sums = []
    for seat, hand in turn.entry.hands.items():
        if not history.rules.multiplies:
            sums.append(f"{history.name(seat)} {' '.join(map(rank_name, hand))}")
            continue
        written = f"{written_sum(turn.step.factors[seat])} = {turn.step.products[seat] if revealed else '?'}"
        if history.rules.needs_answer:  # there is one sum on the table
            return written
        sums.append(f"{history.name(seat)} {written}")
    return ", ".join(sums)


def _spoken_hands(history: History, turn: PlayedTurn, revealed: bool) -> list[str]:
    rules, said = history.rules, []
    for seat, hand in turn.entry.hands.items():
        words = spoken_sum(turn.step.factors[seat]) if rules.multiplies else listed([*map(rank_name, hand)])
        if revealed and rules.multiplies:
            words += f" is {turn.step.products[seat]}"
        if rules.needs_answer:  # there is one sum on the table
            return [f"{words}."]
        said.append(f"{history.name(seat)}, {words}.")
    return said


def _call(history: History, turn: PlayedTurn) -> str:
    entry, (verdict, winner, takes) = turn.entry, turn.step.outcome
    if winner:
        name, taken = history.name(winner), cards(takes)
        if entry.slipped:
            return f"{name} caught {history.name(entry.slipped)}'s slip, and takes {taken}."
        if verdict == "forfeit":
            return f"A tie, but only {name} has cards for a war, and takes {taken}."
        return "On the right pile." if history.rules.repeats_mistakes else f"{name} takes {taken}."
    if not entry.hands:
        return "This turn was missed."
    if verdict == "war":
        return _war_cry(history, turn)
    if verdict == "returned":
        tie = "A tie, and no cards left for a war." if history.rules.has_wars else "A tie."
        return f"{tie} Take your own cards back."
    if not (entry.answers or entry.unknown) and history.rules.needs_answer:
        return "No answer was given."
    return "On the wrong pile, to try again." if verdict == "wrong" else "Nobody takes these cards."


def _war_cry(history: History, turn: PlayedTurn) -> str:
    position = turn.step.after
    cry = "War!" if position.war_depth == 1 else "War again!"
    if len(position.at_war) < len(history.seats):
        cry += f" {listed([history.name(seat) for seat in position.at_war])} turn again."
    if down := history.rules.face_down(position):
        cry += f" Lay {cards(down)} face down, then one face up."
    return cry


def describe_ending(history: History, ending: Ending) -> Json:
    return {
        "winners": list(ending.winners),
        "draw": len(ending.winners) > 1,
        "reason": ending.reason,
        "message": {"time": "Time is up. ", "wars": "That was the last war. "}.get(ending.reason, "")
        + _result(history, ending),
    }


def _result(history: History, ending: Ending) -> str:
    scores = history.scores
    best, names = max(scores.values()), listed([history.name(seat) for seat in ending.winners])
    if history.rules.repeats_mistakes:
        praise = f"Well done, {names}!" if history.names else "Well done!"
        return f"{praise} {cards(best)} on the right pile." if best else "The game is over."
    if ending.reason == "stalemate":
        return f"Nobody has the cards to finish the war. It's a draw: {names} share the win!"
    if not best:
        return "The game is over, and no cards were won."
    if len(ending.winners) > 1:
        return f"It's a draw! {names} share the win, with {cards(best)} each."
    if len(scores) == 2:
        return f"{names} wins, {best} to {min(scores.values())}!"
    return f"{names} wins, with {cards(best)}!"


def score_line(history: History, scores: dict[str, int]) -> str:
    return ", ".join(f"{history.name(seat)} {score}" for seat, score in scores.items())


def where_it_stands(history: History) -> str:
    return f"after turn {len(history.turns)} ({score_line(history, history.scores)})"
