"""Reasons to come back. A child's stars are set only against their own."""

from referee.messages.phrase import Phrase, all_of, sentences, spoken_in
from referee.messages.pupils import Visit
from referee.messages.state import Goal, Reward
from referee.practice.schedule import tallies_of
from referee.score.facts import facts_met, stars
from referee.score.history import History
from referee.score.names import name_key
from referee.score.narration import score_line
from referee.score.series import Series

USUAL_SHARE, LEAST_SHARE, MOST_SHARE = 0.5, 0.25, 0.85  # of a child's turns, that the goal expects stars for


def rewards(table: Series) -> dict[str, Reward]:
    """Last time before a game, and praise after it."""
    history, earned = table.history, stars(table.history)
    found = {}
    for seat in history.seats:
        visits, note, mastered = table.pupils.visits(history, seat), None, []
        if not history.turns:
            note = _last_time(history, seat, visits)
        elif history.ending:
            mastered = _newly_mastered(table, seat, visits)
            note = _praise(history, seat, visits, earned[seat], mastered)
        language = table.pupils.level(history, seat).language
        found[seat] = Reward(earned[seat], note and spoken_in(language, note), mastered, language)
    return found


def goal(table: Series) -> Goal | None:
    """Stars to earn together: a few more than these children earned last time."""
    history, rules = table.history, table.history.rules
    if table.asks not in ("type", "aloud"):
        return None
    turns, wanted = rules.size // len(history.seats) // rules.hand_size, 0.0
    for seat in history.seats:
        past = _tested(history, table.pupils.visits(history, seat))
        share = past[-1].stars / len(past[-1].facts) + 0.05 if past else USUAL_SHARE / (1 + rules.race)
        wanted += turns * min(max(share, LEAST_SHARE), MOST_SHARE / (1 + rules.race))
    return Goal(sum(stars(history).values()), max(1, round(wanted)))


def series_score(table: Series) -> Phrase | None:
    """Games won by each, of those that these very children have finished together."""
    history = table.history
    company = frozenset(map(name_key, history.given_names))
    if len(history.names) != len(history.seats) or len(company) < 2 or (history.turns and not history.ending):
        return None
    wins, played = {}, 0
    for seat in history.seats:
        results = [visit.won for visit in table.pupils.visits(history, seat) if visit.company == company]
        played = sum(won is not None for won in results)
        wins[seat] = results.count(True) + bool(history.ending and seat in history.ending.winners)
    return Phrase("practice.series", score=score_line(history, wins)) if played else None


def _tested(history: History, visits: list[Visit]) -> list[Visit]:
    """The games of this kind in which there were stars to earn."""
    same = (visit for visit in visits if visit.game == history.rules.name)
    return [visit for visit in same if visit.stars or any(fact.right is not None for fact in visit.facts)]


def _last_time(history: History, seat: str, visits: list[Visit]) -> Phrase | None:
    if not visits:
        return None
    past, days = _tested(history, visits), len({visit.day for visit in visits})
    last = next((visit.stars for visit in reversed(visits) if visit.company), 0)  # a drill has no company
    best = max((visit.stars for visit in past), default=0)
    return sentences(
        Phrase("practice.welcome.back", name=history.name(seat)),
        Phrase("practice.welcome.last_time", count=last) if last else None,
        Phrase("practice.welcome.best", count=best) if best > last else None,
        Phrase("practice.welcome.days", count=days) if days > 1 else None,
    )


def _praise(
    history: History, seat: str, visits: list[Visit], earned: int, mastered: list[int]
) -> Phrase | None:
    if not earned and all(fact.right is None for fact in facts_met(history)[seat]):
        return None
    best = max((visit.stars for visit in _tested(history, visits)), default=0)
    if not earned:
        kind = "tried"
    elif not best or earned < best:
        kind = "stars"
    else:
        kind = "best" if earned > best else "equal"
    tables = Phrase("practice.praise.mastered", tables=all_of(mastered), count=len(mastered))
    praise = Phrase(f"practice.praise.{kind}", name=history.name(seat), count=earned)
    return sentences(praise, tables if mastered else None)


def _newly_mastered(table: Series, seat: str, visits: list[Visit]) -> list[int]:
    if table.history.rules.operator != "times" or seat not in table.history.names:
        return []
    tallies = tallies_of(visits)
    before = tallies.mastered_tables()
    tallies.add(facts_met(table.history)[seat], table.pupils.known.today)
    return [number for number in tallies.mastered_tables() if number not in before]
