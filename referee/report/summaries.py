"""The reports as JSON-ready data. The page, the terminal and the PDFs all show these."""

import math
from collections import Counter
from typing import Any

from referee.messages.phrase import Phrase, written_sum
from referee.messages.pupils import Factors
from referee.practice.tally import FLUENT_SECONDS
from referee.report.advice import next_table
from referee.report.child import FACTORS, Child
from referee.report.facts import Seat, seats_of
from referee.report.records import Records
from referee.score.log import Log
from referee.text import ENGLISH, Catalogue

Report = dict[str, Any]
FEW, WEEKS = 5, 8


def game_report(log: Log, words: Catalogue = ENGLISH) -> Report:
    """What each player of one game might practise."""
    return words.render({"players": [_player(seat) for seat in seats_of(log, lambda: log)]})


def child_report(records: Records, name: str, words: Catalogue = ENGLISH) -> Report:
    """One child across every game. Raises RefereeError for a name that has played none."""
    child = records.child(name)
    report = {
        "name": child.name,
        "games": child.games,
        "grid": [[child.tally(a, b).level for b in FACTORS] for a in FACTORS],
        "counts": child.tallies.counts(),
        "weeks": [{"week": monday, "counts": counts} for monday, counts in child.weeks().items()][-WEEKS:],
        "practise": _to_practise(child, 2 * FEW),
        "unlucky": _unlucky(child, losses=2)[:FEW],
        "next": next_table([child], child.seats[-1]),
        "note": _note("levels" if child.checked else "unchecked"),
    }
    return words.render(report)


def class_report(records: Records, words: Catalogue = ENGLISH) -> Report:
    """Every named child side by side, and the last game, whose players need no names."""
    children, last_seats = list(records.children.values()), records.games[-1] if records.games else []
    shared = Counter(tally.factors for child in children for tally in child.weak_facts)
    advised = children or [Child([seat]) for seat in last_seats]
    note = "levels" if any(child.checked for child in children) else "unchecked"
    report = {
        "games": len(records.games),
        "children": [class_row(child) for child in children],
        "practise": [_sum(factors, children=count) for factors, count in shared.most_common(FEW)],
        "next": next_table(advised, last_seats[0]) if advised else None,
        "last_game": {"players": [_player(seat) for seat in last_seats]} if last_seats else None,
        "skipped": records.skipped,
        "note": _note(note if children else "no_names" if records.games else "no_games"),
    }
    return words.render(report)


def class_row(child: Child) -> Report:
    """Its phrases are not yet in words."""
    return {
        "name": child.name or Phrase(f"common.seat.{child.seats[0].seat}"),
        "games": child.games,
        "counts": child.tallies.counts(),
        "checked": child.checked,
        "practise": _to_practise(child),
        "table": next_table([child])["table"],
    }


def _player(seat: Seat) -> Report:
    child, answers = Child([seat]), [fact.right for fact in seat.facts if fact.right is not None]
    if any(answers):
        note = "right"
    elif answers:  # "0 of 1 right" would be unfair to a child with one caught slip in twelve turns
        note = "checked"
    else:
        note = "unchecked" if seat.facts else "no_sums"
    return {
        "seat": seat.seat,
        "name": seat.name,
        "practise": _to_practise(child),
        "unlucky": _unlucky(child, losses=1)[:3],
        "checked": child.checked,
        "note": _note(note, right=sum(answers), checked=len(answers), all=len(seat.facts)),
    }


def _note(kind: str, **values: int) -> Phrase:
    return Phrase(f"report.note.{kind}", seconds=FLUENT_SECONDS, **values)


def _to_practise(child: Child, most: int = FEW) -> list[Report]:
    return [_sum(tally.factors, level=tally.level, why=tally.trouble()) for tally in child.weak_facts[:most]]


def _unlucky(child: Child, losses: int) -> list[Report]:
    return [
        _sum(factors, level=child.tallies[factors].level, why=Phrase("report.why.lost", count=lost))
        for factors, lost in child.unlucky_facts()
        if lost >= losses
    ]


def _sum(factors: Factors, **more: object) -> Report:
    return {"factors": list(factors), "sum": written_sum(factors), "product": math.prod(factors), **more}
