"""The hall, the village and a hand, as pictures. A number that nobody has entered is left out."""

from collections import Counter

from rollkeep.api import Card, CardFace, Picture, Seat, counted, hand_picture, tableau_picture
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.card_kinds import HERO, IN_HAND, figures
from rollkeep_plugins.thunderstone.rules import decks, dungeon, totals
from rollkeep_plugins.thunderstone.state import Ctx


def hall(ctx: Ctx) -> Picture:
    """A row for each rank, so that a hoard lies beside its monster."""
    rows = {}
    for rank in dungeon.hall(ctx):
        card = card_kinds.card(ctx, rank.monster)
        hoard = card_kinds.cards(ctx, rank.hoard)
        darkness = dungeon.darkness(ctx, rank) + sum(int(each.fields.get("darkness", 0)) for each in (card, *hoard))
        more = "".join(f" + {each.varying['darkness']}" for each in (card, *hoard) if "darkness" in each.varying)
        rows[f"Rank {rank.number}{', Bearer' * dungeon.is_bearer(ctx, rank.monster)}"] = [
            _face(ctx, card, f"Darkness {darkness}{more}", *figures(card, "health", "xp", "vp")),
            *(_face(ctx, each, "Its hoard", *figures(each, "health")) for each in hoard),
        ]
    return tableau_picture(f"The hall: {counted(dungeon.cards_left(ctx), 'card')} to come", rows)


def village(ctx: Ctx) -> list[Picture]:
    """In two pictures, since one is not tall enough for the whole text of every card."""
    rows: dict[str, list[CardFace]] = {"heroes": [], "goods": []}
    for name, left in decks.stacks(ctx).items():
        card = card_kinds.card(ctx, name)
        numbers = [f"Cost {card.entered.get('cost', '?')}", *figures(card, *IN_HAND)]
        rows["heroes" if card.kind is HERO else "goods"].append(_face(ctx, card, *numbers, count=left))
    return [tableau_picture(f"The village's {wares}", {"": faces}) for wares, faces in rows.items()]


def hand(ctx: Ctx, seat: Seat) -> Picture:
    """It belongs in a Secret unless the hand is revealed."""
    cards = card_kinds.cards(ctx, sorted(decks.held(ctx, seat)))
    copies, distinct = Counter(card.name for card in cards), {card.name: card for card in cards}
    faces = [
        _face(ctx, c, *figures(c, *IN_HAND), count=copies[n] if copies[n] > 1 else None) for n, c in distinct.items()
    ]
    title, sums = f"{seat}'s hand" if decks.is_revealed(ctx, seat) else "Your hand", totals.add_up(cards)
    return hand_picture(
        f"{title}: Gold {sums.gold}, Attack {sums.attack}, Light {sums.light}" if sums else title, faces
    )


def _face(ctx: Ctx, card: Card, *caption: str, count: int | None = None) -> CardFace:
    return CardFace(card.name, card.text, ", ".join(caption), count, photo=ctx.cards.photo(card))
