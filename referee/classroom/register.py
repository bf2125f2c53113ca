"""The teacher's changes to the roster and the groups."""

from random import Random

from msgspec.structs import replace

from referee.classroom.groups import Groups, rotated, shuffled
from referee.classroom.roster import read_roster
from referee.errors import refusal
from referee.messages.classroom import PlacePupil, Rotate, SetRoster, Shuffle
from referee.score.names import name_key
from referee.store.classroom import ClassFile


def rearranged(
    old: ClassFile, order: SetRoster | PlacePupil | Shuffle | Rotate, sizes: list[range]
) -> ClassFile:
    """`sizes` has the players that each table's game takes. Tables beyond those lose their groups."""
    roster, absent, groups = old.roster, old.absent, [table.group for table in old.tables[: len(sizes)]]
    present = [name for name in roster if name not in absent]
    match order:
        case SetRoster(text):
            roster = read_roster(text)
            spelled = {name_key(name): name for name in roster}
            absent, *groups = (
                [spelled[key] for key in map(name_key, names) if key in spelled]
                for names in (absent, *groups)
            )
            if 2 * len(spelled.keys() & map(name_key, old.roster)) < len(roster):  # it is another class
                absent, groups = [], []
            if not any(groups):
                groups = shuffled([name for name in roster if name not in absent], sizes, Random())
        case PlacePupil(name, at):
            if name not in roster or (isinstance(at, int) and at > len(sizes)):
                raise refusal("classroom.no_such_pupil", name=name[:40])
            absent, *groups = ([each for each in names if each != name] for names in (absent, *groups))
            if at != "waiting":
                (groups[at - 1] if isinstance(at, int) else absent).append(name)
        case Shuffle():
            groups = shuffled(present, sizes, Random())
        case Rotate():
            seated = {name for group in groups for name in group}
            groups, waiting = rotated(groups, [name for name in present if name not in seated], Random())
            for group, allowed in zip(groups, sizes, strict=True):
                while waiting and 0 < len(group) < allowed[0]:  # an absent pupil left a gap
                    group.append(waiting.pop(0))
            roster = [name for name in roster if name not in waiting] + waiting  # it is their queue too
    every: Groups = groups + [[]] * (len(old.tables) - len(groups))
    tables = [replace(table, group=group) for table, group in zip(old.tables, every, strict=True)]
    return replace(old, roster=roster, absent=absent, tables=tables)
