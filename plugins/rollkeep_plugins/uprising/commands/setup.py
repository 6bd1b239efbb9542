"""Setting a game up by typing, and who plays which faction."""

from typing import Annotated

from rollkeep.api import Option, Refusal, Reply, Seat, command
from rollkeep_plugins.uprising.commands.options import Mine, faction_names, my_faction
from rollkeep_plugins.uprising.rules.basics.factions import any_faction
from rollkeep_plugins.uprising.rules.seating import kind_of, seat_faction
from rollkeep_plugins.uprising.settings import CHAPTERS
from rollkeep_plugins.uprising.setup import CapitalChoice, start
from rollkeep_plugins.uprising.state import IN_PLAY, MAX_CHAPTERS, MAX_NAME, MAX_THREAT, Ctx, Difficulty, Kind, State

Switch = Annotated[bool | None, "Whether to play with them. Left out, the difficulty decides."]


@command("uprising setup", kind="setup", access="gm")
def setup(
    ctx: Ctx,
    difficulty: Annotated[Difficulty | None, "Left out, buttons ask for it and for the variants."] = None,
    valkyrie: Annotated[bool | None, "Start with 7 of each resource, not 5."] = None,
    extra_ap: Annotated[bool | None, "Play with 9 AP, not 8."] = None,
    ragnarok: Annotated[bool | None, "Enemies gain Threat in place of VP when they are blocked."] = None,
    head_start: Annotated[bool | None, "For a first game: start with 1 Æther on each Druid."] = None,
    capital: Annotated[CapitalChoice | None, "Left out, the difficulty decides."] = None,
    mercenaries: Switch = None,
    banes: Switch = None,
    mild_banes: Annotated[bool | None, "Leave out Blitz and Nethersea Ambush."] = None,
    aether: Annotated[bool | None, "False plays with the old Druids, and no Æther."] = None,
    chapters: Annotated[int | None, Option("How many chapters to play.", low=1, high=MAX_CHAPTERS)] = None,
    restart: Annotated[bool, "Abandon the game in progress."] = False,
    on_table: Annotated[bool, "Whether the map stays on your own table. False has the bot keep it."] = True,
) -> Reply:
    """Set up a game, by difficulty and variant."""
    factions = ctx.state.gathered
    if restart and factions:
        ctx.require_restart(restart, "The set-up of Uprising")
    ctx.begin(restart=restart, keeps_board=not on_table)
    ctx.state = State("setup", factions=[] if restart else factions)
    if chapters:
        ctx.configure(CHAPTERS, chapters)
    options = {"valkyrie": valkyrie, "extra_ap": extra_ap, "ragnarok": ragnarok, "head_start": head_start}
    options |= {"mercenaries": mercenaries, "banes": banes, "mild_banes": mild_banes, "aether": aether}
    switches = {name: value for name, value in options.items() if value is not None}
    if capital:
        switches["advanced_capital"] = capital != "basic"
    answers = {"variants": ["none"]} if difficulty else {}
    return ctx.start(start, answers=answers, switches=switches, capital=capital, difficulty=difficulty)


@command("uprising join", kind="setup", joins=True)
def join(
    ctx: Ctx,
    faction: Annotated[str, Option("Its name.", length=MAX_NAME, suggest=lambda *_: ("Titans", "Nethersea Pirates"))],
    threat: Annotated[int | None, Option("For Titans: their starting Threat.", low=0, high=MAX_THREAT)] = None,
    kind: Annotated[Kind | None, "Whose rules it follows, if its name does not say."] = None,
) -> Reply:
    """Take a faction before the game begins. You may run several."""
    _require_set_up(ctx)
    kind = kind or kind_of(faction)
    if kind == "titans" and threat is None:
        raise Refusal("Titans need threat:, the starting Threat on their board.")
    if kind != "titans" and threat is not None:
        raise Refusal("Only Titans have Threat. Leave threat: out, or add kind:titans.")
    return seat_faction(ctx, faction, threat, kind)


@command("uprising leave", kind="setup")
def leave(ctx: Ctx, faction: Mine = None) -> Reply:
    """Give up a faction before the game begins."""
    _require_set_up(ctx)
    ctx.state.factions.remove(leaving := my_faction(ctx, faction))
    return Reply(f"{leaving} left the game.")


@command("uprising assign", kind="correction", access="gm")
def assign(
    ctx: Ctx,
    faction: Annotated[str, Option("The faction.", suggest=faction_names)],
    player: Annotated[Seat, "Who plays it from now on."],
) -> Reply:
    """Hand a faction to another player."""
    handed = any_faction(ctx, faction)
    ctx.require_consent(f"hand {handed} from {handed.seat} to {player}", of=handed.seat)
    handed.seat = player
    joining = "" if player in ctx.players else f"{player} must first join, with /campaign join."
    return Reply(f"{player} now plays {handed}.", joining)


def _require_set_up(ctx: Ctx) -> None:
    if ctx.state.phase in IN_PLAY:
        raise Refusal("The game has begun. The GM can hand a faction to another player with /uprising assign.")
    if ctx.state.phase != "setup":
        raise Refusal("No game is waiting for factions. Start one with /start.")
