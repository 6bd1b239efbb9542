"""Up to the first Game Turn: the heroes, the Ravager's seat, and what the party begins with."""

from collections.abc import Iterator

from rollkeep.api import KEEPER, Field, Question, Refusal, Reply, step
from rollkeep_plugins.shurax.rules.events import decks
from rollkeep_plugins.shurax.rules.menus.creation import create, name_question
from rollkeep_plugins.shurax.rules.ravager.augment import wipe
from rollkeep_plugins.shurax.rules.ravager.setup import set_up
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.settings import PLATINUM_TO_WIN, SLOTS
from rollkeep_plugins.shurax.state import Ctx, State
from rollkeep_plugins.shurax.state.counters import COUNTERS, FOOD, GOLD, MAX_HEROES
from rollkeep_plugins.shurax.state.overland import Turn

ADD_HERO, PLAY_RAVAGER = "Add a hero", "Play the Ravager"
MOST = 9_999


@step("setup.join")
def join(ctx: Ctx) -> None:
    if ctx.in_lobby and ctx.state.stage != "joining":
        _clear_last_game(ctx)
        ctx.state.stage = "joining"
    if not ctx.heroes_of(ctx.seat):
        ctx.then(take_side)


@step("setup.side")
def take_side(ctx: Ctx) -> Reply | None:
    if ctx.seat not in ctx.players:  # They left with no hero, so there is nothing to keep for them.
        return None
    asked = [name_question(ctx, ctx.seat)] if len(ctx.party.heroes) < MAX_HEROES else []
    if ctx.state.overland.ravager_seat is None and not ctx.state.ravager.playing:
        prompt = "Or will you play the Ravager against the heroes, in a game of One vs. All?"
        asked.append(Question("ravager", prompt, [PLAY_RAVAGER], by=ctx.seat, fact=True))
    if not asked:
        return Reply(f"The party has {MAX_HEROES} heroes, which is the most. /party assign hands one to {ctx.seat}.")
    side, card = ctx.ask_any(*asked)
    if side == "hero":
        return create(ctx, ctx.seat, card)
    ctx.state.overland.ravager_seat = ctx.seat
    return Reply(f"{ctx.seat} will play the Ravager, against all the heroes.")


def questions(ctx: Ctx) -> Iterator[Question]:
    overland, heroes = ctx.state.overland, ctx.party.heroes
    if land.has_map(ctx) and not heroes:
        yield Question(add_hero, "The party has no hero.", [ADD_HERO], fact=True)
    elif ctx.state.stage == "playing" and overland.ravager_seat is not None:
        prompt = "Roll the Ravager's Augmentations and its first Ritual."
        yield Question(set_up_ravager, prompt, ["Set up the Ravager"], by=overland.ravager_seat, fact=True)
    elif ctx.state.stage == "joining" and len(heroes) < MAX_HEROES:
        for seat in ctx.players:
            if ctx.heroes_of(seat) or seat == overland.ravager_seat:
                yield Question(
                    add_hero, "You can play more than one hero.", [ADD_HERO], by=seat, waits=False, posted=False
                )


@step("setup.add_hero")
def add_hero(ctx: Ctx, _: str) -> Reply:
    return create(ctx, ctx.seat, ctx.ask_all(name_question(ctx, ctx.seat))["hero"])


@step("setup.start")
def start(ctx: Ctx) -> None:
    ctx.state.stage = "set-up"
    ctx.then(stock_up)


def go_on_or_begin(ctx: Ctx, *, restart: bool) -> None:
    """One vs. All and the Pyramid join any game that is here. Otherwise one begins, with its board on the table."""
    state, has_map = ctx.state, land.has_map(ctx)
    if state.is_being_set_up:
        return
    if state.has_ended and has_map:
        raise Refusal("This game has ended. /start sets up a new one.")
    ctx.begin(restart=restart, keeps_board=has_map, goes_on=True)
    state.stage, state.overland.ending = "playing", None
    if state.ravager.outcome:
        wipe(ctx, by_gm=False)


def advance(ctx: Ctx) -> None:
    if ctx.state.stage == "set-up" and not ctx.running(stock_up, set_out):
        if ctx.keeps_board:
            ctx.then(choose_dealer)
            ctx.then(set_out)
        else:
            ctx.state.stage = "playing"
            ctx.say("The map stays on your table. Tap Play for your hero's menu, or to end a Game Turn.")


@step("setup.stock")
def stock_up(ctx: Ctx) -> Reply:
    boxes = [
        Field(GOLD, "Gold, for the whole party", low=0, high=MOST, example="10"),
        Field(FOOD, "Food, for the whole party", low=0, high=MOST, example="10"),
    ]
    if ctx.state.overland.ravager_seat is None and ctx.setting(PLATINUM_TO_WIN) is None:
        boxes.append(Field("win", "Platinum that wins, if you know it", required=False, low=1, high=MOST, example="50"))
    prompt = "How much Gold and Food does the Core rulebook give the party to begin with?"
    stock = ctx.fill_in("stock", prompt, "Starting supplies", boxes, by=KEEPER)
    for counter in (GOLD, FOOD):
        ctx.party.set(counter, stock[counter])
    if stock.get("win"):
        ctx.configure(PLATINUM_TO_WIN, stock["win"])
    goal = ctx.setting(PLATINUM_TO_WIN) if ctx.state.overland.ravager_seat is None else None
    supplies = f"The party begins with {stock[GOLD]} Gold and {stock[FOOD]} Food."
    return Reply(supplies, f"It wins once it has {goal} Platinum." if goal else "")


@step("setup.dealer")
def choose_dealer(ctx: Ctx) -> None:
    """Only the group knows whether its library holds the whole deck."""
    count = len(decks.circumstance_cards(ctx))
    prompt = f"The library has {count} Circumstances and Encounters. Who deals them, and the Events?"
    options = {"bot": "You, from the library", "table": "We do, on the table"}
    if count <= ctx.setting(SLOTS):
        return
    if ctx.choose("dealer", prompt, options, by=KEEPER) == "bot":
        ctx.state.overland.deals = True
        decks.lay_decks(ctx)
        ctx.say("I deal the Circumstances and Events.")
    else:
        ctx.say("You deal the Circumstances and Events on your table.")


@step("setup.set_out")
def set_out(ctx: Ctx) -> Reply:
    ctx.state.stage, ctx.state.overland.turn = "playing", Turn()
    land.lay_map(ctx)
    return Reply(
        f"The party sets out. On my map its hex is called {land.START}, and north is up.",
        "That map is blank until you mark what your tiles show. Tap Play for the map, the shop and your hero.",
    )


@step("setup.ravager")
def set_up_ravager(ctx: Ctx, _: str) -> Reply:
    return set_up(ctx, min(len(ctx.party.heroes), MAX_HEROES) or 1, None, restart=False)


def _clear_last_game(ctx: Ctx) -> None:
    """Valor lasts from game to game. Heroes who were added before any game began stay too."""
    if not ctx.state.is_in_use:
        return
    if land.has_map(ctx):
        land.lay_map(ctx)
    for name in ctx.decks:
        ctx.new_deck(name, [])
    ctx.state = State(valor=ctx.state.valor)
    ctx.party.heroes.clear()
    for item, count in list(ctx.party.items.items()):
        ctx.party.take(item, count)
    for counter in COUNTERS:
        if counter.on == "party":
            ctx.party.set(counter.name, 0)
