"""The guided set-up: difficulty, variants, Capital, factions and card names."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Annotated, Literal

from rollkeep.api import Option, Question, Refusal, Reply, Row, Seat, command, listed, named, step
from rollkeep_plugins.uprising.banes import fill_bags
from rollkeep_plugins.uprising.board import capital_lines, faction_facts, rules_line
from rollkeep_plugins.uprising.chapters import start_chapter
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
    phase_order,
    whose,
)
from rollkeep_plugins.uprising.state import (
    ENEMIES,
    IN_PLAY,
    MAX_CHAPTERS,
    MAX_NAME,
    MAX_THREAT,
    Ctx,
    Difficulty,
    Druid,
    Faction,
    Kind,
    Rules,
    State,
)

MAX_FACTIONS = 6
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
    ctx.stop()
    ctx.end_fight()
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
    ctx.start(choose_rules, switches=switches, capital=capital)
    return Reply("Setting up Uprising: Titans of the First Age.")


@step("setup.rules", was=("choose_difficulty", "choose_variants"))
def choose_rules(
    ctx: Ctx, switches: dict[str, bool], capital: CapitalChoice | None, difficulty: Difficulty | None = None
) -> Reply:
    return _lay_out(ctx, *ask_rules(ctx, switches, difficulty), capital)


def ask_rules(
    ctx: Ctx, switches: dict[str, bool], difficulty: Difficulty | None = None, by: Sequence[Seat] | None = None
) -> tuple[Difficulty, dict[str, bool]]:
    """In a step, the difficulty, and the switches with the chosen variants added."""
    levels = {row.name.lower(): row.name for row in ctx.table("difficulty").rows}
    level = difficulty or ctx.choose("difficulty", "Which difficulty?", levels, by=by)
    decided = {*switches, *_level(ctx, level).data}
    options = {"none": "No variants"} | {key: text for key, text in VARIANTS.items() if key not in decided}
    variants = ctx.choose("variants", "Any variants?", options, picks=(1, len(options)), by=by)
    return level, switches | {key: True for key in variants if key in VARIANTS}


@command("uprising join", joins=True)
def join(
    ctx: Ctx,
    faction: Annotated[str, Option("Its name.", length=MAX_NAME, suggest=lambda *_: ("Titans", "Nethersea Pirates"))],
    threat: Annotated[int | None, Option("For Titans: their starting Threat.", low=0, high=MAX_THREAT)] = None,
    kind: Annotated[Kind | None, "Whose rules it follows, if its name does not say."] = None,
) -> Reply:
    """Take a faction before the game begins. You may run several."""
    state, kind = _gathering(ctx), kind or kind_of(faction)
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
    rules = "" if kind == "standard" else f", under the {kind.title()}' rules"
    rows = [row for row in ctx.table("faction").rows if row.data["kind"] == kind]
    notes = [row.note if state.on_map else f"{row.note} {row.data.get('advice', '')}".strip() for row in rows]
    return Reply(f"{ctx.seat} plays {joined}{rules}.", faction_facts(joined), *notes)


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
    ctx.require_consent(f"hand {handed} from {handed.seat} to {player}", of=handed.seat)
    handed.seat = player
    joining = "" if player in ctx.players else f"{player} must first join, with /campaign join."
    return Reply(f"{player} now plays {handed}.", joining)


def questions(ctx: Ctx) -> Iterator[Question]:
    if ctx.state.phase == "setup":
        prompt = "Begin once every player has used /uprising join."
        yield Question(start, prompt, ["Begin", "Name the cards"], by=ctx.gms)


@step("setup.start", was="start")
def start(ctx: Ctx, answer: str) -> Reply:
    ctx.stop(name_cards)
    if answer != "Begin":
        ctx.start(name_cards)
        return Reply("The book does not list its cards.")
    return begin(ctx) if ctx.state.factions else Reply("Nobody has a faction yet. Take one with /uprising join.")


@step("setup.names", was="name_cards")
def name_cards(ctx: Ctx) -> Reply:
    prompt = "List the names, with commas between. Empty boxes stay as they are."
    values = ctx.fill_in("names", prompt, "Enter names", [each.field(ctx) for each in NAME_LISTS])
    for each in NAME_LISTS:
        if text := values[each.key]:
            ctx.configure(each.setting, "; ".join(each.read(text)))
    ctx.show_questions()
    return Reply("The names are saved.", _naming(ctx, list(NAME_LISTS)))


def _level(ctx: Ctx, difficulty: Difficulty) -> Row:
    return next(row for row in ctx.table("difficulty").rows if row.name.lower() == difficulty)


def _lay_out(ctx: Ctx, difficulty: Difficulty, switches: dict[str, bool], capital: CapitalChoice | None) -> Reply:
    ctx.state = State("setup")
    return set_rules(ctx, difficulty, switches, capital)


def set_rules(ctx: Ctx, difficulty: Difficulty, switches: dict[str, bool], capital: CapitalChoice | None) -> Reply:
    chosen = {**_level(ctx, difficulty).data, **switches}
    is_advanced = chosen.pop("advanced_capital", False)
    site = capital or ("random" if is_advanced else "basic")
    rules = Rules(difficulty, ctx.roll_table("capital")[0].row.data["key"] if site == "random" else site, **chosen)
    ctx.state.rules = rules
    for faction in ctx.state.factions:
        faction.ap, faction.salt, faction.plunder, faction.food = rules.ap, *[rules.resources] * 3
    return Reply(
        f"Uprising is set up: {rules_line(rules)}.",
        f"From the box: {_level(ctx, difficulty).note}",
        "Lay every Druid face-up." if rules.aether else "Keep the old Druids: there is no Æther.",
        "Put a Mercenary token on each Sea Tower." if rules.mercenaries and not ctx.state.on_map else "",
        *capital_lines(ctx),
        f"Each faction starts with {rules.resources} Salt, Plunder and Food, and {rules.ap} AP.",
        f"Chapters: {ctx.setting(CHAPTERS)} {whose(ctx, CHAPTERS)}.",
        f"Phases: {', '.join(phase_order(ctx)).title()} {whose(ctx, PHASE_ORDER)}.",
        win_rule(ctx),
        data=asdict(rules),
    )


def kind_of(name: str) -> Kind:
    return "titans" if "titan" in name.casefold() else "pirates" if "pirate" in name.casefold() else "standard"


def _gathering(ctx: Ctx) -> State:
    if ctx.state.phase in IN_PLAY:
        raise Refusal("The game has begun. The GM can hand a faction to another player with /uprising assign.")
    if ctx.state.phase != "setup":
        raise Refusal("No game is waiting for factions. Finish /uprising setup first.")
    return ctx.state


def begin(ctx: Ctx) -> Reply:
    state, rules = ctx.state, ctx.state.rules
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
