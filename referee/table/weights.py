"""What each clue adds to the log-odds of an explanation. `python -m datasets.simulator.fit` sets the numbers."""

Clues = dict[str, float]  # how far each holds, mostly from 0 to 1

MARGIN = 4.0  # for a call, over the best explanation that gives any seat other ranks

WEIGHTS = {
    # For each card in a hand: whether it is a card at all, and was laid by itself
    "card": 6.0,
    "laid": 2.0,  # it has been seen at rest, free of fingers
    "first_laid": 2.0,
    "unread": -0.5,
    "faint": -3.0,  # unread, with low scores
    "flickering": -3.0,  # it comes and goes while nothing changes
    "odd_size": -5.0,
    "background": -6.0,  # its place matches the bare table
    "first_background": -4.0,
    "unstirred": -10.0,  # nothing has happened there since the last turn
    "corner": -2.0,  # its face has never shown
    "corner_by_a_card": -3.0,
    "corner_under_a_card": -6.0,
    "heaped": -3.0,  # it came together with a card that lies squarely on or under it
    "on_a_heap": -5.0,  # where winnings have lain
    "riffled": -12.0,  # other faces flashed by in its place just now
    "elsewhere": -0.5,  # away from where cards have been played
    "elsewhere_unseen": -4.0,
    "elsewhere_in_a_sweep": -3.0,
    "elsewhere_as_a_pile_went": -4.0,
    "used_up": -2.0,  # the game has no copy of its rank left
    # How its twin, a missing old card of its rank, would have had to come there
    "twin_found": 0.0,  # another card accounts for the twin
    "nudged": -9.0,  # near, and in one movement
    "nudged_not_at_all": -7.0,
    "nudged_turn_intact": -5.0,  # the rest of the twin's turn is still there
    "nudged_turn_overlaid": 5.0,  # the rest is under new cards
    "nudged_and_replaced": 3.0,  # a new card lies where the twin lay
    "nudged_and_overlaid": -5.0,  # a new card lies on it
    "nudged_long_before": -4.0,  # any new card came
    "carried": -4.0,  # far, and in one movement
    "carried_elsewhere": -3.0,
    "carried_turn_intact": -7.0,
    "carried_turn_overlaid": 3.0,
    "returned": -1.0,  # after a time out of sight
    "returned_elsewhere": -5.0,
    "returned_exactly": -3.0,
    "returned_turn_intact": -5.0,
    "returned_turn_exactly": -8.0,
    "resurfaced": -12.0,  # from under later cards
    "resurfaced_turn_overlaid": 9.0,
    "unseen": -2.0,  # during a gap in the frames
    "unseen_elsewhere": -1.0,
    "unseen_turn_kept": -11.0,
    # For each hand: its shape
    "extra": -3.0,
    "each_extra": -1.0,
    "carried_beside_a_new_card": 2.0,
    "stacked": -4.0,
    "loose": -2.0,
    "apart": -8.0,
    # Its place, for each of its cards. "war" holds whenever old cards are in the way, or the seats are unsure
    "off_seat": -3.0,
    "far_from_seat": -6.0,
    "war_off_seat": -1.0,
    "war_far_from_seat": -2.0,
    "out_of_reach": -4.0,
    "between_seats": -1.0,
    "nearer_another_seat": -6.0,
    "out_of_turn": -5.0,
    # Before there are seats
    "first_hand": -1.0,
    "first_short": -2.0,
    "first_parted": -4.0,  # it is short, yet another card lies beside it
    "first_mingled": -4.0,  # another card is as near to its cards as they are to each other
    "first_lone": -4.0,  # nobody else has turned anything
    "first_spare_hand": -5.0,
    # For the table
    "whole": 2.5,
    "first_whole": 1.0,
}


def weigh(clues: Clues) -> float:
    return sum([WEIGHTS[name] * value for name, value in clues.items() if value])
