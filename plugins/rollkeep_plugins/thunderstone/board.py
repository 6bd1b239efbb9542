"""How far the game has come, its board in /play, and its data."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from rollkeep.api import DISCARD, Block, Button, Facts, Progress, Secret, Section, counted, listed
from rollkeep_plugins.thunderstone.rules import decks, dungeon, pictures, views
from rollkeep_plugins.thunderstone.state import Ctx


def progress(ctx: Ctx) -> Progress | None:
    state = ctx.state
    if state.phase in ("new", "setup"):
        return Progress(0) if state.phase == "setup" else None
    round_ = state.turns_taken // len(state.order) + 1 if state.order else ctx.turns.round or 1
    return Progress(round_, state.phase == "over")


def turn(ctx: Ctx) -> str:
    state, now = ctx.state, progress(ctx)
    if now is None or state.phase != "dungeon":
        return {"setup": "Set-up", "scoring": "The count"}.get(state.phase, "")
    on_turn = [state.seat] if ctx.keeps_board else ctx.turns.waiting
    return f"Round {now.round}, {listed(on_turn)}" if on_turn else f"{counted(len(state.claims), 'monster')} beaten"


def board(ctx: Ctx) -> Iterator[Block]:
    state = ctx.state
    if state.phase == "setup":
        yield from views.setup_lines(ctx)
        yield "The dungeon is not open yet."
    elif state.phase == "scoring":
        yield "The last turn is over. The count waits for Victory Points that the bot does not know."
    elif state.phase == "over" and not ctx.keeps_board:
        yield from views.claim_lines(ctx)
    elif state.phase == "dungeon":
        yield from _table(ctx) if ctx.keeps_board else _hall_alone(ctx)
    if state.scores:
        yield Facts({str(seat): points for seat, points in Counter(state.scores).most_common()}, "Victory Points")


def _hall_alone(ctx: Ctx) -> Iterator[Block]:
    yield from views.hall_lines(ctx)
    for seat, count in Counter(claim.seat for claim in ctx.state.claims).items():
        treasures = sum(len(claim.treasures) for claim in ctx.state.claims if claim.seat == seat)
        yield Facts({"Monsters": count, "Treasures": treasures}, str(seat))


def _table(ctx: Ctx) -> Iterator[Block]:
    yield pictures.hall(ctx)
    yield pictures.village(ctx)
    yield Section([f"Curses left: {decks.village(ctx).count()}"], Button("Read the village", "thunderstone village"))
    for seat in ctx.state.playing:
        deck, kills = decks.own(ctx, seat), sum(claim.seat == seat for claim in ctx.state.claims)
        counts = {"Deck": deck.count(), "Discards": deck.count(DISCARD)}
        yield Facts({"XP": ctx.state.xp[seat], "Monsters": kills, **counts}, str(seat))
    look_through = Button("Look through cards", "thunderstone decks")
    yield Section([f"Cards destroyed: {decks.village(ctx).count(decks.DESTROYED)}"], look_through)
    for seat in ctx.state.playing:
        yield pictures.hand(ctx, seat) if decks.is_revealed(ctx, seat) else Secret(seat, [pictures.hand(ctx, seat)])


def data(ctx: Ctx) -> dict[str, Any]:
    setup, is_dealt = ctx.state.setup, ctx.state.phase in ("dungeon", "scoring", "over")
    ranks = dungeon.hall(ctx) if is_dealt else []
    return {
        "hall": [{"rank": rank.number, "monster": rank.monster, "hoard": rank.hoard} for rank in ranks],
        "deck": dungeon.cards_left(ctx) if is_dealt else 0,
        "over": ctx.state.phase == "over",
        "heroes": setup.of("hero"),
        "village": setup.of("village"),
        "monsters": setup.of("monster"),
        "bearer": next(iter(setup.of("bearer")), None),
        "treasures": setup.treasures,
        "scenario": setup.scenario,
        "board": setup.board,
        "towers_of_ruin": views.from_towers_of_ruin(ctx),
    }
