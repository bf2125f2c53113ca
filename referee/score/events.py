"""Makes the events. The scorer adds the time and the game's number."""

from referee.messages import events
from referee.messages.actions import Answer, Caught, Unknown, kind_of
from referee.messages.phrase import Phrase, series, written_sum
from referee.score.facts import stars
from referee.score.history import History, PlayedTurn
from referee.score.narration import describe_ending, describe_turn, score_line, turn_line
from referee.table.update import Update


def turn_event(history: History, turn: PlayedTurn) -> events.TurnEvent:
    told, scores = describe_turn(history, turn), history.rules.scores(turn.step.after)
    message = Phrase("play.with_score", words=turn_line(told), score=score_line(history, scores))
    call = told.products, told.winner, told.takes, told.outcome
    return events.TurnEvent(turn.number, told.hands, told.factors, *call, scores, message=message)


def question_event(history: History, turn: PlayedTurn) -> events.QuestionEvent:
    told = describe_turn(history, turn)
    message = Phrase("play.turn.short", turn=turn.number, words=told.sums)
    return events.QuestionEvent(turn.number, told.hands, told.factors, message=message)


def answer_event(history: History, turn: PlayedTurn, action: Answer | Unknown | Caught) -> events.Event:
    seat = action.slipped if isinstance(action, Caught) else action.seat
    factors, product = [*turn.step.factors[seat]], turn.step.products[seat]
    how, given, right, seconds = kind_of(action), None, False, None
    if isinstance(action, Answer):
        given, right, seconds = action.given, action.is_right(product), action.seconds
        how = "aloud" if given is None else "typed"
        if action.heard is not None:
            how, given = "heard", action.heard
    key, name = f"play.answer.{how}_{'right' if right else 'wrong'}", history.name(seat)
    said = Phrase(key, name=name, sum=written_sum(factors, history.rules.operator), given=given)
    return events.AnswerEvent(turn.number, seat, factors, product, given, right, how, seconds, message=said)


def correction_event(history: History, what: str, turn: PlayedTurn | None = None) -> events.Event:
    revisions = {"undo": history.redoable, "redo": history.undoable}.get(what)
    words = Phrase(f"play.correction.{what}", edit=revisions[-1].label if revisions else None)
    if turn:
        words = Phrase("play.correction.turn", turn=turn_line(describe_turn(history, turn)))
    message = Phrase("play.with_score", words=words, score=score_line(history, history.scores))
    return events.CorrectionEvent(what, history.scores, message=message)


def end_event(history: History) -> events.EndEvent:
    ending, scores = history.ending, history.scores
    if ending:
        message = describe_ending(history, ending).message
        return events.EndEvent(scores, [*ending.winners], True, stars(history), message=message)
    key = "play.ending.so_far" if history.turns else "play.ending.no_turns"
    leaders = [*history.rules.leaders(history.shown_position)]
    message = Phrase(key, score=score_line(history, scores))
    return events.EndEvent(scores, leaders, False, stars(history), message=message)


def why_event(update: Update, last: events.Why | None) -> events.Why | None:
    """None if the referee believes what it did at the `last` one."""
    waiting = update.waiting
    cards = [events.CardBelief(c.id, c.rank, round(c.chance, 3), c.state) for c in update.cards]
    if last and last.waiting == waiting and _gist(last.cards) == _gist(cards):
        return None
    state = Phrase("play.why.waiting" if waiting else "play.why.calling", reason=waiting)
    message = Phrase("play.why.line", t=update.t, state=state, cards=series(map(describe_belief, cards)))
    return events.Why(round(update.t, 3), waiting, cards, message)


def _gist(cards: list[events.CardBelief]) -> object:
    return [(card.id, card.rank, card.state) for card in cards]


def describe_belief(card: events.CardBelief) -> Phrase:
    return Phrase("play.why.card", rank=card.rank or "?", chance=card.chance, state=card.state)
