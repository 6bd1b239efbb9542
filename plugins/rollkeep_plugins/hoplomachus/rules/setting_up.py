"""The guided set-up, which asks one question at a time."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rollkeep.api import ANYONE, KEEPER, Field, Question, Refusal, Reply, Row, listed, read_cards, step
from rollkeep_plugins.hoplomachus.rules import bag, events, pad, primuses, remembered, stacks, supplies, views
from rollkeep_plugins.hoplomachus.state import MAX_LISTED, MODULES, Ctx, Modules, Supply, Topic

_PAD_NUMBERS = ("health", "leadership", "movement", "range")
_FORM_BUTTONS = {"names": "Enter the names", "pad": "Enter the stats", "cards": "List the piles"}


def question(ctx: Ctx) -> Question:
    topic = ctx.state.questions[0]
    by = [seat for seat in (*ctx.gms, ctx.state.player) if seat is not None] if ctx.gms else ANYONE
    if topic == "modules":
        return Question(record, "Pick every module you play with.", MODULES, by=by, picks=(1, len(MODULES)))
    if topic == "difficulty":
        return Question(record, "Which difficulty? Chosen is the easiest.", list(_rows(ctx, "difficulty")), by=by)
    prompt, fields = _form(ctx, topic)
    if topic == "names":
        return Question(record, prompt, [_FORM_BUTTONS[topic]], by=by, fields=fields)
    return Question(record, prompt, [_FORM_BUTTONS[topic]], by=by or KEEPER, fields=fields, fact=True)


@step("setup.record")
def record(ctx: Ctx, answer: Any) -> Reply | None:
    state = ctx.state
    match state.questions.pop(0):
        case "modules":
            state.modules = Modules(**{name: name in answer for name in MODULES})
            recognise_scion(ctx)
            return Reply(f"Modules: {views.modules(ctx)}")
        case "difficulty":
            state.difficulty = answer
            return Reply(f"Difficulty: {answer}")
        case "names":
            state.pad.hero, state.pad.hero_class, state.scion = answer["hero"], answer["class"], answer["scion"]
            recognise_scion(ctx)
            primuses.name_all(ctx, answer["primuses"] or remembered.primuses(ctx))
            keep_list(ctx, "scion_banes", answer["banes"])
            remembered.recall_hero_and_scion(ctx)
            return Reply(views.matchup(ctx))
        case "pad":
            state.pad = replace(state.pad, hp=answer["health"], **answer)
            remembered.keep_hero(ctx)
            return Reply("The pad is filled in")
    for supply in supplies.ASKED:
        keep_list(ctx, supply, answer[supply])
    remembered.keep_piles(ctx)
    return None


def keep_list(ctx: Ctx, supply: Supply, typed: str | None) -> None:
    """Check and remember the GM's list of cards or chips. With none, they are on the table."""
    if not typed:
        ctx.state.supplies.pop(supply, None)
    elif (count := len(read_cards(typed))) > MAX_LISTED:
        raise Refusal(f"A list holds {MAX_LISTED} cards or chips at most, and that has {count}.")
    else:
        ctx.state.supplies[supply] = typed


def _form(ctx: Ctx, topic: Topic) -> tuple[str, list[Field]]:
    state = ctx.state
    if topic == "names":
        scions = f" Faces of Evil adds {listed(_rows(ctx, 'scions'))}." if state.modules.faces_of_evil else ""
        banes = state.supplies.get("scion_banes", "")
        return f"Name your hero and the scion.{scions}", [
            Field("hero", "Your hero", state.pad.hero or "", example="Kira"),
            Field("scion", "The scion", state.scion or "", example="Set"),
            Field("class", "Your hero's class", required=False, example="Archer"),
            Field("banes", "The banes on the scion's card", banes, required=False, example="2x Venom"),
            Field("primuses", "The primuses, no two from one region", required=False, multiline=True, example="7"),
        ]
    if topic == "pad":
        numbers = [pad.box(ctx, name, required=False) for name in _PAD_NUMBERS]
        attack = Field("attack", "Attack dice", state.pad.attack or "", required=False, example=pad.ATTACK_EXAMPLE)
        return "Copy your hero's stats from the Victorum rulebook. Any may stay empty.", [attack, *numbers]
    return "Give each pile as names, or as a count for numbered placeholders. One left empty stays on your table.", [
        Field(supply, label, state.supplies.get(supply, ""), required=False, multiline=True, example="12")
        for supply, label in supplies.ASKED.items()
    ]


def begin_when_ready(ctx: Ctx) -> Reply | None:
    state = ctx.state
    if state.phase != "setup" or state.questions:
        return None
    state.phase = "playing"
    if not state.primuses:
        primuses.name_all(ctx, remembered.primuses(ctx))
    for deck in events.DECKS:
        events.build(ctx, deck)
    bag.build(ctx)
    if ctx.keeps_board:
        stacks.deal_known(ctx)
    if state.modules.boots:
        level = _rows(ctx, "difficulty").get(state.difficulty or "")
        state.pad.blessings = level.data["blessings"] if level else None
        ctx.changed(f"Blessings {state.pad.blessings} · Navigation {state.pad.navigation}")
        events.gain_opportunities(ctx, state.pad.capacity)
    ctx.note(views.top_cards(ctx))
    return Reply(views.matchup(ctx), f"Modules: {views.modules(ctx)}", *_sources(ctx), *_advice(ctx))


def recognise_scion(ctx: Ctx) -> None:
    state = ctx.state
    for name, row in _rows(ctx, "scions").items():
        if (state.scion or "").casefold().removeprefix("the ") == name.casefold().removeprefix("the "):
            state.scion, state.modules.faces_of_evil = name, True
            ctx.note(f"{name} is from Faces of Evil. {row.note}")


def _rows(ctx: Ctx, table: str) -> dict[str, Row]:
    return {row.name: row for row in ctx.table(table).rows}


def _sources(ctx: Ctx) -> Iterator[str]:
    """Which piles are placeholders, and which stay on the table."""
    state = ctx.state
    piles = {label: state.supplies.get(supply) for supply, label in supplies.ASKED.items()}
    piles["Primus Events"] = supplies.given(ctx, "primus") if state.modules.rivals else ""
    numbered = [label for label, typed in piles.items() if typed and typed.isdecimal()]
    if bag.is_tracked(ctx) and not {"faction_units", "scion_banes"} <= state.supplies.keys():
        numbered.append("the bag's unnamed chips")
    if state.unbeaten[:1] == ["Primus 1"]:
        numbered.append("the primuses")
    if numbered:
        yield f"Placeholders stand in for {listed(numbered)}."
    if on_table := [label for label, typed in piles.items() if typed is None]:
        yield f"On your table: {listed(on_table)}."
    if state.modules.dark_days:
        yield f"Dark Days: each deck takes three of {state.scion}'s events, here as placeholders unless listed."


def _advice(ctx: Ctx) -> Iterator[str]:
    if ctx.state.modules.boots:
        yield "Hero Elevation is not in this book: spend blessings and raise stats now, with More in /play."
    else:
        yield "Take your blessings from the core rules, and record them with More in /play."
    yield "Take any starting prowesses."
