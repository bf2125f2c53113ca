"""Makes the events. The scorer adds the time and the game's number."""

from referee.messages.actions import Answer, Caught, Unknown, kind_of
from referee.messages.events import AnswerEvent, CorrectionEvent, EndEvent, QuestionEvent, TurnEvent
from referee.messages.phrase import Phrase, written_sum
from referee.score.history import History, PlayedTurn
from referee.score.narration import describe_ending, describe_turn, score_line, turn_line


def turn_event(history: History, turn: PlayedTurn) -> TurnEvent:
    told, scores = describe_turn(history, turn), history.rules.scores(turn.step.after)
    message = Phrase("play.with_score", words=turn_line(told), score=score_line(history, scores))
    return TurnEvent(
        turn.number,
        told.hands,
        told.factors,
        told.products,
        told.winner,
        told.takes,
        told.outcome,
        scores,
        message=message,
    )


def question_event(history: History, turn: PlayedTurn) -> QuestionEvent:
    told = describe_turn(history, turn)
    message = Phrase("play.turn.short", turn=turn.number, words=told.sums)
    return QuestionEvent(turn.number, told.hands, told.factors, message=message)


def answer_event(history: History, turn: PlayedTurn, action: Answer | Unknown | Caught) -> AnswerEvent:
    seat = action.slipped if isinstance(action, Caught) else action.seat
    factors, product = turn.step.factors[seat], turn.step.products[seat]
    how, given, right, seconds = kind_of(action), None, False, None
    if isinstance(action, Answer):
        given, right, seconds = action.given, action.is_right(product), action.seconds
        how = "aloud" if given is None else "typed"
    key, written = (
        f"play.answer.{how}_{'right' if right else 'wrong'}",
        written_sum(factors, history.rules.operator),
    )
    message = Phrase(key, name=history.name(seat), sum=written, given=given)
    return AnswerEvent(turn.number, seat, list(factors), product, given, right, how, seconds, message=message)


def correction_event(history: History, what: str, turn: PlayedTurn | None = None) -> CorrectionEvent:
    revisions = {"undo": history.redoable, "redo": history.undoable}.get(what)
    words = Phrase(f"play.correction.{what}", edit=revisions[-1].label if revisions else None)
    if turn:
        words = Phrase("play.correction.turn", turn=turn_line(describe_turn(history, turn)))
    message = Phrase("play.with_score", words=words, score=score_line(history, history.scores))
    return CorrectionEvent(what, history.scores, message=message)


def end_event(history: History) -> EndEvent:
    ending, scores = history.ending, history.scores
    if ending:
        return EndEvent(scores, list(ending.winners), True, message=describe_ending(history, ending).message)
    message = Phrase(
        "play.ending.so_far" if history.turns else "play.ending.no_turns", score=score_line(history, scores)
    )
    return EndEvent(scores, list(history.rules.leaders(history.shown_position)), False, message=message)
