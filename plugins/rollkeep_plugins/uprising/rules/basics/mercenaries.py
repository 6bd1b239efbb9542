"""The Mercenaries: from the deck to a Sea Tower, to a faction, to a Graveyard, and out of the game."""

from rollkeep.api import PILE, REMOVED, Deck, Refusal, Reply, look_up, named
from rollkeep_plugins.uprising.card_kinds import MERCENARY
from rollkeep_plugins.uprising.rules.basics.factions import score_side
from rollkeep_plugins.uprising.settings import MERCENARIES
from rollkeep_plugins.uprising.state import SIDES, Ctx, Faction, Side

GRAVEYARD_VP, MAX_TOWERS = 2, 20
# A card's place in play begins with one of these, and reads as a phrase: "hired by Krowh".
AT, HIRED, KEPT, BURIED = "at ", "hired by ", "kept by ", "in the "
GRAVEYARDS = {side: f"{BURIED}{side.title()} Graveyard" for side in SIDES}
FOR_HIRE = (AT, KEPT, *(f"{graveyard}, {KEPT}" for graveyard in GRAVEYARDS.values()))


def deck(ctx: Ctx) -> Deck:
    return ctx.deck(MERCENARIES.key)


def whereabouts(ctx: Ctx) -> dict[str, str]:
    """Each Mercenary's place."""
    if MERCENARIES.key not in ctx.decks:
        return {}
    cards = deck(ctx)
    return {card: place for place in cards.places() for card in cards.cards(place)}


def recruit(ctx: Ctx, faction: Faction, card: str | None = None) -> Reply:
    """Give a faction a card straight from the deck."""
    check_may_own(faction)
    drawn = _draw(ctx, f"{HIRED}{faction}", card)
    return Reply(ctx.recap(f"{drawn} joins {faction}."), data={"mercenary": drawn})


def empty_graveyards(ctx: Ctx) -> None:
    """Score the Mercenaries in each Graveyard as one faction. Only the Pirates get theirs back."""
    for side, graveyard in GRAVEYARDS.items():
        buried = {card: place for card, place in whereabouts(ctx).items() if place.startswith(graveyard)}
        if buried:
            ctx.note(ctx.recap(f"Mercenaries {graveyard} score {GRAVEYARD_VP} VP, however many they are."))
            score_side(ctx, side, GRAVEYARD_VP)
        for card, place in buried.items():
            move_card(ctx, card, f"{KEPT}{keeper}" if (keeper := keeper_of(place)) else REMOVED)


def keeper_of(place: str) -> str:
    """The Pirates who hold the card of a destroyed Mercenary, if any do."""
    return place.partition(KEPT)[2] if place.startswith((KEPT, BURIED)) else ""


def owner_of(place: str) -> str:
    """The faction that holds the card, if any does."""
    return place.removeprefix(HIRED) if place.startswith(HIRED) else keeper_of(place)


def move_card(ctx: Ctx, card: str, place: str) -> None:
    deck(ctx).move(card, whereabouts(ctx)[card], place)
    ctx.changed(f"{card}: {place}")


def _draw(ctx: Ctx, place: str, card: str | None) -> str:
    if not deck(ctx).count():
        raise Refusal("The Mercenaries deck is empty.")
    if card:
        return deck(ctx).move(look_up(card, deck(ctx).cards(PILE), "a Mercenary in the deck"), PILE, place)
    return deck(ctx).draw(place)[0]


def check_may_own(faction: Faction) -> None:
    if faction.kind == "titans":
        raise Refusal("Titans cannot own a Mercenary. They may hire one for another faction, named with owner:.")


def _take_token(ctx: Ctx, tower: str) -> None:
    if len(ctx.state.towers) >= MAX_TOWERS:
        raise Refusal(f"At most {MAX_TOWERS} Sea Towers are tracked. Take one off the list with Fix in /play.")
    ctx.state.towers.append(tower)


def open_tower(ctx: Ctx, tower: str, card: str | None = None) -> None:
    _take_token(ctx, tower)
    drawn = _draw(ctx, f"{AT}{tower}", card)
    ctx.cards.show(drawn, kind=MERCENARY)
    ctx.say(ctx.recap(f"{drawn} is for hire at {tower}."), mercenary=drawn)
    ctx.say("A Hero there can pay its card's cost, for no AP.")


def lose_tower(ctx: Ctx, tower: str) -> Reply:
    known = named(tower, ctx.state.towers)
    if known is None:
        _take_token(ctx, tower)
        return Reply(f"{tower} is gone, and its Mercenary token with it.")
    for card in deck(ctx).cards(f"{AT}{known}"):
        move_card(ctx, card, REMOVED)
    return Reply(f"{known} is gone.")


def bury(ctx: Ctx, card: str, owner: Faction | None, graveyard: Side) -> Reply:
    is_kept = owner and owner.kind == "pirates"
    move_card(ctx, card, GRAVEYARDS[graveyard] + (f", {KEPT}{owner}" if is_kept else ""))
    advice = f"Its card stays with {owner}, to be hired again in a Build phase." if is_kept else ""
    return Reply(ctx.recap(f"{card} is destroyed."), advice)
