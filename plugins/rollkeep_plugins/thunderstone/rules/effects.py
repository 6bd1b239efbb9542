"""The few general moves by which a player does what a card's text says."""

from collections.abc import Iterator

from rollkeep.api import DISCARD, SUPPLY, Action, Field, Reply, Seat, Secret, listed, menu
from rollkeep_plugins.thunderstone.rules import battle, decks, hall, pictures
from rollkeep_plugins.thunderstone.state import Ctx

_TOTALS = {"attack": "Attack", "light": "Light", "gold": "Gold", "xp": "XP", "buys": "Purchases"}
_NOT_UP = "You can move monsters only on your own turn, once you are in the village or the dungeon."
_NO_FIGHT = "You have one fight on your own turn in the dungeon, and none at any other time. /play shows what is left."


@menu("effects.apply")
def offer(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    yield Action("Card effect", effects, seat, prompt="What does the card make you do?")


@menu("effects.which")
def effects(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    """Only the sizes of piles decide, so the menu says nothing of a hidden hand."""
    is_up = decks.is_revealed(ctx, seat)
    yield Action("Change my totals" if is_up else "Change my XP", _change_totals)
    deck, village = decks.own(ctx, seat), decks.village(ctx)
    no_hand = "" if deck.count(decks.hand_place(ctx, seat)) else "Your hand is empty."
    no_discards = "" if deck.count(DISCARD) else "Your discard pile is empty."
    no_deck = "Your deck is empty." if no_discards and not deck.count() else ""
    yield Action("Draw a card", _draw, why_not=no_deck)
    yield Action("Discard a card", _discard, why_not=no_hand)
    yield Action("Destroy a card", _destroy, why_not=no_hand)
    yield Action("Put a card on my deck", _stack, why_not=no_hand)
    yield Action("Reveal my top card", _reveal, why_not=no_deck)
    yield Action("Destroy a discard", _destroy_discard, why_not=no_discards)
    yield Action("Take back a discard", _take_back, why_not=no_discards)
    yield Action("Gain a village card", _gain, why_not="" if village.count(SUPPLY) else "The village is sold out.")
    yield Action("Gain a curse", _gain_curse, why_not="" if village.count() else "No curse is left.")
    yield from hall.card_effects(ctx, "" if is_up else _NOT_UP)
    no_fight = "" if is_up and battle.may_fight(ctx) else _NO_FIGHT
    yield Action(
        "Decide a fight myself", battle.results, prompt="Which monster do you fight, and who wins?", why_not=no_fight
    )


def _change_totals(ctx: Ctx) -> Reply:
    names = _TOTALS if decks.is_revealed(ctx, ctx.seat) else ["xp"]
    boxes = [Field(name, f"{_TOTALS[name]} to add", required=False, low=-99, high=99, example="1") for name in names]
    typed = ctx.fill_in("totals", "By how much? A minus sign takes away.", "Enter the change", boxes)
    by, turn, xp = {name: typed.get(name) or 0 for name in _TOTALS}, ctx.state.turn, ctx.state.xp
    turn.attack += by["attack"]
    turn.light += by["light"]
    turn.gold += by["gold"]
    turn.buys = max(turn.buys + by["buys"], 0)
    xp[ctx.seat] = max(xp[ctx.seat] + by["xp"], 0)
    changes = listed(f"{amount:+} {_TOTALS[name]}" for name, amount in by.items() if amount)
    return Reply(f"A card gives {ctx.seat} {changes}." if changes else f"{ctx.seat} changes nothing.")


def _draw(ctx: Ctx) -> Reply:
    (card,) = decks.own(ctx, ctx.seat).draw(decks.hand_place(ctx, ctx.seat))
    if not decks.is_revealed(ctx, ctx.seat):
        return Reply(f"{ctx.seat} draws a card.", Secret(ctx.seat, [pictures.hand(ctx, ctx.seat)]))
    ctx.cards.show(card)
    return Reply(f"{ctx.seat} draws {card}.")


def _discard(ctx: Ctx) -> Reply:
    card = _from_hand(ctx, "Which card do you discard?")
    decks.own(ctx, ctx.seat).move(card, decks.hand_place(ctx, ctx.seat), DISCARD)
    return Reply(f"{ctx.seat} discards {card}.")


def _destroy(ctx: Ctx) -> Reply:
    card = _from_hand(ctx, "Which card do you destroy?")
    decks.destroy(ctx, ctx.seat, card, decks.hand_place(ctx, ctx.seat))
    return Reply(ctx.recap(f"{ctx.seat} destroys {card}."))


def _stack(ctx: Ctx) -> Reply:
    card = _from_hand(ctx, "Which card goes on top of your deck?")
    decks.own(ctx, ctx.seat).stack(card, decks.hand_place(ctx, ctx.seat))
    return Reply(f"{ctx.seat} puts {card if decks.is_revealed(ctx, ctx.seat) else 'a card'} on their deck.")


def _reveal(ctx: Ctx) -> Reply:
    (card,) = decks.own(ctx, ctx.seat).draw(DISCARD)
    ctx.cards.show(card)
    return Reply(f"{ctx.seat} reveals {card}, and discards it.")


def _destroy_discard(ctx: Ctx) -> Reply:
    card = _from_discards(ctx, "Which card do you destroy?")
    decks.destroy(ctx, ctx.seat, card, DISCARD)
    return Reply(ctx.recap(f"{ctx.seat} destroys {card} from their discard pile."))


def _take_back(ctx: Ctx) -> Reply:
    card = _from_discards(ctx, "Which card goes to your hand?")
    decks.own(ctx, ctx.seat).move(card, DISCARD, decks.hand_place(ctx, ctx.seat))
    return Reply(f"{ctx.seat} takes {card} back from their discard pile.")


def _gain(ctx: Ctx) -> Reply:
    card = ctx.choose("card", "Which card do you gain?", decks.village(ctx).cards(SUPPLY))
    decks.gain(ctx, ctx.seat, card)
    ctx.cards.show(card)
    return Reply(ctx.recap(f"{ctx.seat} gains {card}."))


def _gain_curse(ctx: Ctx) -> Reply:
    (card,) = decks.village(ctx).draw(DISCARD, into=decks.own(ctx, ctx.seat))
    ctx.cards.show(card)
    return Reply(ctx.recap(f"{ctx.seat} gains {card}."))


def _from_hand(ctx: Ctx, prompt: str) -> str:
    return str(ctx.choose("card", prompt, decks.held(ctx, ctx.seat), secret=not decks.is_revealed(ctx, ctx.seat)))


def _from_discards(ctx: Ctx, prompt: str) -> str:
    """The latest discard comes first."""
    return str(ctx.choose("card", prompt, decks.own(ctx, ctx.seat).cards(DISCARD)[::-1]))
