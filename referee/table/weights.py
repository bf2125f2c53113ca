"""What each clue adds to the log-odds of an explanation. `python -m datasets.simulator.fit` sets the numbers."""

Clues = dict[str, float]  # how far each holds, mostly from 0 to 1

MARGIN = 4.0  # for a call, over the best explanation that gives any seat other ranks

WEIGHTS = {
    # For each card in a hand: whether it is a card at all, and was laid by itself
    "card": 4.0,
    "laid": 2.9,  # it has been seen at rest, free of fingers
    "first_laid": 2.0,
    "unread": -0.1,
    "faint": -1.3,  # unread, with low scores
    "flickering": -5.0,  # it comes and goes while nothing changes
    "odd_size": -5.1,
    "background": -4.0,  # its place matches the bare table
    "first_background": -4.6,
    "unstirred": -10.0,  # nothing has happened there since the last turn
    "corner": -1.6,  # its face has never shown
    "corner_by_a_card": -4.9,
    "corner_under_a_card": -4.8,
    "heaped": -1.0,  # it came together with a card that lies squarely on or under it
    "on_a_heap": -7.0,  # where winnings have lain
    "riffled": -11.6,  # other faces flashed by in its place just now
    "elsewhere": -0.1,  # away from where cards have been played
    "elsewhere_unseen": -6.0,
    "elsewhere_in_a_sweep": -3.2,
    "elsewhere_as_a_pile_went": -8.0,
    "used_up": -4.0,  # the game has no copy of its rank left
    "first_used_up": -8.0,
    # How its twin, a missing old card of its rank, would have had to come there
    "twin_found": -1.8,  # another card accounts for the twin
    "nudged": -8.3,  # near, and in one movement
    "nudged_not_at_all": -9.0,
    "nudged_turn_intact": -5.4,  # the rest of the twin's turn is still there
    "nudged_turn_overlaid": 3.7,  # the rest is under new cards
    "nudged_and_replaced": 2.0,  # a new card lies where the twin lay
    "nudged_and_overlaid": -5.0,  # a new card lies on it
    "nudged_long_before": -4.9,  # any new card came
    "carried": -6.0,  # far, and in one movement
    "carried_elsewhere": -3.5,
    "carried_turn_intact": -6.5,
    "carried_turn_overlaid": 1.0,
    "returned": -1.6,  # after a time out of sight
    "returned_elsewhere": -3.0,
    "returned_exactly": -5.0,
    "returned_turn_unswept": -6.6,
    "returned_as_a_pair": -4.0,
    "returned_together": -10.0,  # with most of its turn, in one instant, as when a veil is lifted
    "resurfaced": -12.0,  # from under later cards
    "resurfaced_turn_overlaid": 9.0,
    "unseen": -4.0,  # during a gap in the frames
    "unseen_elsewhere": -1.1,
    "unseen_turn_kept": -9.1,
    # For each hand: its shape
    "extra": -1.0,
    "each_extra": -0.1,
    "carried_beside_a_new_card": 1.8,
    "stacked": -6.0,
    "loose": -3.0,
    "apart": -10.0,
    # Its place, for each of its cards. "war" holds whenever old cards are in the way, or the seats are unsure
    "off_seat": -1.0,
    "far_from_seat": -4.0,
    "war_off_seat": -3.0,
    "war_far_from_seat": -1.9,
    "out_of_reach": -3.9,
    "between_seats": -1.7,
    "nearer_another_seat": -6.0,
    "out_of_turn": -5.3,
    # Before there are seats
    "first_hand": -1.3,
    "first_short": -0.1,
    "first_parted": -3.1,  # it is short, yet another card lies beside it
    "first_mingled": -5.9,  # another card is as near to its cards as they are to each other
    "first_lone": -4.4,  # nobody else has turned anything
    "first_spare_hand": -6.5,
    # For the table
    "whole": 4.5,
    "first_whole": 1.0,
}


def weigh(clues: Clues) -> float:
    return sum([WEIGHTS[name] * value for name, value in clues.items() if value])
