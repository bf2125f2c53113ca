"""Who sits at which table. Pupils who are present and in no group are waiting."""

from random import Random

Groups = list[list[str]]


def shuffled(present: list[str], sizes: list[range], chance: Random) -> Groups:
    """`sizes` has the players that each table's game takes. Groups are as small and as even as can be."""
    counts, left = [], len(present)
    for allowed in sizes:
        counts.append(allowed[0] if left >= allowed[0] else 0)
        left -= counts[-1]
    for _ in range(left):
        roomy = [table for table, count in enumerate(counts) if count and count + 1 in sizes[table]]
        if roomy:
            counts[min(roomy, key=counts.__getitem__)] += 1
    order = iter(chance.sample(present, len(present)))
    return [[next(order) for _ in range(count)] for count in counts]


def rotated(groups: Groups, waiting: list[str], chance: Random) -> tuple[Groups, list[str]]:
    """New partners, by a round robin's circle method. Those who waited longest come in.

    Gives the groups, and who waits now.
    """
    seats = [
        (table, seat)
        for seat in range(max(map(len, groups), default=0))
        for table in range(len(groups))[:: -1 if seat % 2 else 1]
        if seat < len(groups[table])
    ]
    circle = [groups[table][seat] for table, seat in seats]
    if step := min(len(waiting), len(circle)):
        # Those who leave are shuffled, or whole tables would come back as they went.
        leaving = chance.sample(circle[-step:], step)
        circle, waiting = waiting[:step] + circle[:-step], waiting[step:] + leaving
    else:
        circle = circle[:1] + circle[1:][-1:] + circle[1:-1]  # all but the first move on by one
    moved = [list(group) for group in groups]
    for (table, seat), name in zip(seats, circle, strict=True):
        moved[table][seat] = name
    return moved, waiting
