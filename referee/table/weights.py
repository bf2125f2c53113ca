"""What each clue adds to the log-odds of an explanation. `python -m datasets.simulator.fit` sets the numbers."""

Clues = dict[str, float]  # how far each holds, mostly from 0 to 1

MARGIN = 4.0  # for a call, over the best explanation that gives any seat other ranks

WEIGHTS = {
    # For each card in a hand: whether it is a card at all, and was laid by itself
    "card": 7.0,
    "laid": 2.7,  # it has been seen at rest, free of fingers
    "first_laid": 0.1,
    "unread": -0.3,
    "faint": -3.5,  # unread, with low scores
    "flickering": -8.8,  # it comes and goes while nothing changes
    "odd_size": -5.3,
    "background": -7.0,  # its place matches the bare table
    "first_background": -6.9,
    "unstirred": -10.2,  # nothing has happened there since the last turn
    "corner": -3.0,  # its face has never shown
    "corner_by_a_card": -7.1,
    "corner_under_a_card": -2.5,
    "corner_under_an_old_card": -5.8,
    "heaped": -1.2,  # it came together with a card that lies squarely on or under it
    "on_a_heap": -7.1,  # where winnings have lain
    "riffled": -11.5,  # other faces flashed by in its place just now
    "elsewhere": -0.1,  # away from where cards have been played
    "elsewhere_unseen": -4.8,
    "elsewhere_in_a_sweep": -5.2,
    "elsewhere_as_a_pile_went": -8.0,
    "used_up": -5.6,  # the game has no copy of its rank left
    "first_used_up": -10.6,
    # How its twin, a missing old card of its rank, would have had to come there
    "twin_found": -1.6,  # another card accounts for the twin
    "nudged": -11.4,  # near, and in one movement
    "nudged_not_at_all": -10.4,
    "nudged_turn_intact": -4.5,  # the rest of the twin's turn is still there
    "nudged_turn_overlaid": 1.4,  # the rest is under new cards
    "nudged_and_replaced": 5.0,  # a new card lies where the twin lay
    "nudged_and_overlaid": -5.0,  # a new card lies on it
    "nudged_long_before": -5.6,  # any new card came
    "carried": -9.9,  # far, and in one movement
    "carried_elsewhere": -2.9,
    "carried_turn_intact": -5.2,
    "carried_yet_covered": 3.0,  # a card lies in its place, so it may still be there
    "carried_from_a_pile": 3.1,
    "returned": -0.3,  # after a time out of sight
    "returned_elsewhere": -2.4,
    "returned_exactly": -9.0,
    "returned_turn_unswept": -6.6,
    "returned_as_a_pair": -7.1,
    "returned_together": -10.0,  # with the cards that it went with, in one instant, as when a veil is lifted
    "resurfaced": -14.0,  # from under later cards
    "resurfaced_turn_overlaid": 9.0,
    "unseen": -7.2,  # during a gap in the frames
    "unseen_elsewhere": -1.0,
    "unseen_turn_kept": -9.2,
    # For each hand: its shape
    "extra": -0.1,
    "each_extra": -0.9,
    "carried_beside_a_new_card": 2.9,
    "stacked": -5.0,
    "loose": -3.5,
    "apart": -14.0,
    # Its place, for each of its cards. "war" holds whenever old cards are in the way, or the seats are unsure
    "off_seat": -2.7,
    "far_from_seat": -0.5,
    "war_off_seat": -2.7,
    "war_far_from_seat": -0.1,
    "out_of_reach": -3.8,
    "between_seats": -1.4,
    "nearer_another_seat": -6.0,
    "out_of_turn": -5.8,
    # Before there are seats
    "first_hand": -0.1,
    "first_extra": -4.0,
    "first_short": -0.1,
    "first_parted": -4.4,  # it is short, yet another card lies beside it
    "first_mingled": -1.9,  # another card is as near to its cards as they are to each other
    "first_lone": -2.2,  # nobody else has turned anything
    "first_spare_hand": -7.4,
    # For the table
    "whole": 5.0,
    "first_whole": 3.8,
}


def weigh(clues: Clues) -> float:
    return sum([WEIGHTS[name] * value for name, value in clues.items() if value])
