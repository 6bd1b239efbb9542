"""Each way to win and to lose, and proposing one."""

from collections.abc import Iterator

from rollkeep.api import Action, Question, Refusal, Reply, listed, menu, step
from rollkeep_plugins.shurax.rules.basics.roster import party_seats
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.basics.wording import proposal
from rollkeep_plugins.shurax.rules.combat.start import begin_fight, is_fight_owed
from rollkeep_plugins.shurax.rules.events.encounters import after_fight
from rollkeep_plugins.shurax.rules.heroes.revival import ask_revival
from rollkeep_plugins.shurax.rules.overland.turn import is_heroes_move
from rollkeep_plugins.shurax.rules.ravager import battle
from rollkeep_plugins.shurax.rules.world.ending import LOST, PLAY_ON, end_game
from rollkeep_plugins.shurax.settings import PLATINUM_TO_WIN
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Opponent
from rollkeep_plugins.shurax.state.counters import PLATINUM

RAVAGER = "The Ravager"


def advance(ctx: Ctx) -> None:
    """Platinum wins nothing in One vs. All, and not until the party is out of the Black Pyramid."""
    state, goal = ctx.state, ctx.setting(PLATINUM_TO_WIN)
    is_rich = state.stage == "playing" and goal is not None and (ctx.party[PLATINUM] or 0) >= goal
    if is_rich and may_win_peacefully(ctx) and not (state.has_ended or ctx.running()):
        ctx.start(win_by_platinum)


def may_win_peacefully(ctx: Ctx) -> bool:
    state = ctx.state
    is_one_vs_all = state.ravager.seat is not None or state.overland.ravager_seat is not None
    return bool(living(ctx)) and not (is_one_vs_all or state.pyramid.route or is_fight_owed(ctx))


@step("ending.platinum")
def win_by_platinum(ctx: Ctx) -> Reply:
    return end_game(ctx, "platinum")


def questions(ctx: Ctx) -> Iterator[Question]:
    """A card may bring a hero back, so the group has the last word."""
    is_wiped_out = ctx.party.heroes and not living(ctx)
    if is_wiped_out and not (ctx.state.has_ended or is_fight_owed(ctx)):
        yield Question(
            last_word, "Every hero is dead. Unless a card Revives one, the game is lost.", by=party_seats(ctx)
        )


@menu("ending.fallen")
def last_word(ctx: Ctx) -> Iterator[Action]:
    yield Action(LOST, end_game, "fallen")
    yield Action("A hero is Revived", ask_revival)


@menu("ending.pick")
def endings(ctx: Ctx) -> Iterator[Action]:
    yield Action("Face the Ravager", face_the_ravager, check=_check_battle)
    if may_win_peacefully(ctx):
        if ctx.setting(PLATINUM_TO_WIN) is None:
            yield Action("We have enough Platinum", _declare, "platinum")
        yield Action("We have won another way", _declare, "core")
    yield Action("Give up", _declare, "conceded")
    yield Action(PLAY_ON, _play_on)  # A lone option would be taken unasked, and one tap would end the game.


def _check_battle(ctx: Ctx) -> None:
    if ctx.state.ravager.battle:
        raise Refusal("The end battle has already begun. /ravager finish ends the game.")
    if not (ctx.state.ravager.playing or is_heroes_move(ctx)):
        raise Refusal("The heroes cannot face the Ravager now.")


def face_the_ravager(ctx: Ctx) -> Reply:
    return _declare(ctx, "battle")


def _declare(ctx: Ctx, ending: str) -> Reply:
    ctx.then(propose, ending=ending)
    return proposal(ctx, _aim(ending))


def _aim(ending: str) -> str:
    return {"battle": "face the Ravager", "conceded": "give up the game"}.get(ending, "end the game with a win")


def _play_on(ctx: Ctx) -> Reply:
    return Reply("The game goes on.", private=True)


@step("ending.propose")
def propose(ctx: Ctx, ending: str) -> Reply:
    """The end battle, or an ending that the group declares. Every living hero's player must agree."""
    what, heroes = _aim(ending), living(ctx)
    agreed = ctx.consenting(heroes, what)
    if against := [hero for hero in heroes if hero not in agreed]:
        return Reply(f"The game goes on: {listed(against)} will not {what}.")
    if ending == "conceded":
        if not heroes:  # Nobody has been asked.
            ctx.require_consent(what)
        return end_game(ctx, "conceded")
    if ending == "battle" and ctx.state.ravager.playing and not ctx.state.ravager.battle:
        return battle.start(ctx, by_heroes=True)
    if not may_win_peacefully(ctx):
        return Reply("That is not possible any more, so the game goes on.")
    if ending != "battle":
        return end_game(ctx, "platinum" if ending == "platinum" else "core")
    begin_fight(ctx, RAVAGER, [Opponent(RAVAGER, kind="Ravager", no_bribes=True)], then=after_battle)
    return Reply(ctx.recap("The heroes face the Ravager."))


@step("ending.battle")
def after_battle(ctx: Ctx, outcome: str) -> Reply | None:
    if outcome != "won":
        ctx.then(after_fight, outcome=outcome)
        return None
    fates = {"killed": "Killed", "subdued": "Subdued"}
    return end_game(ctx, ctx.choose("fate", "What is the Ravager's fate?", fates, by=party_seats(ctx), fact=True))
