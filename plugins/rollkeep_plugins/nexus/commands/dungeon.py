"""Opening an encounter: the blind pick of a Dungeon, and the Blight Lord's Monsters."""

from collections.abc import Mapping
from typing import Annotated

from rollkeep.api import Field, Option, Refusal, Reply, command, continuation, listed, look_up, named
from rollkeep_plugins.nexus import flow
from rollkeep_plugins.nexus.commands.options import FORM_BOXES
from rollkeep_plugins.nexus.rules import decks, encounters, pieces, sides
from rollkeep_plugins.nexus.state import FINAL_ENCOUNTER, LORD, MOST, Game, Piece

START, START_BARREN = "Start", "Start, no Relics"
DRAWS = {"1": "Draw 1 Monster", "2": "Draw 2", "3": "Draw 3"}


@flow.prompts("dungeon")
def offer_dungeons(ctx: Game) -> None:
    seats = [hero.seat for hero in sides.standing(ctx)]
    ctx.ask(pick_dungeon, "Which Dungeon do you turn over? One of you picks for all.", encounters.DOORS, by=seats)
    flow.call(ctx, seats, "pick a Dungeon")


@continuation
@flow.move("dungeon")
def pick_dungeon(ctx: Game, door: str) -> Reply:
    encounters.enter(ctx, door)
    return Reply(f"The Heroes enter {ctx.state.dungeon or 'the Dungeon'}.", "The other two are set aside unseen.")


@flow.prompts(*flow.ENCOUNTER)
def ask_hit_points(ctx: Game) -> None:
    if names := [piece.name for piece in pieces.without_hp(ctx)[:FORM_BOXES]]:
        boxes = [Field(f"hp{number}", name, low=1, high=MOST) for number, name in enumerate(names, 1)]
        prompt = f"What hit points are printed for {listed(names)}?"
        ctx.ask_form(give_hit_points, prompt, "Hit points", boxes, by=sides.lord(ctx).seat, names=names)


@continuation
@flow.move(*flow.ENCOUNTER)
def give_hit_points(ctx: Game, values: dict[str, int], names: list[str]) -> Reply:
    given = [look_up(name, pieces.monsters(ctx), "in play") for name in names]
    for piece, hp in zip(given, values.values(), strict=True):
        pieces.set_hp(ctx, piece, hp)
    return Reply(f"{listed(pieces.described(ctx, piece) for piece in given)}.")


@flow.prompts("arranging")
def offer_arranging(ctx: Game) -> None:
    seat, is_ready = sides.lord(ctx).seat, not pieces.without_hp(ctx)
    if ctx.state.encounter < FINAL_ENCOUNTER:
        starts = {label: label for label in (START, START_BARREN) if is_ready}
        prompt = "Set up as the Dungeon card says. /nexus monster brings in a Monster by name."
        ctx.ask(arrange, prompt, DRAWS | starts, by=seat)
    elif is_ready:
        ctx.ask(arrange, "Start when you are ready.", [START], by=seat)
    flow.call(ctx, [seat], f"set up encounter {ctx.state.encounter}")


@continuation
@flow.move("arranging")
def arrange(ctx: Game, answer: str) -> Reply:
    if answer in DRAWS:
        return _bring_in(ctx, int(answer))
    ctx.state.phase, ctx.state.relics_forbidden = "fight", answer == START_BARREN
    in_play = listed(pieces.described(ctx, piece) for piece in pieces.monsters(ctx))
    return Reply(
        f"Encounter {ctx.state.encounter} begins.",
        f"The Heroes face {in_play}." if in_play else "",
        "Heroes, take note: this Dungeon yields no Relics." if ctx.state.relics_forbidden else "",
    )


def _monster_names(ctx: Game, _: Mapping[str, str]) -> list[str]:
    return decks.MONSTERS.cards(ctx) if decks.MONSTERS.is_listed(ctx) else []


@command("nexus monster")
@flow.move(*flow.ENCOUNTER)
def add_monsters(
    ctx: Game,
    name: Annotated[
        str | None, Option("Which Monster. Left out, it is drawn at random.", length=80, suggest=_monster_names)
    ] = None,
    hp: Annotated[int | None, Option("Its hit points. Left out, you are asked.", low=1, high=MOST)] = None,
    count: Annotated[int, Option("How many.", low=1, high=pieces.MAX_MONSTERS)] = 1,
) -> Reply:
    """For the Blight Lord: bring Monsters into play from the Monster deck."""
    sides.own(ctx, LORD)
    return _bring_in(ctx, count, name, hp)


def _bring_in(ctx: Game, count: int, name: str | None = None, hp: int | None = None) -> Reply:
    arrived = []
    for _ in range(count):
        pieces.check_room(ctx)
        if piece := _take_monster(ctx, name):
            arrived.append(pieces.described(ctx, pieces.place(ctx, piece, hp)))
        else:
            break
    return Reply(f"Into play: {listed(arrived)}." if arrived else "No Monster is left to draw.")


def _take_monster(ctx: Game, name: str | None) -> Piece | None:
    """Search the deck and its discards for a card, or draw one. A drawn placeholder takes any name it is given."""
    kind, deck = decks.MONSTERS, decks.MONSTERS.deck(ctx)
    if name is None or not (kind.is_listed(ctx) or kind.is_placeholder(name)):
        drawn = decks.draw(ctx, deck, decks.PLAY, 1)
        return Piece(name or drawn[0], "monster", card=drawn[0]) if drawn else None
    card = look_up(name, kind.cards(ctx), "in the Monster deck")
    for place in (decks.PILE, decks.DISCARD):
        if named(card, deck.cards(place)):
            return Piece(card, "monster", card=deck.move(card, place, decks.PLAY))
    raise Refusal(f"There are not enough copies of {card} out of play. Bring in fewer, or another Monster.")
