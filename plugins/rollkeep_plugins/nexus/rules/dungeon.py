"""Opening an encounter: the blind pick of a Dungeon, and the Blight Lord's Monsters."""

from collections.abc import Iterator

from rollkeep.api import PLAY, Action, Field, Question, Reply, face_down, listed, look_up, menu, named, step
from rollkeep_plugins.nexus.card_kinds import BLIGHT_LORD, BLIGHTED_GATE, DUNGEON, OTHER_GOAL
from rollkeep_plugins.nexus.rules import decks, encounters, pieces, reading, sides
from rollkeep_plugins.nexus.state import FINAL_ENCOUNTER, FORM_BOXES, LORD, MOST, Ctx


def ask_door(ctx: Ctx) -> Iterator[Question]:
    yield sides.ask_party(sides.standing(ctx), enter, "Which face-down Dungeon do you enter?", encounters.DOORS)


@step("dungeon.enter")
def enter(ctx: Ctx, door: str) -> Reply:
    deck = decks.DUNGEONS.deck(ctx)
    ctx.state.phase, ctx.state.dungeon = "arranging", next(iter(deck.move_all(face_down(door), PLAY)), None)
    for other in encounters.DOORS:
        deck.move_all(face_down(other), face_down("set aside"))
    card = ctx.cards.get(DUNGEON, ctx.state.dungeon or "")
    ctx.state.other_goal = card.fields.get("goal") == OTHER_GOAL or bool(named(card.name, [BLIGHTED_GATE]))
    ctx.state.dungeon_unread = ctx.keeps_board and bool(card.name)
    if not ctx.state.dungeon_unread:
        ctx.cards.show(card.name, kind=DUNGEON)
    return Reply(ctx.recap(f"The Heroes enter {ctx.state.dungeon or 'the Dungeon'}."))


def ask_hit_points(ctx: Ctx) -> Iterator[Question]:
    """Where the bot keeps the board this is for the gems alone, since each Monster's whole card is read."""
    unknown = [piece for piece in pieces.without_hp(ctx) if piece.kind == "gem" or not ctx.keeps_board]
    if names := [piece.name for piece in unknown[:FORM_BOXES]]:
        boxes = [Field(f"hp{number}", name, low=1, high=MOST, example="6") for number, name in enumerate(names, 1)]
        prompt, by = f"What hit points are printed for {listed(names)}?", sides.keeper(ctx)
        yield Question(
            give_hit_points, prompt, ["Hit points"], by=by, arguments={"names": names}, fields=boxes, fact=True
        )


@step("monsters.hit_points")
def give_hit_points(ctx: Ctx, values: dict[str, int], names: list[str]) -> Reply:
    given = [look_up(name, pieces.monsters(ctx), "in play") for name in names]
    for piece, hp in zip(given, values.values(), strict=True):
        pieces.set_hp(ctx, piece, hp)
    gems = [piece.max_hp for piece in pieces.owned(ctx, LORD, "gem")]
    if ctx.state.lord_card and gems and all(gems):
        ctx.cards.remember(BLIGHT_LORD, ctx.state.lord_card, gems=", ".join(map(str, gems)))
    return Reply(f"The Heroes face {pieces.described(ctx, *given)}.")


def ask_arranging(ctx: Ctx) -> Iterator[Question]:
    if reading.is_due(ctx):
        return
    prompt = "Bring in any Monster that the Dungeon still calls for, then start the encounter."
    prompt = prompt if ctx.state.encounter < FINAL_ENCOUNTER else "Start the final encounter when you are ready."
    yield Question(arrange, prompt, by=sides.lord(ctx).seat, fact=True)


@menu("dungeon.arrange")
def arrange(ctx: Ctx) -> Iterator[Action]:
    unready = "A Monster has no hit points yet." if pieces.without_hp(ctx) else ""
    is_set_out = ctx.keeps_board or bool(pieces.monsters(ctx))  # On the group's table, nothing is drawn unasked.
    begin = Action("Start", start, True, why_not=unready, harmless=is_set_out)
    is_final = ctx.state.encounter == FINAL_ENCOUNTER
    if is_final or ctx.keeps_board:  # Any Dungeon has been read, so its Monsters are drawn and its Relics are known.
        yield begin
        if not is_final and pieces.spare_monsters(ctx):
            yield Action("Draw 1 Monster", draw_monsters, 1, check=pieces.require_room)
            yield Action("Pick a Monster", pick_monster, 1, check=pieces.require_room)
    else:
        for number, label in enumerate(("Draw 1 Monster", "Draw 2", "Draw 3"), 1):
            yield Action(label, draw_monsters, number, check=pieces.require_room)
        yield begin
        yield Action("Start, no Relics", start, False, why_not=unready)


def draw_monsters(ctx: Ctx, number: int) -> Reply:
    return Reply(pieces.bring_in(ctx, number))


def pick_monster(ctx: Ctx, number: int) -> Reply:
    name = ctx.choose("monster", "Which Monster do you bring in?", pieces.spare_monsters(ctx))
    return Reply(pieces.bring_in(ctx, number, name))


def start(ctx: Ctx, allows_relics: bool) -> Reply:
    ctx.state.phase = "fight"
    ctx.state.relics_forbidden |= not allows_relics
    in_play = pieces.described(ctx, *pieces.monsters(ctx))
    if ctx.keeps_board and not in_play:
        ctx.state.other_goal = True
        ctx.note("With no Monster to destroy, it ends when the Blight Lord agrees that the Dungeon's goal is met.")
    return Reply(
        f"Encounter {ctx.state.encounter} begins.",
        ctx.recap(f"The Heroes face {in_play}.") if in_play else "",
        "This Dungeon yields no Relics." if ctx.state.relics_forbidden else "",
    )
