"""What a person can ask for, from the page or the terminal: `{"do": NAME, ...}`."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from referee.errors import UsageError
from referee.game.wording import listed
from referee.match.entry import SEATS, Entry
from referee.match.history import History
from referee.match.names import tidy_names
from referee.match.settings import Json, shown_camera
from referee.ranks import RANKS

if TYPE_CHECKING:
    from referee.match.match import Match

T = TypeVar("T")
Handler = Callable[["Match", Json], None]

HANDLERS: dict[str, Handler] = {}


def obey(match: "Match", command: object) -> None:
    """Raises UsageError, and changes nothing, if the command is malformed or cannot be done."""
    if not isinstance(command, dict) or not isinstance(command.get("do"), str):
        raise UsageError('A command needs a name under "do".')
    if command["do"] not in HANDLERS:
        raise UsageError(f"There is no command called {command['do'][:40]!r}.")
    HANDLERS[command["do"]](match, command)


def _handles(*names: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(names, handler))
        return handler

    return register


def _need(command: Json, key: str, kind: type[T]) -> T:
    if type(command.get(key)) is not kind:
        raise UsageError(f'The command {command["do"]} needs a proper "{key}".')
    return command[key]


def _maybe(command: Json, key: str, kind: type[T]) -> T | None:
    return None if command.get(key) is None else _need(command, key, kind)


def _entry(match: "Match", command: Json, key: str = "turn") -> Entry:
    """The turn that the command names, or else the last."""
    sheet = match.scorer.history.sheet
    last = sheet.entries[-1].id if sheet.entries else None
    return sheet.entry(last if command.get(key) is None else command[key])


# Corrections


@_handles("undo", "redo")
def _step(match: "Match", command: Json) -> None:
    match.scorer.record({"action": command["do"]})


@_handles("remove", "give", "caught", "unknown", "hint")
def _amend(match: "Match", command: Json) -> None:
    kind, entry = command["do"], _entry(match, command)
    keys = {"remove": (), "caught": ("slipped", "catcher")}.get(kind, ("seat",))
    seats = {key: (_maybe if kind == "hint" else _need)(command, key, str) for key in keys}
    if kind == "give" and seats["seat"] in match.scorer.history.seats:
        match.scorer.seat_unseen(match.scorer.history.seats)
    if kind != "unknown" or seats["seat"] not in entry.unknown:
        match.scorer.record({"action": kind, "turn": entry.id} | seats)


@_handles("change")
def _change(match: "Match", command: Json) -> None:
    entry, seat, index = _entry(match, command), _need(command, "seat", str), _need(command, "index", int)
    hands = {seat: list(hand) for seat, hand in entry.hands.items()}
    if not 0 <= index < len(hands.get(seat, ())):
        raise UsageError("That player has no such card in that turn.")
    hands[seat][index] = _need(command, "rank", str)
    match.scorer.record({"action": "change", "turn": entry.id, "hands": hands})


@_handles("enter")
def _enter(match: "Match", command: Json) -> None:
    scorer, history = match.scorer, match.scorer.history
    entries, hands = history.sheet.entries, _need(command, "hands", dict)
    before = _entry(match, command, "before").id if command.get("before") is not None else None
    fills = command.get("turn") is not None or (before is None and entries and not entries[-1].hands)
    target = _entry(match, command) if fills else None
    hands = _checked_hands(match, hands, is_next=before is None and not fills)
    scorer.seat_unseen(tuple(hands))
    if target:
        scorer.record({"action": "change", "turn": target.id, "hands": hands})
        return
    scorer.add_turn(hands, "person", before)
    if before is None:
        match.following.spend_table()


def _checked_hands(match: "Match", hands: Json, is_next: bool) -> Json:
    history = match.scorer.history
    if not history.seated:
        count = match.settings.player_count or len(hands)
        if len(hands) != count or not set(hands) <= set(SEATS):
            raise UsageError("A turn needs the cards of every player.")
        history = History(history.id, history.settings)  # a trial, so that a refusal seats nobody
        history.add({"action": "seats", "seats": list(hands)})
    elif is_next and (history.ending or history.natural_ending):
        raise UsageError("The game is over. Keep playing, or start a new game, and then enter the turn.")
    elif is_next and set(hands) != set(turning := history.rules.turning(history.position)):
        raise UsageError(f"This turn needs the cards of {listed([history.name(seat) for seat in turning])}.")
    if not hands:
        raise UsageError("A turn needs each player's cards.")
    return {seat: list(hand) for seat, hand in history.editor.hands(hands).items()}


@_handles("name_card")
def _name_card(match: "Match", command: Json) -> None:
    rank = _need(command, "rank", str)
    if rank not in RANKS[match.settings.options.deck]:
        raise UsageError(f"{rank[:10]!r} is not a card of this deck.")
    match.following.name_card(_need(command, "card", int), rank)


@_handles("ignore_card")
def _ignore_card(match: "Match", command: Json) -> None:
    match.following.ignore_card(_need(command, "card", int))


# Answers


@_handles("reveal")
def _reveal(match: "Match", command: Json) -> None:
    match.questions.reveal()


@_handles("buzz")
def _buzz(match: "Match", command: Json) -> None:
    match.questions.buzz(_need(command, "seat", str))


@_handles("answer")
def _answer(match: "Match", command: Json) -> None:
    match.questions.answer(command.get("value"), _maybe(command, "seat", str))


@_handles("judge")
def _judge(match: "Match", command: Json) -> None:
    match.questions.judge(_need(command, "right", bool), _maybe(command, "seat", str))


# The game as a whole


@_handles("hold", "resume")
def _hold(match: "Match", command: Json) -> None:
    if match.following.held and command["do"] == "resume":
        match.following.spend_table()
    match.following.held = command["do"] == "hold"


@_handles("finish")
def _finish(match: "Match", command: Json) -> None:
    history = match.scorer.history
    if not history.turns or history.ending:
        raise UsageError("The game is over already." if history.turns else "No turn has been played yet.")
    match.scorer.reveal()
    if not history.ending:
        match.scorer.record({"action": "finish", "reason": "stopped"})


@_handles("play_on")
def _play_on(match: "Match", command: Json) -> None:
    match.scorer.play_on()


@_handles("new_game")
def _new_game(match: "Match", command: Json) -> None:
    if command.get("names") is not None:
        match.choose({"names": command["names"]}, new_game=True)
    else:
        match.new_game()


@_handles("resume_saved", "dismiss_saved")
def _saved(match: "Match", command: Json) -> None:
    if command["do"] == "resume_saved":
        match.resume_saved()
    match.offer(None)


@_handles("quit")
def _quit(match: "Match", command: Json) -> None:
    match.stopped.set()


# Choices


@_handles("names")
def _names(match: "Match", command: Json) -> None:
    history, names = match.scorer.history, tidy_names(command.get("names"))
    if history.seated and names and len(names) != len(history.seats):
        raise UsageError(f"This game has {len(history.seats)} players, so it needs as many names.")
    match.choose({"names": list(names)}, new_game=False)


@_handles("swap")
def _swap(match: "Match", command: Json) -> None:
    history, pair = match.scorer.history, _need(command, "seats", list)
    if len(pair) != 2 or not all(seat in history.seats for seat in pair):
        raise UsageError("Swapping names needs two of the seats.")
    other: dict[Any, str] = {pair[0]: pair[1], pair[1]: pair[0]}
    names = [history.names.get(other.get(seat, seat), "") for seat in history.seats]
    match.choose({"names": names}, new_game=False)


@_handles("settings")
def _settings(match: "Match", command: Json) -> None:
    changes = dict(_need(command, "settings", dict))
    if type(changes.get("camera")) is int:
        changes["camera"] = str(changes["camera"])
    if "camera" in changes and changes["camera"] == shown_camera(match.settings.camera):
        del changes["camera"]  # it came back as it was shown, without its password
    if "camera" in changes and match.settings.camera is None:
        raise UsageError("This is a recording, so there is no camera to change.")
    if "camera" in changes and not changes["camera"]:
        raise UsageError("Give a camera's number, or a stream's address.")
    match.choose(changes)


@_handles("profile")
def _profile(match: "Match", command: Json) -> None:
    match.choose_profile(_maybe(command, "name", str))


@_handles("pause", "play", "jump")
def _playback(match: "Match", command: Json) -> None:
    if match.playback is None:
        raise UsageError("Only a recording can be paused or wound on. To stop scoring, hold the game.")
    if command["do"] == "jump":
        match.playback.jump(_need(command, "index", int))
    else:
        match.playback.paused = command["do"] == "pause"
