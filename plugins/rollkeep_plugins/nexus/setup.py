"""From the first player's joining to the deal."""

from collections.abc import Iterator
from typing import get_args

from rollkeep.api import Hero, Question, Reply, Seat, counted, listed, named, step
from rollkeep_plugins.nexus.rules import decks, encounters, roles, sides
from rollkeep_plugins.nexus.settings import HEROES_AIM
from rollkeep_plugins.nexus.state import LORD, MAX_HEROES, Adventurer, Ctx, Speed, State

USUAL_PARTY = range(3, 6)


@step("lobby.join")
def join(ctx: Ctx) -> None:
    """The first to join after /start clears away any earlier game."""
    if ctx.in_lobby and ctx.state.lobby != "gathering":
        clear_table(ctx, [])
        ctx.state.lobby = "gathering"


@step("lobby.begin")
def begin(ctx: Ctx, lord: Seat | None = None) -> Reply | None:
    """A typed set-up names the Blight Lord, and is told what is left to do."""
    state = ctx.state
    if state.phase == "setup" and state.lobby and not ctx.in_lobby:
        state.lobby = "begun"
    if lord is None:
        return None
    state.lord, state.lord_card = lord, state.lord_card if lord == state.lord else ""
    for kind in _decks_in_use(ctx):
        kind.gather(ctx)
    ctx.show_questions()
    return Reply(f"Beneath Nexus: {lord} is the Blight Lord.", *_checklist(ctx))


def clear_table(ctx: Ctx, heroes: list[Adventurer]) -> None:
    ctx.state = State("setup", heroes=heroes, printed_hp=ctx.state.printed_hp, stocked=ctx.state.stocked)
    for kind in decks.SHARED.values():
        kind.gather(ctx)


def advance(ctx: Ctx) -> None:
    """Once no more can join, the last to pick a side has the cards dealt."""
    if ctx.state.lobby == "begun" and _may_deal(ctx) and not roles.undecided(ctx):
        deal(ctx, "")


def questions(ctx: Ctx) -> Iterator[Question]:
    for hero in roles.without_speed(ctx)[:MAX_HEROES]:
        prompt = f"What speed is on the card of {hero}?"
        yield Question(set_speed, prompt, get_args(Speed), by=hero.seat, arguments={"hero": hero}, fact=True)
    yield from roles.questions(ctx)
    if _may_deal(ctx):
        is_open = ctx.state.lobby is None
        yield Question(deal, "Deal once every Hero is in.", ["Deal"], waits=False, posted=is_open, fact=True)
        if is_open:  # Anyone may deal, but only the Blight Lord is reminded to.
            yield Question(deal, "Gather the Heroes, then deal.", ["Deal"], by=sides.lord(ctx).seat, posted=False)


def _may_deal(ctx: Ctx) -> bool:
    if ctx.state.lobby == "gathering" or ctx.state.lord is None or not roles.enlisted(ctx):
        return False
    return ctx.state.lobby == "begun" or not (roles.without_speed(ctx) or party_fault(ctx))


@step("setup.deal")
def deal(ctx: Ctx, _: str) -> None:
    ctx.state.heroes = [record for record in ctx.state.heroes if record.name in map(str, ctx.party.heroes)]
    ctx.state.lobby = None
    encounters.deal(ctx)
    party = counted(len(ctx.state.heroes), "Hero", "Heroes")
    for line in (ctx.recap(f"The cards are dealt: {party} against the Blight Lord."), *_remarks(ctx)):
        ctx.say(line)


@step("setup.speed")
def set_speed(ctx: Ctx, speed: Speed, hero: Hero) -> Reply:
    return Reply(roles.give_speed(ctx, hero, speed), _roll_call(ctx) if ctx.state.phase == "setup" else "")


def _decks_in_use(ctx: Ctx) -> list[decks.Kind]:
    return [*decks.SHARED.values(), *(decks.abilities(hero.name) for hero in ctx.party.heroes)]


def party_fault(ctx: Ctx) -> str:
    """Why this party cannot be dealt in, if it cannot."""
    if named(LORD, ctx.party.heroes):
        return f"A Hero cannot be called {LORD}. Use another name; /party leave takes a hero out."
    is_full = len(ctx.party.heroes) > MAX_HEROES
    return f"Beneath Nexus takes at most {MAX_HEROES} Heroes. Make room with /party leave." if is_full else ""


def _checklist(ctx: Ctx) -> Iterator[str]:
    yield "1. Each Hero's player taps Join in /play, or types /nexus hero with the name and speed on the card."
    yield _roll_call(ctx)
    yield "2. If you like, name the cards with /nexus cards. With real cards in hand, placeholders keep the counts."
    for kind in _decks_in_use(ctx):
        is_our_size = kind is decks.SPELLS and len(kind.cards(ctx)) == kind.size and not kind.names(ctx)
        guess = " (our default: 20 standard and the Blight Lord's 10)" if is_our_size else ""
        yield f"• {kind.name[0].upper()}{kind.name[1:]}: {kind.summary(ctx)}{guess}"
    yield "3. Tap Deal, which appears once each Hero has a speed."
    if ctx.gms and ctx.state.lord not in (*ctx.players, *ctx.gms):
        yield f"{ctx.state.lord} must also take a seat, with /campaign join."


def _roll_call(ctx: Ctx) -> str:
    heroes = [f"{hero} ({roles.speeds(ctx).get(hero.name, 'speed not given')})" for hero in ctx.party.heroes]
    return f"Heroes so far: {listed(heroes) or 'none'}. {party_fault(ctx)}".strip()


def _remarks(ctx: Ctx) -> Iterator[str]:
    heroes = sides.heroes(ctx)
    yield "Tap Play to see your hand."
    if len(heroes) not in USUAL_PARTY:
        yield f"Reviews say the game suits {USUAL_PARTY[0]} to {USUAL_PARTY[-1]} Heroes, so it may be unbalanced."
    if doubled := [hero for hero in heroes if hero.seat == ctx.state.lord]:
        yield f"{ctx.state.lord} plays the Blight Lord and also {listed(doubled)}, and sees both sides' cards."
    if ctx.keeps_board and not ctx.setting(HEROES_AIM):
        yield "To save waits, the Blight Lord picks each Monster's target. The rulebook has the Heroes do that."
    unnamed = [kind for kind in decks.dealt(ctx) if kind.name not in ctx.state.named_decks]
    if lacking := [f"some {kind.name}" if kind.names(ctx) else kind.name for kind in unnamed]:
        is_all = lacking == [kind.name for kind in decks.dealt(ctx)]
        yield f"Numbered placeholders stand in for {'every card' if is_all else listed(lacking)}."
        if ctx.keeps_board:
            yield "Number your own cards to match. Each is asked about once, when it first comes face up."
        yield "To give one its real name, tap Name a card in /play."
