"""The legal moves, worked out from the state. They make the buttons, and check a press when it comes."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rollkeep.api import Field, Reply, listed
from rollkeep_plugins.hoplomachus import bag, combat, events, journey, pad, rewards, views
from rollkeep_plugins.hoplomachus.state import ACTS, Combat, Game, Reward, follows_rivals

Move = Callable[[], Reply]


@dataclass(frozen=True)
class Menu:
    prompt: str
    options: "dict[str, Move | Menu]"


@dataclass(frozen=True)
class Form:
    prompt: str
    fields: list[Field]


def current(ctx: Game) -> Menu | Form:
    state = ctx.state
    if state.owed:
        return _reward(ctx, state.owed[0])
    return _combat(ctx, state.combat) if state.combat else _travel(ctx)


def primuses(ctx: Game) -> Menu:
    return Menu("Which primus?", {name: partial(combat.start_primus, ctx, name) for name in ctx.state.unbeaten})


def defeat(ctx: Game) -> Menu:
    options: dict[str, Move | Menu] = {}
    if ctx.state.pad.blessings:
        options["Spend a blessing"] = partial(combat.lose, ctx, blessing=True)
    options["Spend nothing"] = partial(combat.lose, ctx, blessing=False)
    options["The campaign is lost"] = partial(journey.finish, ctx, won=False)
    return Menu("What do your core rules make of this loss?", options)


def _travel(ctx: Game) -> Menu:
    state = ctx.state
    options: dict[str, Move | Menu] = {
        "Sport": partial(combat.start_event, ctx, "sport"),
        "Bloodshed": partial(combat.start_event, ctx, "bloodshed"),
        "Opportunity": partial(journey.accept_opportunity, ctx),
    }
    if state.unbeaten:
        options["Primus"] = primuses(ctx)
    if state.act == ACTS:
        options["Scion"] = partial(combat.start_scion, ctx)
    decks = [deck for deck in events.in_use(ctx) if deck != "primus" or follows_rivals(ctx)]
    spots = {"capital" if deck == "primus" else deck.title(): deck for deck in decks}
    others = [region for region in journey.regions(ctx) if region != state.region]
    options |= {
        "Spectate": Menu("Where?", {f"Spectate at {s}": partial(journey.spectate, ctx, d) for s, d in spots.items()}),
        "No event": partial(journey.end_week, ctx, "The week passes"),
        "New region": Menu("Which region?", {region: partial(journey.enter, ctx, region) for region in others}),
    }
    return Menu(f"{views.date(ctx)}. {_how_far(ctx)} Where do you land?", options)


def _how_far(ctx: Game) -> str:
    state = ctx.state
    if not state.modules.boots:
        ends_act = state.week % state.act_length == 0 and state.act < ACTS
        return "The act ends with a primus." if ends_act else "Travel by your core rules."
    spots = "1 spot" if state.pad.navigation == 1 else f"1 to {state.pad.navigation} spots"
    warning = f" This is your last chance to face {state.scion}." if state.week >= state.last_week else ""
    return f"Travel {spots}, without turning back.{warning}"


def _combat(ctx: Game, fight: Combat) -> Menu:
    state = ctx.state
    options: dict[str, Move | Menu] = {}
    if fight.last_roll and state.modules.boots:
        options |= {f"Reroll with {c}": partial(combat.reroll, ctx, c, fight.last_roll) for c in events.held(ctx)}
    if state.pad.attack:
        options["Hero attacks"] = partial(combat.roll, ctx, state.pad.attack, state.pad.hero or "Your hero")
    if fight.kind == "sport":
        options["Tribune falls"] = partial(combat.lose_tribune, ctx)
    options |= {"Won": partial(combat.win, ctx), "Lost": defeat(ctx)}
    return Menu(f"Roll with /hoplomachus roll, then say how the {fight.kind.title()} combat ends.", options)


def _reward(ctx: Game, reward: Reward) -> Menu | Form:
    upgrades: dict[str, Move | Menu] = {
        pad.LABELS[stat]: partial(rewards.upgrade, ctx, stat) for stat in rewards.upgradable(ctx)
    }
    recruit = {"Recruit a rival": partial(rewards.narrow, ctx, "recruit", "Recruit a rival")}
    if reward == "upgrade":
        return Menu("Upgrade one stat.", upgrades)
    if reward == "recruit_or_tactics":
        return Menu("Take one reward.", {**recruit, "Tactics": partial(rewards.narrow, ctx, "tactics", "Gain tactics")})
    if reward != "primus":
        return _details(ctx, reward)
    options = upgrades | recruit
    if held := events.held(ctx):
        cards: dict[str, Move | Menu] = {f"Spend {c}": partial(rewards.cash_opportunity, ctx, c) for c in held}
        options["Opportunity reward"] = Menu("Which card's reward?", cards)
    options["Something else"] = partial(rewards.settle, ctx, "Take it, and record it with /hoplomachus camp or adjust")
    number = max(rewards.PRIMUS_REWARDS - len(ctx.state.owed), 0) + 1
    return Menu(
        f"Reward {number} of {rewards.PRIMUS_REWARDS}: pick what that line of the reference sheet offers.", options
    )


def _details(ctx: Game, reward: Reward) -> Form:
    unit = Field("unit", "The unit you recruit, if any", required=False)
    tactics = Field("tactics", "The tactics you gain, parted by commas", required=False)
    if reward == "attack":
        attack = Field("attack", "Your Attack dice now, like 2 red 1 white", ctx.state.pad.attack or "")
        return Form("What are your Attack dice now?", [attack])
    if reward == "tactics":
        return Form("Which tactics do you gain?", [tactics])
    recruit = "Recruit a rival that is not elite, whether defeated or still in the arena"
    from_bag = f" From the bag: {listed(bag.drawn(ctx))}." if bag.drawn(ctx) else ""
    if reward == "recruit":
        return Form(f"{recruit}.{from_bag}", [unit])
    return Form(f"{recruit}, and gain tactics too.{from_bag}", [unit, tactics])
