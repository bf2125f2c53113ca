"""The reports as JSON-ready data. The page, the terminal and the PDFs all show these."""

from collections import Counter
from datetime import date
from typing import Any

from referee.messages.actions import result_of
from referee.messages.phrase import Phrase, all_of, sentences, written_sum
from referee.messages.pupils import TABLES, Factors
from referee.messages.settings import Settings
from referee.practice.tally import FLUENT_SECONDS
from referee.report.advice import next_game, next_table
from referee.report.child import Child, standing, standings
from referee.report.dates import long_date, short_date
from referee.report.facts import Seat, seats_of
from referee.report.progress import Progress, progress_of
from referee.report.records import Records
from referee.score.log import Log
from referee.text import ENGLISH, Catalogue

Report = dict[str, Any]
FEW, WEEKS = 5, 8


def game_report(log: Log, words: Catalogue = ENGLISH) -> Report:
    """What each player of one game might practise."""
    return words.render({"players": [_player(seat) for seat in seats_of(log, lambda: log, date.today())]})


def child_report(
    records: Records, name: str, words: Catalogue = ENGLISH, who: Phrase | None = None
) -> Report:
    """One child across every game, called `who` in its sentences. Raises RefereeError for an unknown name."""
    child = records.child(name)
    progress, adding = progress_of(child), child.at("plus")
    weeks = [{"week": day, "label": short_date(day), "counts": of} for day, of in child.weeks().items()]
    report = {
        "name": child.name,
        "games": child.games,
        "operator": child.operator,
        "sentence": _for_a_parent(child, progress, who or child.name),
        "progress": _progress(progress) if child.checked else None,
        "mastered_tables": child.mastered_tables(),
        "addition": _addition(adding) if adding.seats and adding is not child else None,
        "grid": [[standing(child.tally(a, b)) for b in TABLES] for a in TABLES],
        "counts": standings(child.tallies),
        "weeks": weeks[-WEEKS:],
        "practise": _to_practise(child, 2 * FEW),
        "unlucky": _unlucky(child, losses=2)[:FEW],
        "next": next_game([child], child.last_played),
        "note": _note("levels" if child.checked else "unchecked"),
    }
    return words.render(report)


def class_report(records: Records, words: Catalogue = ENGLISH) -> Report:
    """Every named child side by side, and the last game, whose players need no names."""
    children, last_seats = list(records.children.values()), records.last_game
    shared = Counter(t.factors for child in children if child.operator == "times" for t in child.weak_facts)
    advised = children or [Child([seat]) for seat in last_seats]
    note = "levels" if any(child.checked for child in children) else "unchecked"
    report = {
        "games": len(records.games),
        "children": [class_row(child) for child in children],
        "practise": [_sum(factors, "times", children=count) for factors, count in shared.most_common(FEW)],
        "next": next_game(advised, last_seats[0].settings if last_seats else Settings()) if advised else None,
        "last_game": {"players": [_player(seat) for seat in last_seats]} if last_seats else None,
        "skipped": records.skipped,
        "note": _note(note if children else "no_names" if records.games else "no_games"),
    }
    return words.render(report)


def class_row(child: Child) -> Report:
    """It is about the times tables alone. Its phrases are not yet in words."""
    multiplying = child.at("times")
    return {
        "name": child.name or Phrase(f"common.seat.{child.seats[0].seat}"),
        "games": child.games,
        "counts": standings(multiplying.tallies),
        "checked": multiplying.checked,
        "practise": _to_practise(multiplying),
        "table": next_table([child]) if multiplying is child else None,
        "instead": None if multiplying is child else Phrase("report.addition.only"),
    }


def _for_a_parent(child: Child, progress: Progress, who: Phrase | str) -> Phrase:
    """What is known, what is new, and how to help."""
    counts, tables = standings(child.tallies), child.mastered_tables()
    known = "mastered" if counts["mastered"] else "begun" if child.checked else "unchecked"
    new = all_of([child.written(factors) for factors in progress.newly_mastered[: min(3, progress.learnt)]])
    since = "since_quiz" if progress.quiz else "since_first"
    return sentences(
        Phrase(f"report.parent.{child.operator}.{known}", who=who, count=counts["mastered"]),
        Phrase("report.parent.tables", tables=all_of(tables), count=len(tables)) if tables else None,
        Phrase(f"report.parent.{since}", count=progress.learnt, sums=new) if progress.learnt else None,
        Phrase("report.parent.help", sums=_worst(child)) if child.weak_facts else None,
    )


def _progress(progress: Progress) -> Report:
    quiz, compared, then, now, _ = progress
    if then != now:
        change = "change"
    else:
        change = "too_soon" if not compared else "all_known" if now == compared else "same"
    title = Phrase("report.progress.quiz", date=long_date(quiz)) if quiz else Phrase("report.progress.first")
    return {
        "baseline": "quiz" if quiz else "first answers",
        "title": title,
        "text": Phrase(f"report.progress.{change}", count=compared, then=then, now=now),
        "note": Phrase("report.progress.about_quiz" if quiz else "report.progress.about_first"),
        "compared": compared,
        "then": then,
        "now": now,
        "learnt": progress.learnt,
    }


def _addition(child: Child) -> Phrase:
    mastered = standings(child.tallies)["mastered"]
    return sentences(
        Phrase("report.addition.games", count=child.games),
        Phrase("report.addition.mastered", count=mastered) if mastered else None,
        Phrase("report.addition.practise", sums=_worst(child)) if child.weak_facts else None,
    )


def _worst(child: Child) -> Phrase:
    return all_of([child.written(tally.factors) for tally in child.weak_facts[:3]])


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
    return [
        _sum(t.factors, child.operator, why=Phrase("report.why.slipped") if t.mastered else t.trouble())
        for t in child.weak_facts[:most]
    ]


def _unlucky(child: Child, losses: int) -> list[Report]:
    return [
        _sum(factors, child.operator, why=Phrase("report.why.lost", count=lost))
        for factors, lost in child.unlucky_facts()
        if lost >= losses
    ]


def _sum(factors: Factors, operator: str, **more: object) -> Report:
    written, result = written_sum(factors, operator), result_of(factors, operator)
    return {"factors": list(factors), "sum": written, "product": result, **more}
