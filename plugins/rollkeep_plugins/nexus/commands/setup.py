"""Setting up by typing: the Blight Lord, the Heroes and their speeds, and card lists if the group has them."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal

from rollkeep.api import DISCARD, Hero, Option, Refusal, Reply, Seat, command, counted, listed, named, read_cards
from rollkeep_plugins.nexus import setup, upgrades
from rollkeep_plugins.nexus.rules import decks, encounters, fair_play, phases, sides
from rollkeep_plugins.nexus.state import DEALT, MAX_NAME, Adventurer, Ctx, Speed

DUNGEONS_DEALT = 2 * len(encounters.DOORS)


@command("nexus setup", joins=True, kind="setup")
def set_up(
    ctx: Ctx,
    lord: Annotated[Seat | None, "Who plays the Blight Lord. Left out, you do."] = None,
    restart: Annotated[bool, "For the GM: abandon the game in progress."] = False,
    on_table: Annotated[bool | None, "Whether you play with real cards. Left out, as last time, or else yes."] = None,
) -> Reply:
    """Set up a game of Beneath Nexus, or see what the set-up still needs."""
    is_setting_up, is_new = ctx.state.phase == "setup", restart or on_table is not None
    if is_setting_up and (seated := ctx.state.lord) is not None:
        if lord is not None or is_new:
            what = "set the game up afresh" if lord is None else "change who the Blight Lord is"
            fair_play.require_seat(ctx, seated, what)
        if lord is None and not restart:
            lord = seated
    elif is_setting_up and lord is not None:
        fair_play.require_seat(ctx, lord, f"make {lord} the Blight Lord")
    if ctx.in_lobby and is_new:
        ctx.require_consent("begin the game that players are joining")
    if is_new or not is_setting_up:
        ctx.begin(restart=restart, keeps_board=upgrades.kept_board(ctx) if on_table is None else not on_table)
        setup.clear_table(ctx, [Adventurer(hero.name, hero.speed) for hero in ctx.state.heroes])
    return ctx.start(setup.begin, lord=ctx.seat if lord is None else lord)


def _party_names(ctx: Ctx, _: Mapping[str, str]) -> list[str]:
    return [hero.name for hero in (ctx.party.heroes if ctx.may_correct else ctx.heroes_of(ctx.seat))]


@command("nexus hero", joins=True, kind="setup")
def enlist(
    ctx: Ctx,
    name: Annotated[str, Option("The Hero's name. You may run several.", length=MAX_NAME, suggest=_party_names)],
    speed: Annotated[Speed, "The speed on the Hero card."],
) -> Reply:
    """Bring a Hero into the game, or change a Hero's speed."""
    phases.require(ctx, "setup", *DEALT)
    if ctx.state.phase != "setup" and not named(name, sides.heroes(ctx)):
        raise Refusal(f"The cards are dealt, so {name} must wait for the next game.")
    hero = named(name, ctx.party.heroes)
    if hero is None:
        hero = ctx.party.add_hero(name, ctx.seat)
        if fault := setup.party_fault(ctx):
            raise Refusal(fault)
    else:
        fair_play.require_seat(ctx, hero.seat, f"set the speed of {hero}")
    if ctx.state.phase != "setup" and not ctx.gms:
        ctx.require_consent(f"make {hero} {speed} in mid-game")
    return setup.set_speed(ctx, speed, hero)


@command("nexus cards", kind="setup")
def card_list(
    ctx: Ctx,
    deck: Annotated[Literal["spells", "monsters", "relics", "dungeons", "abilities"], "Which deck."],
    cards: Annotated[
        str | None, Option("Its cards, like “Bolt, 2x Ward”, or just how many.", length=4_000, multiline=True)
    ] = None,
    hero: Annotated[Hero | None, Option("Whose abilities. Left out, your Hero's.", any_hero=True)] = None,
) -> Reply:
    """Show a deck's card list and discards or, before the deal, give the list."""
    owner = (hero or ctx.my_hero()) if deck == "abilities" else None
    kind = decks.abilities(owner.name) if owner else decks.SHARED[deck]
    if cards is None:
        return _show_deck(ctx, kind)
    if ctx.state.phase != "setup":
        raise Refusal("Card lists are given after /nexus setup and before the deal.")
    fair_play.require_seat(ctx, owner.seat if owner else sides.lord(ctx).seat, "list that deck")
    names = read_cards(cards, kind.placeholder)
    if owner and len(names) != kind.size:
        raise Refusal(f"A Hero has {kind.size} Ability cards, and that list has {len(names)}. Write copies as 2x Ward.")
    if kind is decks.DUNGEONS and len(names) < DUNGEONS_DEALT:
        raise Refusal(f"A game deals {DUNGEONS_DEALT} Dungeons, so list at least that many.")
    ctx.new_deck(kind.name, names)
    ctx.state.stocked = [name for name in ctx.state.stocked if name != kind.name]
    return Reply(f"The {kind.name}: {kind.summary(ctx)}.", "The list is kept for later games in this campaign.")


def _may_hold_secrets(ctx: Ctx, kind: decks.Kind) -> bool:
    """Whether another player may have named a placeholder of this deck in their hand."""
    others = [side for side in sides.everyone(ctx) if side.seat != ctx.seat] if ctx.state.phase in DEALT else []
    return kind.name not in ctx.state.named_decks and any(decks.of_side(side.name) == kind for side in others)


def _show_deck(ctx: Ctx, kind: decks.Kind) -> Reply:
    deck, copies = kind.deck(ctx), Counter(kind.cards(ctx))
    # Written as the command takes a list, so that it can be copied, edited and given again.
    separator = "; " if any("," in card for card in copies) else ", "
    names = separator.join(f"{count}x {card}" if count > 1 else card for card, count in copies.items())
    unseen = [f"{deck.count(decks.UNSEEN)} face down"] if deck.count(decks.UNSEEN) else []
    is_secret = _may_hold_secrets(ctx, kind)
    size = counted(copies.total(), "card") if is_secret else kind.summary(ctx)
    return Reply(
        f"The {kind.name}: {size}, {deck.count()} in the deck.",
        names if kind.names(ctx) and not is_secret else "",
        f"Discards: {listed([*deck.cards(DISCARD), *unseen]) or 'none'}",
        private=True,
    )
