"""Lines typed in the terminal, turned into the commands that the page sends too."""

import os
import re
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress

from referee.errors import RefereeError, UsageError
from referee.game.wording import RANK_NAMES, listed
from referee.match.entry import usual_seats
from referee.match.match import Match
from referee.match.settings import Json
from referee.ui.terminal import BUZZER_KEYS, say

USAGE = {
    "undo": "undo                      take back the last turn, answer or correction",
    "redo": "redo                      put it back",
    "enter": "enter CARD... [turn N]    a turn by hand, in seat order: enter 7 8 6 9",
    "change": "change WHO OLD NEW [N]    correct a card of the last turn, or turn N: change left 6 9",
    "give": "give WHO [N]              give a turn's cards to another player",
    "caught": "caught SLIPPED CATCHER    a wrong answer was caught, and the catcher takes the cards",
    "remove": "remove [N]                strike out a turn",
    "card": "card RANK | ignore        name, or leave out, the card that the referee is asking about",
    "unknown": "unknown WHO               didn't know it",
    "names": "names NAME,NAME           name the players, in seat order",
    "hold": "hold | resume             stop scoring, and go on",
    "finish": "finish | keep | new       finish now, keep playing, start a new game",
    "score": "score | turns | quit      show the score, list the turns, stop the referee",
}
_PLAIN = {word: word for word in ("undo", "redo", "hold", "finish", "quit", "reveal", "pause", "play")} | {
    "keep": "play_on",
    "new": "new_game",
}
_RANK_WORDS = {name.upper(): rank for rank, name in RANK_NAMES.items()}


def listen(match: Match) -> None:
    """Obeys standard input until it ends. Play goes on without it."""
    if sys.platform != "win32":
        signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would freeze a background job
    threading.Thread(target=_listen, args=(match,), name="keyboard", daemon=True).start()


def _listen(match: Match) -> None:
    for line in _lines():
        try:
            obey_line(match, line)
        except RefereeError as error:
            say(str(error))


def _lines() -> Iterator[str]:
    """Python aborts if it exits while a thread waits on `sys.stdin`, so this reads the descriptor."""
    pending = b""
    with suppress(OSError):
        while chunk := os.read(0, 4096):
            *lines, pending = (pending[-4096:] + chunk).split(b"\n")
            yield from (line.decode(os.device_encoding(0) or "utf-8", "replace") for line in lines)


def obey_line(match: Match, line: str) -> None:
    state = match.state()
    verb, _, rest = " ".join(line.split()).partition(" ")
    verb = verb.lower()
    if verb in ("help", "?"):
        for usage in USAGE.values():
            say(usage)
    elif verb == "score":
        say(", ".join(f"{player['name']} {player['score']}" for player in state["players"]))
    elif verb == "turns":
        for turn in state["turns"]:
            say(f"Turn {turn['number']}: {turn['sums'] or '?'}. {turn['call']}")
    elif verb or state["question"]:
        match.command(_answer(state, line.strip().lower()) or _correction(state, verb, rest))


def _answer(state: Json, line: str) -> Json | None:
    if not line:
        if state["question"]["mode"] == "type":  # a stray Enter must not give the answer away
            raise UsageError("Type the answer, or reveal to skip it.")
        return {"do": "reveal"}
    if line in ("y", "n", "yes", "no"):
        return {"do": "judge", "right": line.startswith("y")}
    found = re.fullmatch(rf"([{BUZZER_KEYS}]?)\s*([0-9]{{0,9}})", line)
    if not found or (found[1] and not state["game"]["race"]):
        return None
    seat = state["players"][BUZZER_KEYS.index(found[1])]["seat"] if found[1] else None
    return (
        {"do": "answer", "seat": seat, "value": int(found[2])} if found[2] else {"do": "buzz", "seat": seat}
    )


