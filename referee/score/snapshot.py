"""Draws up the state of a match."""

import math

from msgspec.structs import asdict, replace

from referee.game import GAMES
from referee.game.dealing import how_to_deal
from referee.messages import state
from referee.messages.phrase import Phrase, sentences
from referee.ranks import RANKS
from referee.score.history import History
from referee.score.match import Match
from referee.score.narration import describe_ending, describe_turn, standing
from referee.score.rewards import goal, rewards, series_score
from referee.score.series import Series
from referee.score.settings import answer_mode, player_count

_LONGEST_CLOCK = 1e9  # seconds


def signature(match: Match) -> object:
    """Changes whenever a look changes the state. It is far cheaper than the state itself."""
    history, question = match.series.history, match.calling.outage.question()
    return history, len(history.actions), match.status(), _seconds_left(match), match.outbox.notices, question


def snapshot(match: Match, around: state.Surroundings, camera: str | None, version: int) -> state.State:
    series, history, settings = match.series, match.series.history, match.series.settings
    ending, decks = history.ending, dict.fromkeys((*RANKS, *around.learned_decks, settings.deck))
    drill, offer = match.drills.current, match.drills.on_offer()
    undo = history.undoable[-1].label if history.undoable else None
    if drill:
        undo = Phrase("play.edit.answer") if drill.answers else None
    return state.State(
        version=version,
        phase=_phase(match),
        held=match.held,
        held_by_dialog=match.dialogs > 0,
        status=match.status(),
        notices=match.outbox.notices,
        settings=replace(settings, answers=answer_mode(settings), camera=camera),
        games=_games(),
        decks=tuple(decks),
        game=_game(match),
        seated=history.seated,
        players=_players(series),
        former_names=history.former_names or None,
        war=None if ending else _war(history),
        turns=[describe_turn(history, turn) for turn in history.turns],
        question=match.listening.question(match.asker),
        feedback=match.asker.feedback(),
        mend=match.asker.mend(),
        listening=match.listening.state(),
        drill=drill.state() if drill else None,
        drill_on_offer=offer[0] if offer else None,
        goal=goal(series),
        series=series_score(series),
        answers_chosen=settings.answers is not None,
        ending=ending and describe_ending(history, ending),
        edits=drill.edits if drill else len(history.undoable),
        undo=undo,
        redo=history.redoable[-1].label if history.redoable and not drill else None,
        can_play_on=series.can_play_on,
        resume=_offer(series),
        outage=match.calling.outage.question(),
        **asdict(around),
    )


def _phase(match: Match) -> state.Phase:
    history = match.series.history
    if match.closed or history.asking or match.drills.current:
        return "stopped" if match.closed else "asking"
    return "over" if history.ending else "playing" if history.turns else "ready"


def _seconds_left(match: Match) -> int | None:
    if (left := match.series.scorer.seconds_left) is None:
        return None
    return 0 if match.series.history.ending else math.ceil(min(max(0, left), _LONGEST_CLOCK))


def _games() -> list[state.GameChoice]:
    return [
        state.GameChoice(
            name,
            Phrase(f"games.{name}.title"),
            Phrase(f"games.{name}.summary"),
            game.takes_options,
            (game.players[0], game.players[-1]),
            game.answer_modes,
        )
        for name, game in GAMES.items()
    ]


def _game(match: Match) -> state.GameState:
    history, rules = match.series.history, match.series.history.rules
    players = len(history.seats) if history.seated else player_count(match.series.settings)
    return state.GameState(
        id=history.id,
        title=rules.title,
        deal=how_to_deal(rules, players),
        ranks=rules.ranks,
        hand_size=rules.hand_size,
        multiplies=rules.multiplies,
        has_chart=rules.multiplies and rules.operator == "times",
        operator=Phrase(f"common.operator.{rules.operator}.sign") if rules.multiplies else None,
        race=rules.race,
        seconds_left=_seconds_left(match),
    )


def _players(series: Series) -> list[state.Player]:
    history, earned = series.history, rewards(series)
    position, scores, rules = history.shown_position, history.scores, history.rules
    turning = () if history.ending else rules.turning(position)
    piles = {seat: state.SoloPiles(scores[seat], position.to_repeat, position.round) for seat in scores}
    return [
        state.Player(
            seat=seat,
            name=history.name(seat),
            named=seat in history.names,
            owned=history.is_owned(seat),
            score=scores[seat],
            turning=seat in turning,
            place=history.places.get(seat),
            piles=piles[seat] if rules.repeats_mistakes else None,
            reward=earned[seat],
        )
        for seat in history.seats
    ]


def _war(history: History) -> state.War | None:
    at = history.shown_position
    stake, down = sum(at.stakes.values()), history.rules.face_down(at)
    return state.War(at.at_war, stake, at.war_depth, down) if at.at_war else None


def _offer(series: Series) -> Phrase | None:
    if not series.offered:
        return None
    offer = Phrase("play.saved.offer", standing=standing(series.offered.history))
    moving = Phrase("play.saved.will_move", count=len(series.history.turns)) if series.would_move else None
    return sentences(offer, moving)
