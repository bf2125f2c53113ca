"""What to do next: tomorrow's game, and why."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from referee.messages.phrase import Phrase, all_of
from referee.messages.pupils import TABLES, Factors
from referee.messages.settings import Settings
from referee.report.child import Child
from referee.score.settings import answer_mode


def next_game(children: Sequence[Child], last: Settings) -> dict[str, Any]:
    """A table of the day or, for those who have only added, more addition. `last` was played last."""
    children = [child for child in children if child.operator == "times"] or children
    need = _need(children)
    if children[0].operator == "plus":
        game, table, why = "addition", None, "adding"
    else:
        game, table = "table", next_table(children)
        why = "unknown" if _unknown(children, table, _tables_played(children)) else "fluent"
    worst = [children[0].written(of) for of, _ in need.most_common() if table is None or table in of]
    answers = "type" if answer_mode(last) == "type" else "aloud"
    return {
        "title": Phrase(f"report.next.{game}", table=table),
        "why": Phrase(f"report.next.{'trouble' if worst else why}", sums=all_of(worst[:3])),
        "settings": {"game": game, "table": table, "answers": answers, "up_to": last.up_to},
        "printed_deck": last.deck == "printed",
    }


def next_table(children: Sequence[Child]) -> int:
    """Of the children's own tables, that with most trouble or, with none, that about which least is known."""
    need, played = _need(children), _tables_played(children)
    tables = [table for table in played if any(table in child.tables for child in children)] or played
    trouble = {table: sum(weight for factors, weight in need.items() if table in factors) for table in tables}
    worst = [table for table in tables if trouble[table] == max(trouble.values())]
    # The higher table breaks a tie, being usually the harder.
    return max(worst, key=lambda table: (_unknown(children, table, played), table))


def _tables_played(children: Sequence[Child]) -> Sequence[int]:
    """A child who plays up to 5 is not sent to the twelves."""
    highest = max((factors[-1] for child in children for factors in child.tallies), default=12)
    return TABLES[1 : max(2, highest)]


def _need(children: Sequence[Child]) -> Counter[Factors]:
    need: Counter[Factors] = Counter()
    for child in children:
        need.update({tally.factors: tally.need for tally in child.weak_facts if len(tally.factors) == 2})
    return need


def _unknown(children: Sequence[Child], table: int, others: Sequence[int]) -> int:
    tallies = [child.tally(table, other) for child in children for other in (1, *others)]
    return sum(1 if tally.met else 2 for tally in tallies if not tally.latest)
