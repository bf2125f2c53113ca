"""What to do before the first turn."""

from referee.game.rules import FACE_VALUES, Rules
from referee.messages.phrase import Phrase, all_of, cards, plural_rank, sentences, series
from referee.ranks import RANKS


def how_to_deal(rules: Rules, players: int | None) -> list[Phrase]:
    """With `players` unknown it covers each number."""
    if players is None and len(rules.players) == 1:
        players = rules.players[0]
    return [_which_cards(rules), *_what_they_count(rules), _how_many_each(rules, players)]


def _which_cards(rules: Rules) -> Phrase:
    kept, deck = rules.ranks, cards(rules.size)
    out = [plural_rank(rank) for rank in RANKS[rules.options.deck] if rank not in kept]
    if not out:
        return Phrase("games.deal.all", cards=deck)
    if len(out) <= 5:
        return Phrase("games.deal.take_out", ranks=all_of(out), cards=deck)
    return Phrase("games.deal.only", first=plural_rank(kept[0]), last=plural_rank(kept[-1]), cards=deck)


def _what_they_count(rules: Rules) -> list[Phrase]:
    lettered = [rank for rank in rules.ranks if rank in FACE_VALUES and rules.multiplies]
    counts = [Phrase("games.deal.value", ranks=plural_rank(r), value=rules.value(r)) for r in lettered]
    return [Phrase("games.deal.values", values=all_of(counts))] if counts else []


def _how_many_each(rules: Rules, players: int | None) -> Phrase:
    if players == 1:
        return Phrase("games.deal.one_pile")
    if players is None:
        shares = (Phrase("games.deal.share", each=rules.size // n, players=n) for n in rules.players)
        return Phrase("games.deal.shares", shares=series(shares))
    each, spare = divmod(rules.size, players)
    aside = Phrase("games.deal.aside", cards=cards(spare)) if spare else None
    return sentences(Phrase("games.deal.each", cards=cards(each)), aside)
