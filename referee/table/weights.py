"""What each clue adds to the log-odds of an explanation. `python -m datasets.simulator.fit` fits them."""

Clues = dict[str, float]  # how far each holds, mostly from 0 to 1

MARGIN = 4.0  # for a call, over the best explanation that gives any seat other ranks

WEIGHTS = {
    # For each card in a hand: whether it is a card at all, and was laid by itself
    "card": 7.7,
    "laid": 3.0,  # it has been seen at rest, free of fingers
    "first_laid": 0.3,
    "unread": -0.7,
    "faint": -3.9,  # unread, with low scores
    "flickering": -6.8,  # it comes and goes while nothing changes
    "misread": -4.0,  # it has only been glimpsed, just where another card still seems to lie
    "odd_size": -5.4,
    "background": -8.0,  # its place matches the bare table
    "first_background": -8.9,
    "unstirred": -11.0,  # nothing has happened there since the last turn
    "corner": -2.0,  # its face has never shown
    "corner_by_a_card": -8.7,
    "corner_under_a_card": -0.6,
    "corner_under_an_old_card": -5.4,
    "heaped": -3.2,  # it came together with a card that lies squarely on or under it
    "on_a_heap": -7.8,  # where winnings have lain
    "riffled": -15.0,  # other faces flashed by in its place just now
    "elsewhere": -0.1,  # away from where cards have been played
    "elsewhere_unseen": -5.2,
    "elsewhere_in_a_sweep": -7.2,
    "elsewhere_as_a_pile_went": -12.0,
    "used_up": -4.9,  # the game has no copy of its rank left
    "first_used_up": -11.2,
    # How its twin, a missing old card of its rank, would have had to come there
    "twin_found": -1.7,  # another card accounts for the twin
    "nudged": -12.6,  # near, and in one movement
    "nudged_not_at_all": -12.0,
    "nudged_turn_intact": -4.9,  # the rest of the twin's turn is still there
    "nudged_turn_overlaid": 1.4,  # the rest is under new cards
    "nudged_and_replaced": 5.0,  # a new card lies where the twin lay
    "nudged_and_overlaid": -5.0,  # a new card lies on it
    "nudged_long_before": -6.3,  # any new card came
    "carried": -11.1,  # far, and in one movement
    "carried_elsewhere": -4.8,
    "carried_turn_intact": -4.4,
    "carried_yet_covered": 2.1,  # a card lies in its place, so it may still be there
    "carried_from_a_pile": 3.6,
    "returned": -0.7,  # after a time out of sight
    "returned_elsewhere": -4.3,
    "returned_exactly": -10.5,
    "returned_turn_unswept": -8.6,
    "returned_as_a_pair": -7.6,
    "returned_together": -10.6,  # with the cards that it went with, in one instant, as when a veil is lifted
    "resurfaced": -15.0,  # from under later cards
    "resurfaced_turn_overlaid": 9.0,
    "resurfaced_yet_covered": 6.0,  # a new card lies in its place, and this one lies beside it
    "unseen": -8.3,  # during a gap in the frames
    "unseen_elsewhere": -1.0,
    "unseen_turn_kept": -9.2,
    # For each hand: its shape
    "extra": -0.1,
    "each_extra": -1.0,
    "extra_banked": -4.0,  # the card too many may be the top of a pile of winnings
    "carried_beside_a_new_card": 3.8,
    "stacked": -5.0,
    "loose": -2.9,
    "apart": -15.8,
    # Its place, for each of its cards. "war" holds whenever old cards are in the way, or the seats are unsure
    "off_seat": -2.4,
    "far_from_seat": -1.1,
    "war_off_seat": -2.9,
    "war_far_from_seat": -0.1,
    "out_of_reach": -3.9,
    "between_seats": -1.9,
    "nearer_another_seat": -4.0,
    "out_of_turn": -6.3,
    # Before there are seats
    "first_hand": -0.1,
    "first_extra": -4.7,
    "first_short": -0.1,
    "first_parted": -5.3,  # it is short, yet another card lies beside it
    "first_mingled": -1.9,  # another card is as near to its cards as they are to each other
    "first_lone": -2.2,  # nobody else has turned anything
    "first_spare_hand": -8.2,
    # For the table
    "whole": 4.6,
    "first_whole": 3.3,
}


def weigh(clues: Clues) -> float:
    return sum([WEIGHTS[name] * value for name, value in clues.items() if value])
