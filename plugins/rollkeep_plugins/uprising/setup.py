"""From the lobby to the first chapter: factions, difficulty, variants, Capital and card names."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Literal

from rollkeep.api import ANYONE, KEEPER, Action, Block, Question, Reply, counted, listed, menu, step
from rollkeep_plugins.uprising import settings
from rollkeep_plugins.uprising.board import capital_lines, rules_line
from rollkeep_plugins.uprising.rules.basics import core_rules
from rollkeep_plugins.uprising.rules.basics.chapters import start_chapter
from rollkeep_plugins.uprising.rules.basics.core_rules import settled
from rollkeep_plugins.uprising.rules.basics.mercenaries import recruit
from rollkeep_plugins.uprising.rules.basics.scoring import win_rule
from rollkeep_plugins.uprising.rules.on_map import layout, view
from rollkeep_plugins.uprising.rules.seating import add_faction, first_faction
from rollkeep_plugins.uprising.settings import BANES, CHAPTERS, DRUIDS, MERCENARIES, NAME_LISTS, NameList
from rollkeep_plugins.uprising.state import MAX_FACTIONS, Ctx, Difficulty, Rules, State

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


def questions(ctx: Ctx) -> Iterator[Question]:
    state = ctx.state
    if state.phase != "setup":
        return
    seated = {faction.seat for faction in state.factions}
    for seat in ctx.players if len(state.factions) < MAX_FACTIONS else ():
        if seat in seated:
            prompt = "One player may run several factions."
            yield Question(add_faction, prompt, ["Add a faction"], by=seat, waits=False, posted=False)
        elif not ctx.running(first_faction):
            yield Question(add_faction, "You have no faction yet.", ["Take a faction"], by=seat, fact=True)
    if ctx.in_lobby or ctx.running(start, core_rules.ask, layout.lay_out):
        return
    if not ctx.keeps_board:
        yield Question(last_steps, "Begin once every player has a faction.", by=ctx.gms, fact=True)
    elif homeless := next((faction for faction in state.factions if not faction.home), None):
        yield layout.home_question(state, homeless)
    elif state.factions:
        yield Question(last_steps, "Everything is ready. Shall the game begin?", fact=True)


# Rules


@step("lobby.rules")
def start(
    ctx: Ctx,
    switches: dict[str, bool] | None = None,
    capital: CapitalChoice | None = None,
    difficulty: Difficulty | None = None,
) -> Reply:
    """The arguments are what /uprising setup has decided already."""
    levels = {row.name.lower(): row for row in ctx.table("difficulty").rows}
    names = {key: row.name for key, row in levels.items()}
    prompt = "Which difficulty? Rebel is the easiest."
    level = difficulty or ctx.choose("difficulty", prompt, names, by=ANYONE, says="The difficulty is {}.")
    chosen = {**levels[level].data, **(switches or {})}
    options = {"none": "No variants"} | {key: text for key, text in VARIANTS.items() if key not in chosen}
    prompt = "Which variants do you play with?"
    says = {"No variants": "No variants are in play.", "": "You play with {}."}
    variants = ctx.choose("variants", prompt, options, picks=(1, len(options)), by=ANYONE, says=says)
    chosen |= dict.fromkeys(settled(ctx, variants, "none", ANYONE), True)
    rings = settings.ask_size(ctx) if ctx.keeps_board else 0
    is_advanced = chosen.pop("advanced_capital", False)
    site = capital or ("random" if is_advanced else "basic")
    rules = Rules(level, ctx.roll_table("capital")[0].row.data["key"] if site == "random" else site, **chosen)
    ctx.state = State("setup", rules=rules, factions=ctx.state.gathered, rings=rings)
    for faction in ctx.state.factions:
        rules.supply(faction)
    for each in NAME_LISTS:
        each.take_from_library(ctx)
    if rings:
        layout.new_map(ctx)
    box = f"From the box, take the {levels[level].note}"
    return Reply(f"Uprising is set up: {rules_line(rules)}.", box, *_briefing(ctx, rules), data=asdict(rules))


def _briefing(ctx: Ctx, rules: Rules) -> Iterator[Block]:
    yield "Lay every Druid face-up." if rules.aether else "Keep the old Druids: there is no Æther."
    if rules.mercenaries and not ctx.keeps_board:
        yield "Put a Mercenary token on each Sea Tower."
    yield from capital_lines(ctx)
    yield f"Each faction starts with {rules.resources} Salt, Plunder and Food, and {rules.ap} AP."
    phases = listed(map(str.title, settings.phase_order(ctx)))
    yield f"The game lasts {counted(ctx.setting(CHAPTERS), 'chapter')}, whose phases are {phases}."
    yield win_rule(ctx)
    yield "Check the length, the phases and the win against your core rulebook. /campaign set changes them."
    yield from view.pictures(ctx.state)


# Beginning


@menu("lobby.begin")
def last_steps(ctx: Ctx) -> Iterator[Action]:
    yield Action("Play chapter 1" if ctx.keeps_board else "Begin", _begin)
    yield Action("Name the cards", _open_names)


def _open_names(ctx: Ctx) -> Reply:
    ctx.stop(name_cards)
    ctx.start(name_cards)
    return Reply("The book does not list its cards, so copy their names from the box.")


@step("setup.names")
def name_cards(ctx: Ctx) -> Reply:
    prompt = "List the names on your cards, with commas between. An empty box changes nothing."
    values = ctx.fill_in("names", prompt, "Enter names", [each.field(ctx) for each in NAME_LISTS], by=KEEPER)
    for each in NAME_LISTS:
        if text := values[each.key]:
            ctx.configure(each.setting, "; ".join(each.read(text)))
    ctx.show_questions()
    return Reply("The names are saved.", _naming(ctx, list(NAME_LISTS)))


def _begin(ctx: Ctx) -> Reply:
    state, rules = ctx.state, ctx.state.rules
    if not state.factions:
        ctx.show_questions()
        return Reply("Nobody has a faction yet. Take one with /uprising join.")
    if ctx.keeps_board:
        layout.move_in(ctx)
    ctx.stop(name_cards)
    state.vp = {"empire": 0, "chaos": 0}
    settings.lay_out_cards(ctx)
    kinds = {faction.kind for faction in state.factions}
    in_use = [DRUIDS] * rules.aether + [MERCENARIES] * (rules.mercenaries or "pirates" in kinds)
    if naming := _naming(ctx, in_use + [*BANES.values()] * (rules.banes or "titans" in kinds)):
        ctx.note(naming)
    for faction in state.factions:
        if faction.kind == "pirates":
            ctx.note(f"Pirates start with a random Mercenary (our default). {recruit(ctx, faction).headline}")
    start_chapter(ctx, 1)
    return Reply("", *view.pictures(state))


def _naming(ctx: Ctx, lists: list[NameList]) -> str:
    """Which lists have the group's names, and which have placeholders."""
    own = listed(each.title for each in lists if ctx.setting(each.setting))
    numbered = listed(each.title for each in lists if not ctx.setting(each.setting))
    parts = (own and f"{own} have your names.", numbered and f"{numbered} go by numbers until you name them.")
    return " ".join(filter(None, parts))
