"""What to do next: tomorrow's table of the day."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from referee.messages.phrase import Phrase, all_of, written_sum
from referee.messages.pupils import Factors
from referee.report.child import Child
from referee.report.facts import Seat


def next_table(children: Sequence[Child], last: Seat | None = None) -> dict[str, Any]:
    """The table that holds most trouble or, with none, the one about which least is known."""
    # A child who plays up to 5 is not sent to the twelves.
    highest = max((factors[-1] for child in children for factors in child.tallies), default=12)
    tables = range(2, max(2, min(highest, 12)) + 1)
    need: Counter[Factors] = Counter()
    for child in children:
        need.update({tally.factors: tally.need for tally in child.weak_facts if len(tally.factors) == 2})
    trouble = {table: sum(weight for factors, weight in need.items() if table in factors) for table in tables}

    def unknown(table: int) -> int:
        tallies = [child.tally(table, other) for child in children for other in (1, *tables)]
        return sum(1 if tally.met else 2 for tally in tallies if not tally.latest)

    # The higher table breaks a tie, being usually the harder.
    _, table = max((unknown(table), table) for table in tables if trouble[table] == max(trouble.values()))
    worst = [written_sum(factors) for factors, _ in need.most_common() if table in factors]
    why = "trouble" if worst else "unknown" if unknown(table) else "fluent"
    # For the cards last played with. A learned deck is left out: the reader's computer may lack it.
    command = f"referee --game table --table {table} --answers type"
    command += " --deck printed" if last and last.settings.deck == "printed" else ""
    command += f" --up-to {last.settings.up_to}" if last and last.settings.up_to else ""
    return {"table": table, "command": command, "why": Phrase(f"report.next.{why}", sums=all_of(worst[:3]))}
