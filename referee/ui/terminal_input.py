"""Lines typed in the terminal, turned into the commands that the page sends too."""

import os
import re
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from referee.errors import RefereeError, UsageError, refusal
from referee.messages.phrase import Phrase, all_of, one_of, rank_name
from referee.messages.state import State, TurnState
from referee.ranks import LETTERED
from referee.runtime.keeper import Keeper
from referee.runtime.table import Table
from referee.score.log import USUAL_SEATS
from referee.score.names import name_key, split_names
from referee.score.narration import shown_score, turn_line
from referee.ui.console import say
from referee.ui.language import words
from referee.ui.terminal import BUZZER_KEYS

Json = dict[str, Any]
_PLAIN = {
    word: word for word in ("undo", "redo", "hold", "finish", "quit", "reveal", "skip", "pause", "play")
} | {
    "keep": "play_on",
    "afresh": "dismiss_saved",
    "nothing": "outage",
    "sides": "change_sides",
}
_WITH_WORDS = ("enter", "change", "give", "caught", "remove", "card", "ignore", "missed", "unknown")


def listen(table: Table, keeper: Keeper) -> None:
    """Obeys standard input until it ends. Play goes on without it."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would freeze a background job
    threading.Thread(target=_listen, args=(table, keeper), name="keyboard", daemon=True).start()


def _listen(table: Table, keeper: Keeper) -> None:
    for line in _lines():
        if table.stopped.is_set():
            return
        try:
            obey_line(table, keeper, line)
        except RefereeError as error:
            say(error.phrase)


def _lines() -> Iterator[str]:
    """Python aborts if it exits while a thread waits on `sys.stdin`, so this reads without its buffer.

    Unlike `os.read`, which goes by the code page, `open` gives all that a Windows console has, in UTF-8.
    """
    pending, encoding = b"", "utf-8" if sys.platform == "win32" else os.device_encoding(0) or "utf-8"
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keyboard:
        while chunk := keyboard.read(4096):
            *lines, pending = (pending[-4096:] + chunk).split(b"\n")
            yield from (line.decode(encoding, "replace") for line in lines)


def obey_line(table: Table, keeper: Keeper, line: str) -> None:
    state = table.state
    verb, _, rest = " ".join(line.split()).partition(" ")
    verb = verb.lower()
    if verb in ("help", "?"):
        for usage in words().entry("terminal.usage").values():
            say(usage)
    elif verb == "score":
        say(shown_score(state))
    elif verb == "turns":
        for turn in state.turns:
            say(turn_line(turn))
    elif verb == "games":
        for number, game in enumerate(unfinished := keeper.unfinished().values(), 1):
            say(Phrase("terminal.reply.game", number=number, game=game))
        if not unfinished:
            raise _reply("no_games")
    elif verb == "resume" and rest:
        games = {str(number): game for number, game in enumerate(keeper.unfinished(), 1)}
        if rest not in games:
            raise _reply("no_game")
        keeper.resume(games[rest])
    elif verb or state.question:
        command = _answer(state, line.strip().lower()) or _correction(state, verb, rest)
        table.command({"game": state.game.id} | command)


def _reply(key: str, **values: object) -> UsageError:
    return UsageError(Phrase(f"terminal.reply.{key}", **values))


def _answer(state: State, line: str) -> Json | None:
    if not line and state.question:
        if state.question.mode == "type":  # a stray Enter must not give the answer away
            raise _reply("type_it")
        return {"do": "reveal"}
    if line in ("y", "n", "yes", "no"):
        return {"do": "judge", "right": line.startswith("y")}
    found = re.fullmatch(rf"([{BUZZER_KEYS}]?)\s*([0-9]{{0,5}})", line)
    if not found or (found[1] and not state.game.race):
        return None
    seat = state.players[BUZZER_KEYS.index(found[1])].seat if found[1] else None
    return {"seat": seat} | ({"do": "answer", "value": int(found[2])} if found[2] else {"do": "buzz"})


def _correction(state: State, verb: str, rest: str) -> Json:
    if verb in _PLAIN:
        return {"do": _PLAIN[verb]}
    if verb == "resume":
        return {"do": "resume_saved" if state.resume and not state.held else "resume"}
    if verb == "new":
        return {"do": "new_game", "names": split_names(rest) if rest else None}
    if verb in ("names", "mend"):
        if verb == "names" and _may_be_other_children(state, split_names(rest)):
            raise _reply("mend_or_new", names=rest)
        return {"do": "names", "names": split_names(rest)}
    if verb not in _WITH_WORDS:
        raise _reply("unknown", word=verb[:20])
    typed = _Words(state, rest, words()(f"terminal.usage.{verb.replace('ignore', 'card')}"))
    command = typed.command(verb)
    if typed.left:
        raise typed.muddled
    return command


def _may_be_other_children(state: State, names: list[str]) -> bool:
    keys = [*map(name_key, names), *[""] * len(state.players)]
    if state.former_names and keys[: len(names)] == [*map(name_key, state.former_names)]:
        return False  # a rename is being taken back
    known = [*map(name_key, state.settings.names), *[""] * len(state.players)]
    return any(each.owned and old != new for each, old, new in zip(state.players, known, keys, strict=False))


class _Words:
    """Takes seats, ranks and turn numbers off the front of what was typed."""

    def __init__(self, state: State, typed: str, usage: str) -> None:
        self.left = typed.split()
        self.muddled = _reply("usage", usage=re.sub(" {2,}", "  -  ", usage))
        self._state = state

    def command(self, verb: str) -> Json:
        match verb:
            case "enter":
                hands, turns = self._hands(), self._state.turns
                turn = self._turn() if self.left or (turns and turns[-1].missed) else None
                seated = self._seated(hands, turn.due if turn else ())
                return {"do": verb, "hands": seated, "turn": turn and turn.id}
            case "missed":
                due = self._state.outage.due if self._state.outage else ()
                seated = self._seated(self._hands(), due) if self.left else {}
                return {"do": "outage", "missed": 1, "hands": seated}
            case "change":
                return self._change()
            case "give" | "unknown":
                return {"do": verb, "seat": self._seat(), "turn": self._turn().id}
            case "caught":
                return {"do": verb, "slipped": self._seat(), "catcher": self._seat(), "turn": self._turn().id}
            case "remove":
                return {"do": verb, "turn": self._turn().id}
        if (card := self._state.status.card) is None:
            raise _reply("no_card")
        named = {"do": "name_card", "rank": self._rank()} if verb == "card" else {"do": "ignore_card"}
        return named | {"card": card}

    def _change(self) -> Json:
        seat, old, new, turn = self._seat(), self._rank(), self._rank(), self._turn()
        hand = turn.hands.get(seat, [])
        if old not in hand:
            raise _reply("other_cards" if hand else "no_cards", cards=all_of(hand), turn=turn.number)
        return {"do": "change", "turn": turn.id, "seat": seat, "index": hand.index(old), "rank": new}

    def _hands(self) -> list[list[str]]:
        ranks, size = [], self._state.game.hand_size
        while self.left and self.left[0].lower() != "turn":
            ranks.append(self._rank())
        return [ranks[at : at + size] for at in range(0, len(ranks), size)]

    def _seated(self, hands: list[list[str]], due: Sequence[str]) -> dict[str, list[str]]:
        players = self._state.players
        turning = [player.seat for player in players if player.turning]
        choices = [due, turning, [player.seat for player in players]]
        if not self._state.seated and 0 < len(hands) <= 4:
            choices.append(list(USUAL_SEATS[len(hands)]))
        seats = next((seats for seats in choices if hands and len(seats) == len(hands)), None)
        if seats is None:
            raise self.muddled
        return dict(zip(seats, hands, strict=True))

    def _seat(self) -> str:
        players = self._state.players
        known = {player.seat: player.seat for player in players}
        known |= {name_key(words().say(player.name)): player.seat for player in players}
        for length in range(len(self.left), 0, -1):  # a name may be several words
            if seat := known.get(name_key(" ".join(self.left[:length]))):
                del self.left[:length]
                return seat
        raise _reply("who", names=one_of([player.name for player in players])) if self.left else self.muddled

    def _rank(self) -> str:
        if not self.left:
            raise self.muddled
        word = self.left.pop(0).upper()
        if self._state.settings.deck_kind != "printed" and word not in self._state.game.ranks:
            word = {"1": "A", "11": "J", "12": "Q"}.get(word, word)
        return next((rank for rank in LETTERED if words().say(rank_name(rank)).upper() == word), word)

    def _turn(self) -> TurnState:
        """The last turn, unless a number follows."""
        turns = self._state.turns
        if not turns:
            raise refusal("no_turns")
        typed, self.left = " ".join(self.left).lower(), []
        if not (found := re.fullmatch(r"(?:(?:turn )?([0-9]{1,6}))?", typed)):
            raise self.muddled
        number = int(found[1] or len(turns))
        if not 1 <= number <= len(turns):
            raise _reply("no_turn", turn=number, last=len(turns))
        return turns[number - 1]
