"""Bringing the campaigns that earlier releases saved up to date."""

from rollkeep.api import APPLY_EFFECT, Reply, SavedCampaign, Setting, named, step, upgrade
from rollkeep_plugins.nexus.rules import interlude, reactions, rounds, sides, stack
from rollkeep_plugins.nexus.state import Ctx, Fate

FIRST_NAMES = {
    "choose_speed": "setup.speed",
    "deal": "setup.deal",
    "pick_dungeon": "dungeon.enter",
    "give_hit_points": "monsters.hit_points",
    "arrange": "dungeon.arrange",
    "go_next": "turn.go_next",
    "take_turn": "turn.act",
    "discard_excess": "turn.discard",
    "react_or_pass": "play.react",
    "resolve_plainly": "play.resolve",
    "resolve_with_damage": "play.resolve",
    "confirm_completion": "encounter.complete",
    "discard_relic": "relics.discard",
    "take_relic": "relics.take",
    "keep_or_swap": "spells.swap",
    "play_picked": "stored.play",
    "react_picked": "stored.react",
    "swap_spells": "stored.swap",
}
"""What 0.1.0 called its steps."""
ADDING = ("Add an effect", "Other effect")
BACK = {"": "Back"}
GUIDED = Setting("nexus.guided", "Up to 0.2.0, whether the bot kept the board.", False)


@upgrade
def to_actions(saved: SavedCampaign) -> None:
    """Up to 0.2.0 a setting said who keeps the board, and a sub-menu held its button's own value."""
    saved.keeps_board = bool(saved.shared.get("settings", {}).pop(GUIDED.name, False))
    if turn := saved.state.get("turn"):
        uses = [use.partition(" ") for use in turn.get("used", [])]  # It held both "cast Bolt" and "used Ghoul".
        turn |= {verb: [name for each, _, name in uses if each == verb] for verb in ("cast", "used")}
    saved.rename_steps(FIRST_NAMES)
    saved.close_sub_menus()
    saved.rename_steps({"effect.passive": "words.offer"})
    for question in (each for each in saved.questions if each["then"] == "play.aim"):
        labels = question["options"].items()
        question["options"] = {key: APPLY_EFFECT.label if label in ADDING else label for key, label in labels}


UPGRADES = [to_actions]


def kept_board(ctx: Ctx) -> bool:
    """No upgrade runs in a campaign that had the setting but no game yet, so its first set-up reads it."""
    return ctx.keeps_board or (ctx.state.phase == "idle" and ctx.setting(GUIDED))


# The secret menus of 0.1.0 followed from no other question. Each is asked by one of these for as long as it applies.


@step("stored.play")
def pick_play(ctx: Ctx, who: str, fate: Fate) -> Reply | None:
    side, turn = named(who, sides.active(ctx)), ctx.state.turn
    if not (side and turn and turn.of == who and turn.actions) or turn.ending or ctx.state.stack:
        return None
    card = ctx.choose("card", "Which card?", {card: card for card in side.cards} | BACK, by=side.seat, secret=True)
    return Reply(rounds.play_card(ctx, side, card, fate) if card else f"{who} plays no card for now.")


@step("stored.react")
def pick_reaction(ctx: Ctx, who: str) -> Reply | None:
    side = named(who, sides.active(ctx))
    if not (side and ctx.state.stack and stack.may_react(ctx, side)):
        return None
    options = {name: name for name in reactions.reactions_of(ctx, side)} | BACK
    name = ctx.choose("card", f"{who} reacts with what?", options, by=side.seat, secret=True)
    return reactions.play_reaction(ctx, side, name) if name else Reply("No Reaction played.", private=True)


@step("stored.swap")
def pick_spells(ctx: Ctx) -> Reply | None:
    is_open = ctx.state.phase == "between" and not ctx.state.interlude.spells_settled and sides.lord(ctx).cards
    return interlude.swap_spells(ctx) if is_open else None
