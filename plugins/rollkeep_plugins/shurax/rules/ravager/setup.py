"""Taking the Ravager's seat: Augmentations, the first Ritual, the deck and the opening hand."""

from collections import Counter

from rollkeep.api import KEEPER, PLAY, Field, Question, Refusal, Reply, Seat, counted, hand, listed, read_cards, step
from rollkeep_plugins.shurax.rules.ravager import augment, cards, rituals, sheet
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.ravager import ABILITIES, RavagerState


def set_up(ctx: Ctx, heroes: int, card_list: str | None, *, restart: bool) -> Reply:
    earlier = ctx.state.ravager
    if earlier.playing and not restart:
        raise Refusal(f"{earlier.seat} is already playing the Ravager here. The GM can begin anew with restart:true.")
    if restart:
        augment.wipe(ctx, by_gm=True)
    ravager = ctx.state.ravager
    ravager.seat, ctx.state.overland.ravager_seat = ctx.seat, None
    _augment_once(ctx, ravager, heroes)
    (first,) = ctx.roll_table("initial-ritual")
    ravager.rituals = [rituals.new_ritual(ctx, first.text)]
    ctx.new_deck(cards.DECK, [])
    if card_list is None:
        ctx.then(enter_deck)
    else:
        _deal_list(ctx, card_list)
    return Reply(
        ctx.recap(f"{ctx.seat} is the Ravager, against {counted(heroes, 'hero', 'heroes')}."),
        sheet.summary(ravager, *ABILITIES, "rp"),
        sheet.summary(ravager, "health", "energy", "outlast"),
        data={"ranks": ravager.ranks, "ritual": first.text},
    )


def hand_over(ctx: Ctx, player: Seat) -> Reply:
    """The hand is a secret, so an empty GM's seat gives nobody else this power."""
    old = sheet.seat(ctx)
    if ctx.seat not in (old, *ctx.gms):
        raise Refusal(f"Only {old} or the GM can hand over the Ravager. With no GM, /campaign start seats one.")
    if player == old:
        raise Refusal(f"{old} plays the Ravager already. Name another player.")
    if player not in (*ctx.players, *ctx.gms):
        raise Refusal(f"{player} is not in this campaign. They can join with /campaign join.")
    ctx.state.ravager.seat = player
    held = cards.deck(ctx).move_all(hand(old), hand(player))
    ctx.whisper(player, cards.describe_hand(ctx))
    return Reply(f"{player} takes over the Ravager from {old}.", f"Its hand of {counted(len(held), 'card')} goes too.")


@step("ravager.deck")
def enter_deck(ctx: Ctx) -> Reply:
    box = Field("cards", "A count, or the cards' names, one a line", multiline=True, example="40")
    prompt = "The book does not list the Ravager's deck. Enter how many cards yours has, or their names."
    asked = [Question("deck", prompt, ["Enter the deck"], by=KEEPER, fields=[box])]
    if known := cards.library_deck(ctx):
        button = f"Use the library's {counted(len(known), 'card')}"
        asked.append(Question("library", "Or use the cards that this server has entered.", [button], by=KEEPER))
    source, answer = ctx.ask_any(*asked)
    if source == "library":
        _deal(ctx, known)
    else:
        _deal_list(ctx, answer["cards"])
        _remember_deck(ctx, read_cards(answer["cards"]))
    return Reply("The Ravager's deck is ready.")


def _augment_once(ctx: Ctx, ravager: RavagerState, heroes: int) -> None:
    if not ravager.heroes:
        augment.roll_augmentations(ctx, heroes)
    elif ravager.heroes == heroes:
        ctx.note("The Augmentations that were rolled earlier stand.")
    else:
        raise Refusal(
            f"The Augmentations were rolled for {counted(ravager.heroes, 'hero', 'heroes')}. "
            "Use that number, or have the GM roll afresh with restart:true."
        )


def _remember_deck(ctx: Ctx, pile: list[str]) -> None:
    for card, copies in Counter(pile).items():
        kind, needed = cards.kind_of(ctx, card), cards.remnants_needed(ctx, card)
        cards.remember(ctx, card, copies=copies, type=kind, remnants=needed)


def _deal_list(ctx: Ctx, card_list: str) -> None:
    _deal(ctx, read_cards(card_list), are_placeholders=card_list.isascii() and card_list.strip().isdecimal())


def _deal(ctx: Ctx, pile: list[str], *, are_placeholders: bool = False) -> None:
    ravager = ctx.state.ravager
    deck = ctx.new_deck(cards.DECK, [])
    for ritual in ravager.rituals:
        if listed_as := cards.find(ritual.name, pile):
            ritual.card = listed_as
            pile.remove(listed_as)
        elif are_placeholders:
            del pile[-1:]
        else:
            ctx.note(f"The list has no {ritual.name}, so that card is added.")
        deck.add([ritual.card], PLAY)
    deck.add(pile)
    what = "numbered card" if are_placeholders else "card"
    slotted = listed(ritual.name for ritual in ravager.rituals)
    ctx.note(f"The deck has {counted(len(pile), what)}, and {slotted} is in the Ritual slot.")
    cards.draw(ctx, 2 + (ravager.heroes + 1) // 2 + ravager.extra_cards)
