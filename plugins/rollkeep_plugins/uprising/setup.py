"""The guided set-up: difficulty, variants, Capital, factions and card names."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated, Any, Literal

from rollkeep.api import ANYONE, Field, Option, Refusal, Reply, Row, Seat, command, continuation, listed, named
from rollkeep_plugins.uprising.banes import fill_bags
from rollkeep_plugins.uprising.board import capital_lines, faction_line, rules_line
from rollkeep_plugins.uprising.chapters import ENEMIES, offer, start_chapter
from rollkeep_plugins.uprising.factions import Mine, any_faction, faction_names, my_faction
from rollkeep_plugins.uprising.mercenaries import recruit
from rollkeep_plugins.uprising.scoring import win_rule
from rollkeep_plugins.uprising.settings import (
    BANES,
    CHAPTERS,
    DRUIDS,
    MERCENARIES,
    NAME_LISTS,
    PHASE_ORDER,
    NameList,
    read_phases,
    whose,
)
from rollkeep_plugins.uprising.state import (
    MAX_CHAPTERS,
    MAX_NAME,
    MAX_THREAT,
    PHASES,
    Capital,
    Ctx,
    Difficulty,
    Druid,
    Faction,
    Kind,
    Rules,
    State,
)

MAX_FACTIONS = 6
BEGIN, NAME_CARDS, NO_VARIANTS = "Begin", "Name the cards", "none"
VARIANTS = {
    "valkyrie": "Valkyrie: 7 of each resource",
    "extra_ap": "Valkyrie: 9 AP",
    "ragnarok": "Ragnarok",
    "head_start": "First game: 1 Æther on each Druid",
    "mercenaries": "Mercenaries",
    "banes": "Banes",
    "mild_banes": "No Blitz or Nethersea Ambush",
    "advanced_capital": "Random Advanced Capital",
}
CapitalChoice = Literal["random", "basic", "nethersea", "iron", "storms"]
Switch = Annotated[bool | None, "Whether to play with them. Left out, the difficulty decides."]


@command("uprising setup", access="gm")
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
) -> Reply:
    """Set up a game, by difficulty and variant."""
    if ctx.state.factions and ctx.state.phase != "over":
        ctx.require_restart(restart, "A game of Uprising")
    if ctx.state.phase in PHASES:
        ctx.turns.stop()
    ctx.withdraw()
    ctx.state = State()
    if chapters:
        ctx.configure(CHAPTERS, chapters)
    options = {"valkyrie": valkyrie, "extra_ap": extra_ap, "ragnarok": ragnarok, "head_start": head_start}
    options |= {"mercenaries": mercenaries, "banes": banes, "mild_banes": mild_banes, "aether": aether}
    switches = {name: value for name, value in options.items() if value is not None}
    if capital:
        switches["advanced_capital"] = capital != "basic"
    if difficulty:
        return _lay_out(ctx, difficulty, switches, capital)
    levels = {row.name.lower(): row.name for row in ctx.table("difficulty").rows}
    ctx.ask(choose_difficulty, "Which difficulty?", levels, switches=switches, capital=capital)
    return Reply("Setting up Uprising: Titans of the First Age.")


@continuation
def choose_difficulty(
    ctx: Ctx, difficulty: Difficulty, switches: dict[str, bool], capital: CapitalChoice | None
) -> Reply:
    decided = {*switches, *_suggested(ctx, difficulty)}
    options = {NO_VARIANTS: "No variants"} | {key: text for key, text in VARIANTS.items() if key not in decided}
    arguments: dict[str, Any] = {"difficulty": difficulty, "switches": switches, "capital": capital}
    ctx.ask(choose_variants, "Any variants?", options, by=ctx.seat, picks=(1, len(options)), **arguments)
    return Reply(f"{difficulty.title()} difficulty.")


@continuation
def choose_variants(
    ctx: Ctx, variants: list[str], difficulty: Difficulty, switches: dict[str, bool], capital: CapitalChoice | None
) -> Reply:
    if NO_VARIANTS in variants and len(variants) > 1:
        raise Refusal("Pick either some variants or No variants.")
    return _lay_out(ctx, difficulty, switches | {key: True for key in variants if key in VARIANTS}, capital)


@command("uprising join", joins=True)
def join(
    ctx: Ctx,
    faction: Annotated[str, Option("Its name.", length=MAX_NAME, suggest=lambda *_: ("Titans", "Nethersea Pirates"))],
    threat: Annotated[int | None, Option("For Titans: their starting Threat.", low=0, high=MAX_THREAT)] = None,
    kind: Annotated[Kind | None, "Whose rules it follows, if its name does not say."] = None,
) -> Reply:
    """Take a faction before the game begins. You may run several."""
    state, kind = _gathering(ctx), kind or _kind_of(faction)
    if named(faction, (*state.factions, ENEMIES)):
        raise Refusal(f"The name {faction} is taken. Choose another.")
    if len(state.factions) >= MAX_FACTIONS:
        raise Refusal(f"A game has at most {MAX_FACTIONS} factions. One must go first, with /uprising leave.")
    if kind == "titans" and threat is None:
        raise Refusal("Titans need threat:, the starting Threat on their board.")
    if kind != "titans" and threat is not None:
        raise Refusal("Only Titans have Threat. Leave threat: out, or add kind:titans.")
    each, ships = state.rules.resources, int(kind == "pirates")
    joined = Faction(
        faction, ctx.seat, kind, ap=state.rules.ap, salt=each, plunder=each, food=each, threat=threat or 0, ships=ships
    )
    state.factions.append(joined)
    _offer_start(ctx)
    rules = "" if kind == "standard" else f", under the {kind.title()}' rules"
    notes = [row.note for row in ctx.table("faction").rows if row.data["kind"] == kind]
    return Reply(f"{ctx.seat} plays {joined}{rules}.", faction_line(joined), *notes)


@command("uprising leave")
def leave(ctx: Ctx, faction: Mine = None) -> Reply:
    """Give up a faction before the game begins."""
    state, leaving = _gathering(ctx), my_faction(ctx, faction)
    state.factions.remove(leaving)
    return Reply(f"{leaving} left the game.")


@command("uprising assign", access="gm")
def assign(
    ctx: Ctx,
    faction: Annotated[str, Option("The faction.", suggest=faction_names)],
    player: Annotated[Seat, "Who plays it from now on."],
) -> Reply:
    """Hand a faction to another player."""
    handed = any_faction(ctx, faction)
    handed.seat = player
    offer(ctx)
    joining = "" if player in ctx.players else f"{player} must first join, with /campaign join."
    return Reply(f"{player} now plays {handed}.", joining)


@continuation
def start(ctx: Ctx, answer: str) -> Reply:
    if ctx.state.phase != "setup":
        offer(ctx)
        return Reply("The game has moved on since that was asked.")
    if answer == BEGIN:
        return _begin(ctx)
    fields = [
        Field(
            each.key, f"The {each.size} {each.title}", ctx.setting(each.setting) or "", required=False, multiline=True
        )
        for each in NAME_LISTS
    ]
    ctx.ask_form(name_cards, "List the names, parted by commas. Empty boxes stay as they are.", "Enter names", fields)
    _offer_start(ctx, [BEGIN])
    return Reply("The book does not list its cards.")


@continuation
def name_cards(ctx: Ctx, values: dict[str, str | None]) -> Reply:
    for each in NAME_LISTS:
        if text := values[each.key]:
            ctx.configure(each.setting, "; ".join(each.read(text)))
    _offer_start(ctx)
    return Reply("The names are saved.", _naming(ctx, list(NAME_LISTS)))


def _suggested(ctx: Ctx, difficulty: Difficulty) -> dict[str, bool]:
    return dict(_level(ctx, difficulty).data)


def _level(ctx: Ctx, difficulty: Difficulty) -> Row:
    return next(row for row in ctx.table("difficulty").rows if row.name.lower() == difficulty)


def _lay_out(ctx: Ctx, difficulty: Difficulty, switches: dict[str, bool], capital: CapitalChoice | None) -> Reply:
    chosen = _suggested(ctx, difficulty) | switches
    site = _site(ctx, capital or ("random" if chosen.get("advanced_capital") else "basic"))
    chosen.pop("advanced_capital", None)
    rules = Rules(difficulty, site, **chosen)
    ctx.state = State("setup", rules=rules)
    _offer_start(ctx)
    return Reply(
        f"Uprising is set up: {rules_line(rules)}.",
        f"From the box: {_level(ctx, difficulty).note}",
        "Lay every Druid face-up." if rules.aether else "Keep the old Druids: there is no Æther.",
        "Put a Mercenary token on each Sea Tower." if rules.mercenaries else "",
        *capital_lines(ctx),
        f"Each faction starts with {rules.resources} Salt, Plunder and Food, and {rules.ap} AP.",
        f"Chapters: {ctx.setting(CHAPTERS)} {whose(ctx, CHAPTERS)}.",
        f"Phases: {', '.join(read_phases(ctx.setting(PHASE_ORDER))).title()} {whose(ctx, PHASE_ORDER)}.",
        win_rule(ctx),
        data=asdict(rules),
    )


def _site(ctx: Ctx, capital: CapitalChoice) -> Capital:
    site: Capital = ctx.roll_table("capital")[0].row.data["key"] if capital == "random" else capital
    return site


def _kind_of(name: str) -> Kind:
    return "titans" if "titan" in name.casefold() else "pirates" if "pirate" in name.casefold() else "standard"


def _gathering(ctx: Ctx) -> State:
    if ctx.state.phase in PHASES:
        raise Refusal("The game has begun. The GM can hand a faction to another player with /uprising assign.")
    if ctx.state.phase != "setup":
        raise Refusal("No game is waiting for factions. Finish /uprising setup first.")
    return ctx.state


def _offer_start(ctx: Ctx, options: Sequence[str] = (BEGIN, NAME_CARDS)) -> None:
    ctx.withdraw(start)
    ctx.ask(start, "Begin once every player has used /uprising join.", options, by=ctx.gms or ANYONE)


def _begin(ctx: Ctx) -> Reply:
    state, rules = ctx.state, ctx.state.rules
    if not state.factions:
        raise Refusal("Nobody has a faction yet. Take one with /uprising join.")
    ctx.withdraw()
    state.druids = [Druid(name, int(rules.head_start)) for name in DRUIDS.names(ctx)] if rules.aether else []
    state.vp = {"empire": 0, "chaos": 0}
    # Titans and Pirates need the bags and the deck even in a game without them.
    fill_bags(ctx)
    ctx.new_deck(MERCENARIES.key, MERCENARIES.names(ctx))
    kinds = {faction.kind for faction in state.factions}
    in_use = [DRUIDS] * rules.aether + [MERCENARIES] * (rules.mercenaries or "pirates" in kinds)
    if naming := _naming(ctx, in_use + [*BANES.values()] * (rules.banes or "titans" in kinds)):
        ctx.note(naming)
    for faction in state.factions:
        if faction.kind == "pirates":
            ctx.note("Pirates start with 1 Mercenary, by default a random one.")
            recruit(ctx, faction)
    return start_chapter(ctx, 1)


def _naming(ctx: Ctx, lists: list[NameList]) -> str:
    """Which lists have the group's names, and which have placeholders."""
    own = listed(each.title for each in lists if ctx.setting(each.setting))
    numbered = listed(each.title for each in lists if not ctx.setting(each.setting))
    parts = (own and f"{own} have your names.", numbered and f"{numbered} are numbered placeholders.")
    return " ".join(filter(None, parts))
