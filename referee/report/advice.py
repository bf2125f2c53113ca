"""What to do next: tomorrow's table of the day."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from referee.messages.phrase import Phrase, all_of, written_sum
from referee.report.child import Child
from referee.report.played import Seat


def next_table(children: Sequence[Child], last: Seat | None = None) -> dict[str, Any]:
    """The table that holds most trouble or, with none, the one about which least is known."""
    # A child who plays up to 5 is not sent to the twelves.
    highest = max((factors[-1] for child in children for factors in child.tallies), default=12)
    tables = range(2, max(2, min(highest, 12)) + 1)
    need: Counter[tuple[int, ...]] = Counter()
    for child in children:
        need.update({tally.factors: tally.need for tally in child.weak_facts if len(tally.factors) == 2})

    def trouble(table: int) -> int:
        return sum(weight for factors, weight in need.items() if table in factors)

    def unknown(table: int) -> int:
        tallies = [child.tally(table, other) for child in children for other in (1, *tables)]
        return sum(1 if tally.met else 2 for tally in tallies if not tally.latest)

    # The higher table breaks a tie, being usually the harder.
    most = max(map(trouble, tables))
    table = max((table for table in tables if trouble(table) == most), key=lambda each: (unknown(each), each))
    if most:
        worst = [written_sum(factors) for factors, _ in need.most_common() if table in factors]
        why = Phrase("report.next.trouble", sums=all_of(worst[:3]))
    elif unknown(table):
        why = Phrase("report.next.unknown")
    else:
        why = Phrase("report.next.fluent")
    return {"table": table, "command": _command(table, last), "why": why}


def _command(table: int, last: Seat | None) -> str:
    """For the cards last played with. A learned deck is left out: the reader's computer may lack it."""
    command = f"referee --game table --table {table} --answers type"
    if last and last.deck == "printed":
        command += " --deck printed"
    if last and last.up_to:
        command += f" --up-to {last.up_to}"
    return command
