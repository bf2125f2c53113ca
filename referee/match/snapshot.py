"""The whole state of play as JSON, for the page and the terminal."""

import math
from typing import TYPE_CHECKING

from referee.game import GAMES
from referee.match.calls import describe_ending, where_it_stands
from referee.match.history import History
from referee.match.settings import Json, Settings, shown_camera

if TYPE_CHECKING:
    from referee.match.match import Match

_GAMES = [
    {
        "name": game.name,
        "title": game.title,
        "summary": game.summary,
        "options": list(game.takes_options),
        "players": [game.players[0], game.players[-1]],
        "answers": list(game.answer_modes),
    }
    for game in GAMES.values()
]


def snapshot(match: "Match", turns: list[Json]) -> Json:
    history = match.scorer.history
    ending, question = history.ending, match.questions.question()
    phase = "asking" if question else "over" if ending else "playing" if turns else "ready"
    return {
        "phase": "stopped" if match.closed else phase,
        "held": match.following.held,
        "recording": match.recording,
        "saving": match.saving,
        "status": match.status()._asdict(),
        "notices": list(match.notices),
        "settings": _settings(match.settings),
        "profile": match.profile and match.profile.name,
        "choices": {"games": _GAMES, "decks": match.decks, "names": match.known_names},
        "game": _game(match),
        "seated": history.seated,
        "players": _players(history),
        "war": None if ending else _war(history),
        "turns": turns,
        "question": question,
        "feedback": match.questions.feedback(),
        "ending": describe_ending(history, ending) if ending else None,
        "undo": history.undoable[-1].label if history.undoable else None,
        "redo": history.redoable[-1].label if history.redoable else None,
        "can_play_on": match.scorer.can_play_on,
        "resume": _offer(match.saved) if match.saved else None,
        "playback": match.playback.state() if match.playback else None,
    }


def whole_seconds_left(match: "Match") -> int | None:
    left = match.scorer.seconds_left
    return None if left is None else 0 if match.scorer.history.ending else max(0, math.ceil(left))


def _settings(settings: Settings) -> Json:
    shown = settings.to_json() | {"answers": settings.answer_mode, "camera": shown_camera(settings.camera)}
    del shown["deck_kind"]
    return shown


def _game(match: "Match") -> Json:
    history = match.scorer.history
    rules = history.rules
    return {
        "id": history.id,
        "title": rules.title,
        "deal": rules.how_to_deal(len(history.seats) if history.seated else match.settings.player_count),
        "ranks": list(rules.ranks),
        "hand_size": rules.hand_size,
        "multiplies": rules.multiplies,
        "race": rules.race,
        "seconds_left": whole_seconds_left(match),
    }


def _players(history: History) -> list[Json]:
    position, scores = history.shown_position, history.scores
    turning = () if history.ending else history.rules.turning(position)
    return [
        {
            "seat": seat,
            "name": history.name(seat),
            "named": seat in history.names,
            "score": scores[seat],
            "unturned": position.piles[seat],
            "turning": seat in turning,
            "place": list(history.places[seat]) if seat in history.places else None,
            "piles": {"right": scores[seat], "wrong": position.to_repeat, "round": position.round}
            if history.rules.repeats_mistakes
            else None,
        }
        for seat in history.seats
    ]


def _war(history: History) -> Json | None:
    position = history.shown_position
    if not position.at_war:
        return None
    return {
        "seats": list(position.at_war),
        "stake": sum(position.stakes.values()),
        "depth": position.war_depth,
        "down": history.rules.face_down(position),
    }


def _offer(saved: History) -> Json:
    return {"message": f"A game was left unfinished {where_it_stands(saved)}. Carry on with it?"}
