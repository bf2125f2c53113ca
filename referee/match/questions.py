"""Waiting for the children: whose answer is due, who buzzed, and what they are told."""

from dataclasses import dataclass

from referee.errors import UsageError
from referee.game.wording import spoken_sum
from referee.match.history import PlayedTurn
from referee.match.scorer import Scorer
from referee.match.settings import Json


@dataclass
class _Attempt:
    """What happens between a question and its answer. It is not history, so undo wipes it."""

    key: object  # changes when there is a new question, or a new go at it
    turn: PlayedTurn
    buzzed: str | None = None
    seconds: float | None = None  # until the buzz, or until the product was shown
    product_shown: bool = False


class Questions:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer = scorer
        self._latest: _Attempt | None = None

    def buzz(self, seat: str) -> None:
        attempt = self._attempt()
        if not self._scorer.history.rules.race:
            raise UsageError("This game has no buzzers.")
        attempt.buzzed = self._answerer(seat)
        self._stop_the_watch(attempt)

    def answer(self, value: object, seat: str | None) -> None:
        attempt = self._attempt()
        if attempt.turn.entry.asks == "think":
            raise UsageError("Say your answers aloud, then reveal them. To type them, use --answers type.")
        if attempt.product_shown:
            raise UsageError("The product is showing: say whether the answer was right or wrong.")
        self._record(attempt, seat, {"given": value})

    def judge(self, right: object, seat: str | None) -> None:
        attempt = self._attempt()
        if not self._scorer.history.rules.needs_answer:
            raise UsageError("In this game the cards decide. A wrong answer can be caught instead.")
        self._record(attempt, seat, {"right": right})
        if attempt.product_shown and self._scorer.history.yet_to_answer:
            self._attempt().product_shown = True

    def reveal(self) -> None:
        attempt = self._attempt()
        if self._scorer.history.rules.needs_answer:
            attempt.product_shown = True
            self._stop_the_watch(attempt)
        else:
            self._scorer.reveal()

    def question(self) -> Json | None:
        history = self._scorer.history
        if not history.yet_to_answer:
            return None
        attempt, seat = self._attempt(), self._due()
        _, entry, step = attempt.turn
        whose = history.yet_to_answer[0] if history.rules.race else seat
        return {
            "turn": entry.id,
            "mode": "aloud" if attempt.product_shown else entry.asks,
            "seat": seat,
            "factors": list(step.factors[whose]) if whose else None,
            "tries_left": history.tries_left(whose) if whose else 0,
            "can_buzz": list(history.yet_to_answer) if history.rules.race and not seat else [],
            "product": step.products[whose] if whose and attempt.product_shown else None,
            "think": self._scorer.settings.think if entry.asks == "think" else None,
            "message": self._prompt(attempt, seat, whose)
            if whose
            else "Work them out, then reveal the call.",
        }

    def _prompt(self, attempt: _Attempt, seat: str | None, whose: str) -> str:
        history, step = self._scorer.history, attempt.turn.step
        fact = spoken_sum(step.factors[whose])
        if attempt.product_shown:
            ask = f"Was {history.name(seat)} right?" if seat else "Who had it first?"
            return f"{fact} is {step.products[whose]}. {ask}"
        if seat is None:
            return f"What is {fact}? Buzz when you know."
        alone = len(history.seats) == 1 and not history.names
        return f"What is {fact}?" if alone else f"{history.name(seat)}, what is {fact}?"

    def feedback(self) -> Json | None:
        history = self._scorer.history
        if not (history.turns and history.turns[-1].entry.answers):
            return None
        _, entry, step = history.turns[-1]
        answer = entry.answers[-1]
        right, name = answer.is_right(step.products[answer.seat]), history.names.get(answer.seat)
        words = "Right" if right else "Not quite" if answer.given is None else f"Not {answer.given}"
        message = words + (f", {name}" if name else "") + ("!" if right else ".")
        return {
            "count": len(entry.answers),
            "turn": entry.id,
            "seat": answer.seat,
            "given": answer.given,
            "right": right,
            "message": message + (" Try once more." if answer.seat in history.yet_to_answer else ""),
        }

    def _attempt(self) -> _Attempt:
        history = self._scorer.history
        if not history.yet_to_answer:
            raise UsageError("No answer is being waited for.")
        turn = history.turns[-1]
        key = history.id, turn.entry.id, turn.entry.answers, turn.entry.unknown
        if self._latest is None or self._latest.key != key:
            self._latest = _Attempt(key, turn)
        self._latest.turn = turn
        return self._latest

    def _due(self) -> str | None:
        """None while anybody may answer."""
        history, attempt = self._scorer.history, self._attempt()
        waiting = history.yet_to_answer
        if attempt.turn.entry.asks == "think":
            return None
        return attempt.buzzed if history.rules.race and len(waiting) > 1 else waiting[0]

    def _answerer(self, seat: str | None) -> str:
        history, due = self._scorer.history, self._due()
        if due and seat not in (None, due):
            raise UsageError(f"It is {history.name(due)}'s go.")
        if due is None and seat not in history.yet_to_answer:
            raise UsageError("Buzz first, so that the referee knows whose answer it is.")
        return due or str(seat)

    def _waited(self) -> float:
        return round(max(0.0, self._scorer.now - self._scorer.prompted_at), 2)

    def _stop_the_watch(self, attempt: _Attempt) -> None:
        if attempt.seconds is None:
            attempt.seconds = self._waited()

    def _record(self, attempt: _Attempt, seat: str | None, answer: Json) -> None:
        seconds = self._waited() if attempt.seconds is None else attempt.seconds
        action = {"action": "answer", "turn": attempt.turn.entry.id, "seat": self._answerer(seat)}
        self._scorer.record(action | answer | {"seconds": seconds})
        self._latest = None
