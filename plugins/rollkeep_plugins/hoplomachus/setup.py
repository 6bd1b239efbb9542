"""Beginning a journey, from /start or from the set-up command. It asks one question at a time."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from rollkeep.api import ANYONE, KEEPER, Field, Question, Refusal, Reply, Row, Seat, listed, read_cards, step
from rollkeep_plugins.hoplomachus.card_kinds import HERO
from rollkeep_plugins.hoplomachus.rules import bag, events, pad, primuses, stacks, supplies, views
from rollkeep_plugins.hoplomachus.state import MAX_CARD_NAME, MAX_LISTED, MODULES, Ctx, Modules, State, Supply, Topic


@step("setup.start")
def start(
    ctx: Ctx,
    modules: dict[str, bool] | None = None,
    difficulty: str | None = None,
    hero: str | None = None,
    scion: str | None = None,
    player: Seat | None = None,
) -> Reply:
    """The set-up goes on to ask for whatever is left out. With no `player`, every player moves the one hero."""
    was_played = ctx.state.phase not in ("new", "setup")  # Lists carry over, but for the last scion's own.
    kept = {name: typed for name, typed in ctx.state.supplies.items() if not (was_played and name.startswith("scion_"))}
    state = ctx.state = State("setup", supplies=kept)
    for deck in ctx.decks:
        ctx.new_deck(deck, ())
    state.player, state.shared = ctx.seat if player is None else player, player is None
    state.modules = Modules(**modules or {})
    state.difficulty, state.pad.hero, state.scion = difficulty, hero, scion
    recognise_scion(ctx)
    given = {"modules": modules, "difficulty": difficulty, "names": hero and scion}
    state.questions = [topic for topic in get_args(Topic) if not given.get(topic)]
    if given["names"]:
        supplies.recall_hero_and_scion(ctx)
    if ctx.keeps_board:
        supplies.recall_piles(ctx)
    return Reply("The set-up of Pandora's Ruin begins.")


def question(ctx: Ctx) -> Question:
    state, topic = ctx.state, ctx.state.questions[0]
    by = [seat for seat in (*ctx.gms, state.player) if seat is not None] if ctx.gms else ANYONE
    if topic == "modules":
        return Question(record, "Pick every module you play with.", MODULES, by=by, picks=(1, len(MODULES)))
    if topic == "difficulty":
        return Question(record, "Which difficulty? Chosen is the easiest.", list(_rows(ctx, "difficulty")), by=by)
    if topic == "names":
        scions = f" Faces of Evil adds {listed(_rows(ctx, 'scions'))}." if state.modules.faces_of_evil else ""
        return Question(record, f"Name the hero and the scion.{scions}", ["Enter the names"], by=by, fields=_names(ctx))
    if topic == "pad":
        prompt, button = "Copy your hero's stats from the Victorum rulebook. Any may stay empty.", "Enter the stats"
        boxes = [pad.box(ctx, name, required=False) for name in supplies.HERO_STATS]
    else:
        prompt = "List the names in each pile, or just say how many it has. One left empty stays on your table."
        pile, button = partial(Field, required=False, multiline=True, example="12"), "List the piles"
        boxes = [pile(supply, label, state.supplies.get(supply, "")) for supply, label in supplies.ASKED.items()]
    return Question(record, prompt, [button], by=by or KEEPER, fields=boxes, fact=True)


def _names(ctx: Ctx) -> list[Field]:
    state, optional = ctx.state, partial(Field, required=False)
    return [
        Field("hero", "Your hero", state.pad.hero or "", example="Kira"),
        Field("scion", "The scion", state.scion or "", example="Set"),
        optional("class", "Your hero's class", example="Archer"),
        optional("banes", "The banes on the scion's card", state.supplies.get("scion_banes", ""), example="2x Venom"),
        optional("primuses", "The primuses, no two from one region", multiline=True, example="7"),
    ]


@step("setup.record")
def record(ctx: Ctx, answer: Any) -> Reply | None:
    state = ctx.state
    match state.questions.pop(0):
        case "modules":
            state.modules = Modules(**{name: name in answer for name in MODULES})
            recognise_scion(ctx)
            return Reply(f"You play with {views.modules(ctx)}.")
        case "difficulty":
            state.difficulty = answer
            return Reply(f"The difficulty is {answer}.")
        case "names":
            state.pad.hero, state.pad.hero_class, state.scion = answer["hero"], answer["class"], answer["scion"]
            recognise_scion(ctx)
            primuses.name_all(ctx, answer["primuses"])
            keep_list(ctx, "scion_banes", answer["banes"])
            supplies.recall_hero_and_scion(ctx)
            return Reply(f"{state.pad.hero} will face {state.scion}.")
        case "pad":
            state.pad = replace(state.pad, hp=answer["health"], **answer)
            stats = {name: value or None for name, value in answer.items()}
            ctx.cards.remember(HERO, (state.pad.hero or "")[:MAX_CARD_NAME], **stats)
            return Reply("The pad is filled in.")
    for supply in supplies.ASKED:
        keep_list(ctx, supply, answer[supply])
        if answer[supply]:
            ctx.keep(supply, answer[supply])
    return None


def keep_list(ctx: Ctx, supply: Supply, typed: str | None) -> None:
    """Check and remember the GM's list of cards or chips. With none, they are on the table."""
    if not typed:
        ctx.state.supplies.pop(supply, None)
    elif (count := len(read_cards(typed))) > MAX_LISTED:
        raise Refusal(f"A list holds {MAX_LISTED} cards or chips at most, and that has {count}.")
    else:
        ctx.state.supplies[supply] = typed


def begin_when_ready(ctx: Ctx) -> Reply | None:
    state = ctx.state
    if state.phase != "setup" or state.questions:
        return None
    state.phase = "playing"
    if not state.primuses:
        primuses.name_all(ctx, None)
    for deck in events.DECKS:
        events.build(ctx, deck)
    bag.build(ctx)
    if ctx.keeps_board:
        stacks.deal_known(ctx)
    if state.modules.boots:
        level = _rows(ctx, "difficulty").get(state.difficulty or "")
        state.pad.blessings = level.data["blessings"] if level else None
        ctx.changed(f"You start with {state.pad.blessings} blessings and Navigation {state.pad.navigation}")
        events.gain_opportunities(ctx, state.pad.capacity)
    ctx.note(views.top_cards(ctx))
    news = ctx.recap(f"The journey of {views.matchup(ctx)} begins.")
    return Reply(news, f"You play with {views.modules(ctx)}.", *_advice(ctx))


def recognise_scion(ctx: Ctx) -> None:
    state = ctx.state
    for name, row in _rows(ctx, "scions").items():
        if (state.scion or "").casefold().removeprefix("the ") == name.casefold().removeprefix("the "):
            state.scion, state.modules.faces_of_evil = name, True
            ctx.note(f"{name} is from Faces of Evil. {row.note}")


def _rows(ctx: Ctx, table: str) -> dict[str, Row]:
    return {row.name: row for row in ctx.table(table).rows}


def _advice(ctx: Ctx) -> Iterator[str]:
    """Which piles are placeholders, which stay on the table, and what is left to do by hand."""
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
        yield f"These stay on your table: {listed(on_table)}."
    if state.modules.dark_days:
        yield f"Dark Days adds three of {state.scion}'s events to each deck, as placeholders unless you listed them."
    task = "Spend blessings on Hero Elevation" if state.modules.boots else "Take your blessings"
    yield f"{task} as your core rulebook says, and take any starting prowesses. Apply an effect in /play records both."
