"""Who plays what: each player takes a Hero, or the Blight Lord."""

from collections.abc import Iterator
from itertools import count
from typing import get_args

from rollkeep.api import Action, Field, Hero, Question, Refusal, Reply, Seat, menu, named
from rollkeep_plugins.nexus.card_kinds import BLIGHT_LORD, HERO
from rollkeep_plugins.nexus.rules.sides import HEALTH
from rollkeep_plugins.nexus.state import LORD, MAX_HEROES, MAX_NAME, Adventurer, Ctx, Speed

WHICH_LORD = "Which Blight Lord do you play?"


def questions(ctx: Ctx) -> Iterator[Question]:
    state, idle = ctx.state, undecided(ctx)
    is_stuck = not idle and (state.lobby == "begun" or (state.lobby is None and state.lord is None))
    for seat in ctx.players:
        given = {"seat": seat}
        if seat in idle:
            yield Question(roles, "Which side or Hero do you play?", by=seat, arguments=given, fact=True)
        elif is_stuck and state.lord is None:
            prompt = "Nobody is the Blight Lord yet. Whoever takes it gives up their Heroes."
            yield Question(roles, prompt, by=seat, arguments=given, fact=True)
        else:
            prompt = "You may take another Hero, or change your mind."
            yield Question(roles, prompt, by=seat, arguments=given, waits=is_stuck, posted=is_stuck)
    if state.lord is not None and not state.lord_card and ctx.keeps_board:  # The card gives its Spells and gems.
        yield Question(lords, WHICH_LORD, by=state.lord, arguments={"seat": state.lord}, fact=True)


@menu("lobby.role")
def roles(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    if ctx.state.lord is None or (ctx.in_lobby and ctx.state.lord not in ctx.players):
        yield Action(LORD, lords, seat, prompt=WHICH_LORD)
    if len(taken := enlisted(ctx)) < MAX_HEROES:
        known = dict.fromkeys([*map(str, ctx.heroes_of(seat)), *ctx.cards.names(HERO)])
        free = [name for name in known if len(name) <= MAX_NAME and not named(name, [LORD, *taken])]
        yield from (Action(name, take_hero, seat, name) for name in free[:20])
        yield Action("Another Hero", take_hero, seat, None)
    yield from (Action(f"Give up {name}", give_up, name) for name in _heroes_of(ctx, seat))


@menu("lobby.lord")
def lords(ctx: Ctx, seat: Seat) -> Iterator[Action]:
    yield from (Action(name, take_lord, seat, name) for name in ctx.cards.names(BLIGHT_LORD)[:24])
    yield Action("Another Blight Lord", take_lord, seat, None)


def take_lord(ctx: Ctx, seat: Seat, name: str | None) -> Reply:
    ctx.state.lord_card = name or _ask_name(ctx, "Blight Lord")
    for hero in [] if ctx.state.lord == seat else _heroes_of(ctx, seat):
        give_up(ctx, hero)
    ctx.state.lord = seat
    ctx.cards.show(ctx.state.lord_card, kind=BLIGHT_LORD)
    return Reply(f"{seat} plays {ctx.state.lord_card} as the Blight Lord.")


def take_hero(ctx: Ctx, seat: Seat, name: str | None) -> Reply:
    name = name or _ask_name(ctx, "Hero")
    if named(name, [LORD, *map(str, enlisted(ctx))]):
        raise Refusal(f"{name} is in this game already. Give another Hero's name.")
    card, hero = ctx.cards.get(HERO, name), named(name, ctx.party.heroes)
    speed = card.fields.get("speed") or ctx.choose("speed", f"What speed is on the card of {name}?", get_args(Speed))
    if hero and hero.seat != seat and not ctx.consenting([hero], f"pass to {seat}"):
        return Reply(f"{hero} stays with {hero.seat}.")
    hero = hero or ctx.party.add_hero(card.name, seat)
    hero.seat = seat
    if ctx.state.lord == seat:
        ctx.state.lord = None
    ctx.cards.remember(HERO, name, speed=speed)
    if card.text:
        ctx.cards.show(name, kind=HERO)
    return Reply(give_speed(ctx, hero, next(each for each in get_args(Speed) if each == speed)))


def _ask_name(ctx: Ctx, what: str) -> str:
    example = next(name for n in count(1) if not named(name := f"{what} {n}", ctx.party.heroes))
    box = Field("name", f"The name on your {what} card", example=example)
    name = str(ctx.fill_in("name", f"What is your {what} called?", "Give the name", [box])["name"])
    if len(name) > MAX_NAME:
        raise Refusal(f"A name has at most {MAX_NAME} characters, and that one has {len(name)}.")
    return name


def give_up(ctx: Ctx, name: str) -> Reply:
    """A sheet that has seen play stays in the party."""
    ctx.state.heroes = [record for record in ctx.state.heroes if record.name != name]
    hero = ctx.party.hero(name)
    if hero[HEALTH] is None and not hero.items:
        ctx.party.heroes.remove(hero)
    return Reply(f"{hero.seat} gives up {name}.")


def give_speed(ctx: Ctx, hero: Hero, speed: Speed) -> str:
    """Enlist a hero at this speed, and say so."""
    if hero.name not in speeds(ctx):
        ctx.state.heroes.append(Adventurer(hero.name, speed))
    next(record for record in ctx.state.heroes if record.name == hero.name).speed = speed
    return f"{hero.seat} plays {hero}, who is {speed}."


def enlisted(ctx: Ctx) -> list[Hero]:
    return [hero for hero in ctx.party.heroes if hero.name in speeds(ctx)]


def speeds(ctx: Ctx) -> dict[str, Speed]:
    return {record.name: record.speed for record in ctx.state.heroes}


def without_speed(ctx: Ctx) -> list[Hero]:
    """A typed set-up deals the whole party in, and /start only the Heroes that are picked."""
    return [] if ctx.state.lobby else [hero for hero in ctx.party.heroes if hero.name not in speeds(ctx)]


def _heroes_of(ctx: Ctx, seat: Seat) -> list[str]:
    return [hero.name for hero in enlisted(ctx) if hero.seat == seat]


def undecided(ctx: Ctx) -> list[Seat]:
    """The players who have no side, while there is one to take."""
    seated = [ctx.state.lord, *(hero.seat for hero in (*enlisted(ctx), *without_speed(ctx)))]
    has_room = ctx.state.lord is None or len(enlisted(ctx)) < MAX_HEROES
    return [seat for seat in ctx.players if seat not in seated] if has_room else []
