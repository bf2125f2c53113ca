"""The reports as JSON-ready data. The page, the terminal and the PDFs all show these."""

from collections import Counter
from typing import Any

from referee.messages.phrase import Phrase
from referee.report.advice import next_table
from referee.report.child import FACTORS, Child
from referee.report.played import Seat, seats_of
from referee.report.records import Records
from referee.report.tally import FLUENT_SECONDS, Luck, Tally, sum_json
from referee.score.log import Log
from referee.text import ENGLISH, Catalogue

Report = dict[str, Any]

FEW = 5
WEEKS = 8
UNCHECKED = Phrase("report.note.unchecked")
HOW_LEVELS_WORK = Phrase("report.note.levels", seconds=FLUENT_SECONDS)


def game_report(log: Log, words: Catalogue = ENGLISH) -> Report:
    """What each player of one game might practise."""
    return words.render(_game_report(seats_of(log, lambda: log)))


def child_report(records: Records, name: str, words: Catalogue = ENGLISH) -> Report:
    """One child across every game. Raises RefereeError for a name that has played none."""
    child = records.child(name)
    weeks = list(child.weeks().items())[-WEEKS:]
    report = {
        "name": child.name,
        "games": child.games,
        "grid": [[child.tally(a, b).level for b in FACTORS] for a in FACTORS],
        "counts": child.counts(),
        "weeks": [{"week": monday.isoformat(), "counts": counts} for monday, counts in weeks],
        "practise": _to_practise(child.weak_facts[: 2 * FEW]),
        "unlucky": _unlucky(child, [luck for luck in child.unlucky_facts() if luck.lost > 1][:FEW]),
        "next": next_table([child], child.seats[-1]),
        "note": HOW_LEVELS_WORK if child.checked else UNCHECKED,
    }
    return words.render(report)


def class_report(records: Records, words: Catalogue = ENGLISH) -> Report:
    """Every named child side by side, and the last game, whose players need no names."""
    children = list(records.children.values())
    last_seats = records.games[-1].seats if records.games else []
    shared = Counter(tally.factors for child in children for tally in child.weak_facts)
    advised = children or [Child([seat]) for seat in last_seats]
    report = {
        "games": len(records.games),
        "children": [class_row(child) for child in children],
        "practise": [{**sum_json(factors), "children": count} for factors, count in shared.most_common(FEW)],
        "next": next_table(advised, last_seats[0]) if advised else None,
        "last_game": _game_report(last_seats) if last_seats else None,
        "skipped": records.skipped,
        "note": _class_note(records),
    }
    return words.render(report)


def class_row(child: Child) -> Report:
    """Its phrases are not yet in words."""
    return {
        "name": child.name or Phrase(f"common.seat.{child.seats[0].seat}"),
        "games": child.games,
        "counts": child.counts(),
        "checked": child.checked,
        "practise": _to_practise(child.weak_facts[:FEW]),
        "table": next_table([child])["table"],
    }


def _class_note(records: Records) -> Phrase:
    if not records.games:
        return Phrase("report.note.no_games")
    if not records.children:
        return Phrase("report.note.no_names")
    return HOW_LEVELS_WORK if any(child.checked for child in records.children.values()) else UNCHECKED


def _game_report(seats: list[Seat]) -> Report:
    return {"players": [_player_report(seat) for seat in seats]}


def _player_report(seat: Seat) -> Report:
    child = Child([seat])
    return {
        "seat": seat.seat,
        "name": seat.name,
        "practise": _to_practise(child.weak_facts[:FEW]),
        "unlucky": _unlucky(child, child.unlucky_facts()[:3]),
        "checked": child.checked,
        "note": _player_note(seat),
    }


def _player_note(seat: Seat) -> Phrase:
    answers = [fact.right for fact in seat.facts if fact.right is not None]
    if not seat.facts:
        return Phrase("report.note.no_sums")
    if not answers:
        return UNCHECKED
    if not any(answers):  # "0 of 1 right" would be unfair to a child with one caught slip in twelve turns
        return Phrase("report.note.checked", checked=len(answers), all=len(seat.facts))
    return Phrase("report.note.right", right=sum(answers), checked=len(answers))


def _to_practise(tallies: list[Tally]) -> list[Report]:
    return [tally.to_json(tally.trouble()) for tally in tallies]


def _unlucky(child: Child, facts: list[Luck]) -> list[Report]:
    return [child.tallies[luck.factors].to_json(Phrase("report.why.lost", count=luck.lost)) for luck in facts]