def _correction(state: Json, verb: str, rest: str) -> Json:
    if verb in _PLAIN:
        return {"do": _PLAIN[verb]}
    if verb == "resume":
        return {"do": "resume_saved" if state["resume"] and not state["held"] else "resume"}
    if verb == "names":
        return {"do": "names", "names": rest.split(",")}
    if verb not in (*USAGE, "ignore"):
        raise UsageError(f"I don't know {verb[:20]!r}. Type help for the commands.")
    words = _Words(state, rest, USAGE.get(verb, USAGE["card"]))
    command = words.command(verb)
    if words.left:
        raise words.muddled
    return command


class _Words:
    """Takes seats, ranks and turn numbers off the front of what was typed."""

    def __init__(self, state: Json, typed: str, usage: str) -> None:
        self.left = typed.split()
        self.muddled = UsageError("Type it like this: " + re.sub(" {2,}", "  -  ", usage))
        self._state = state

    def command(self, verb: str) -> Json:
        match verb:
            case "enter":
                return self._enter()
            case "change":
                return self._change()
            case "give" | "unknown":
                return {"do": verb, "seat": self._seat(), "turn": self._turn()["id"]}
            case "caught":
                return {
                    "do": verb,
                    "slipped": self._seat(),
                    "catcher": self._seat(),
                    "turn": self._turn()["id"],
                }
            case "remove":
                return {"do": verb, "turn": self._turn()["id"]}
        card = self._state["status"]["card"]
        if card is None:
            raise UsageError("The referee is not asking about a card.")
        return (
            {"do": "name_card", "card": card, "rank": self._rank()}
            if verb == "card"
            else {"do": "ignore_card", "card": card}
        )

    def _change(self) -> Json:
        seat, old, new, turn = self._seat(), self._rank(), self._rank(), self._turn()
        hand = turn["hands"].get(seat, [])
        if old not in hand:
            raise UsageError(f"That player had {listed(hand) or 'no cards'} in turn {turn['number']}.")
        return {"do": "change", "turn": turn["id"], "seat": seat, "index": hand.index(old), "rank": new}

    def _enter(self) -> Json:
        ranks, size, players = [], self._state["game"]["hand_size"], self._state["players"]
        while self.left and self.left[0].lower() != "turn":
            ranks.append(self._rank())
        missed_last = self._state["turns"] and self._state["turns"][-1]["missed"]
        turn = self._turn() if self.left or missed_last else None
        hands = [ranks[at : at + size] for at in range(0, len(ranks), size)]
        choices = [
            [player["seat"] for player in players if player["turning"]],
            [player["seat"] for player in players],
        ]
        if turn:
            choices = [turn["due"], *choices]
        if not self._state["seated"] and 0 < len(hands) <= 4:
            choices.append(list(usual_seats(len(hands))))
        seats = next((seats for seats in choices if hands and len(seats) == len(hands)), None)
        if seats is None:
            raise self.muddled
        return {"do": "enter", "hands": dict(zip(seats, hands, strict=True)), "turn": turn and turn["id"]}

    def _seat(self) -> str:
        for length in range(len(self.left), 0, -1):  # a name may be several words
            typed = " ".join(self.left[:length]).casefold()
            for key in ("name", "seat"):
                for player in self._state["players"]:
                    if typed == player[key].casefold():
                        del self.left[:length]
                        return player["seat"]
        if not self.left:
            raise self.muddled
        raise UsageError(f"Say who: {listed([player['name'] for player in self._state['players']], 'or')}.")

    def _rank(self) -> str:
        if not self.left:
            raise self.muddled
        word = self.left.pop(0).upper()
        if self._state["settings"]["deck"] != "printed" and word not in self._state["game"]["ranks"]:
            word = {"1": "A", "11": "J", "12": "Q"}.get(word, word)
        return _RANK_WORDS.get(word, word)

    def _turn(self) -> Json:
        """The last turn, unless a number follows."""
        turns = self._state["turns"]
        if not turns:
            raise UsageError("No turn has been played yet.")
        typed, self.left = " ".join(self.left).lower(), []
        if not (found := re.fullmatch(r"(?:(?:turn )?([0-9]{1,6}))?", typed)):
            raise self.muddled
        number = int(found[1] or len(turns))
        if not 1 <= number <= len(turns):
            raise UsageError(f"There is no turn {number}: the last is turn {len(turns)}.")
        return turns[number - 1]
