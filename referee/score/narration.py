"""Picks the phrases for a turn and an ending. Nothing here gives away a call that is held back."""

from referee.game import Ending
from referee.messages import phrase
from referee.messages.phrase import Phrase, all_of, cards, rank_name, sentences, series
from referee.messages.state import EndingState, State, TurnState
from referee.score.history import History, PlayedTurn


def describe_turn(history: History, turn: PlayedTurn) -> TurnState:
    number, entry, step = turn
    revealed = turn is not history.asking
    call = _call(history, turn) if revealed else Phrase("play.call.hidden")
    written, spoken = _hands(history, turn, revealed)
    # A child who has had their go has seen their product. Racers share theirs.
    answered = () if history.rules.race else {*entry.unknown, *(answer.seat for answer in entry.answers)}
    done = [] if revealed else [seat for seat in answered if seat not in history.yet_to_answer]
    return TurnState(
        id=entry.id,
        number=number,
        by=entry.by,
        corrected=entry.corrected,
        missed=not entry.hands,
        due=list(entry.hands or history.due_in(number)),
        revealed=revealed,
        hands={seat: list(hand) for seat, hand in entry.hands.items()},
        factors={seat: list(factors) for seat, factors in step.factors.items()},
        products={seat: result for seat, result in step.products.items() if revealed or seat in done},
        winner=step.outcome.winner if revealed else None,
        takes=step.outcome.takes if revealed else 0,
        outcome=("caught" if entry.slipped else step.outcome.verdict) if revealed else None,
        unknown=list(dict.fromkeys(entry.unknown)),
        excused=list(entry.excused if entry.asks in ("type", "aloud") else ()),
        sums=series(written),
        call=call,
        speech=sentences(*spoken, call),
    )


def _hands(history: History, turn: PlayedTurn, revealed: bool) -> tuple[list[Phrase], list[Phrase]]:
    """Each player's sum or cards, as written and as spoken."""
    rules, written, spoken = history.rules, [], []
    for seat, hand in turn.entry.hands.items():
        shown = said = all_of([rank_name(rank) for rank in hand])
        if rules.multiplies:
            factors = turn.step.factors[seat]
            result = turn.step.products[seat] if revealed else Phrase("play.hand.hidden")
            shown = phrase.written_sum(factors, rules.operator)
            shown = Phrase("play.hand.written_result", sum=shown, result=result)
            said = phrase.spoken_sum(factors, rules.operator)
            said = Phrase("play.hand.spoken_result", sum=said, result=result) if revealed else said
        if rules.needs_answer:  # there is one sum on the table
            return [shown], [Phrase("play.hand.spoken_alone", hand=said)]
        written.append(Phrase("play.hand.written", name=history.name(seat), hand=shown))
        spoken.append(Phrase("play.hand.spoken", name=history.name(seat), hand=said))
    return written, spoken


def _call(history: History, turn: PlayedTurn) -> Phrase:
    rules, entry, (verdict, winner, takes) = history.rules, turn.entry, turn.step.outcome
    if winner:
        name, taken = history.name(winner), cards(takes)
        if entry.slipped:
            return Phrase("play.call.caught", name=name, slipped=history.name(entry.slipped), cards=taken)
        kind = "forfeit" if verdict == "forfeit" else "right_pile" if rules.repeats_mistakes else "takes"
        return Phrase(f"play.call.{kind}", name=name, cards=taken)
    if not entry.hands:
        return Phrase("play.call.missed")
    if verdict == "war":
        return _war_cry(history, turn)
    if verdict == "returned":
        return Phrase("play.call.no_war" if rules.has_wars else "play.call.tie")
    if not (entry.answers or entry.unknown) and rules.needs_answer:
        return Phrase("play.call.unanswered")
    return Phrase("play.call.wrong_pile" if verdict == "wrong" else "play.call.unclaimed")


def _war_cry(history: History, turn: PlayedTurn) -> Phrase:
    position = turn.step.after
    tied, down = [history.name(seat) for seat in position.at_war], history.rules.face_down(position)
    return sentences(
        Phrase("play.call.war" if position.war_depth == 1 else "play.call.war_again"),
        Phrase("play.call.war_between", names=all_of(tied)) if len(tied) < len(history.seats) else None,
        Phrase("play.call.war_face_down", cards=cards(down)) if down else None,
    )


def describe_ending(history: History, ending: Ending) -> EndingState:
    cause = Phrase(f"play.ending.{ending.reason}") if ending.reason in ("time", "wars") else None
    return EndingState(ending.winners, sentences(cause, _result(history, ending)))


def _result(history: History, ending: Ending) -> Phrase:
    scores = history.scores.values()
    best, names = max(scores), all_of([history.name(seat) for seat in ending.winners])
    if history.rules.repeats_mistakes:
        kind = "solo_none" if not best else "solo_named" if history.names else "solo"
    elif ending.reason == "stalemate":
        kind = "stalemate"
    elif not best:
        kind = "no_cards"
    else:
        kind = "draw" if len(ending.winners) > 1 else "wins_pair" if len(scores) == 2 else "wins"
    return Phrase(f"play.ending.{kind}", names=names, cards=cards(best), best=best, worst=min(scores))


def turn_line(turn: TurnState) -> Phrase:
    if turn.missed:
        return Phrase("play.turn.short", turn=turn.number, words=turn.call)
    return Phrase("play.turn.line", turn=turn.number, sums=turn.sums, call=turn.call)


def score_line(history: History, scores: dict[str, int]) -> Phrase:
    return series(Phrase("play.score", name=history.name(seat), score=scores[seat]) for seat in scores)


def shown_score(state: State) -> Phrase:
    return series(Phrase("play.score", name=player.name, score=player.score) for player in state.players)


def standing(history: History) -> Phrase:
    return Phrase("play.standing", turn=len(history.turns), score=score_line(history, history.scores))
