"""What each clue adds to the log-odds of an explanation. `python -m datasets.simulator.fit` sets the numbers."""

Clues = dict[str, float]  # how far each holds, mostly from 0 to 1

MARGIN = 4.0  # for a call, over the best explanation that gives any seat other ranks

WEIGHTS = {
    # For each card in a hand: whether it is a card at all, and was laid by itself
    "card": 6.0,
    "laid": 1.9,  # it has been seen at rest, free of fingers
    "first_laid": 1.3,
    "unread": -0.8,
    "faint": -1.8,  # unread, with low scores
    "flickering": -7.0,  # it comes and goes while nothing changes
    "odd_size": -5.3,
    "background": -7.0,  # its place matches the bare table
    "first_background": -4.9,
    "unstirred": -10.0,  # nothing has happened there since the last turn
    "corner": -1.0,  # its face has never shown
    "corner_by_a_card": -5.1,
    "corner_under_a_card": -2.8,
    "corner_under_an_old_card": -6.0,
    "heaped": -0.1,  # it came together with a card that lies squarely on or under it
    "on_a_heap": -5.1,  # where winnings have lain
    "riffled": -11.5,  # other faces flashed by in its place just now
    "elsewhere": -0.1,  # away from where cards have been played
    "elsewhere_unseen": -4.3,
    "elsewhere_in_a_sweep": -3.2,
    "elsewhere_as_a_pile_went": -8.0,
    "used_up": -5.8,  # the game has no copy of its rank left
    "first_used_up": -10.0,
    # How its twin, a missing old card of its rank, would have had to come there
    "twin_found": -1.5,  # another card accounts for the twin
    "nudged": -10.3,  # near, and in one movement
    "nudged_not_at_all": -10.0,
    "nudged_turn_intact": -4.2,  # the rest of the twin's turn is still there
    "nudged_turn_overlaid": 1.7,  # the rest is under new cards
    "nudged_and_replaced": 5.0,  # a new card lies where the twin lay
    "nudged_and_overlaid": -5.0,  # a new card lies on it
    "nudged_long_before": -4.5,  # any new card came
    "carried": -7.9,  # far, and in one movement
    "carried_elsewhere": -3.0,
    "carried_turn_intact": -5.4,
    "carried_turn_overlaid": 0.1,
    "returned": -0.9,  # after a time out of sight
    "returned_elsewhere": -1.0,
    "returned_exactly": -7.0,
    "returned_turn_unswept": -4.6,
    "returned_as_a_pair": -5.2,
    "returned_together": -10.1,  # with the cards that it went with, in one instant, as when a veil is lifted
    "resurfaced": -11.1,  # from under later cards
    "resurfaced_turn_overlaid": 9.0,
    "unseen": -6.0,  # during a gap in the frames
    "unseen_elsewhere": -1.0,
    "unseen_turn_kept": -9.1,
    # For each hand: its shape
    "extra": -0.1,
    "each_extra": -0.1,
    "carried_beside_a_new_card": 2.2,
    "stacked": -8.0,
    "loose": -4.2,
    "apart": -12.0,
    # Its place, for each of its cards. "war" holds whenever old cards are in the way, or the seats are unsure
    "off_seat": -2.1,
    "far_from_seat": -2.0,
    "war_off_seat": -2.0,
    "war_far_from_seat": -0.3,
    "out_of_reach": -3.9,
    "between_seats": -1.6,
    "nearer_another_seat": -8.0,
    "out_of_turn": -5.3,
    # Before there are seats
    "first_hand": -0.1,
    "first_short": -0.1,
    "first_parted": -4.9,  # it is short, yet another card lies beside it
    "first_mingled": -3.9,  # another card is as near to its cards as they are to each other
    "first_lone": -2.4,  # nobody else has turned anything
    "first_spare_hand": -6.6,
    # For the table
    "whole": 5.1,
    "first_whole": 2.7,
}


def weigh(clues: Clues) -> float:
    return sum([WEIGHTS[name] * value for name, value in clues.items() if value])
