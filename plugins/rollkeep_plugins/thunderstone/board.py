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
        return {"setup": "Choosing the piles", "scoring": "The count"}.get(state.phase, "")
    on_turn = [state.seat] if ctx.keeps_board else ctx.turns.waiting
    return f"Round {now.round}, {listed(on_turn)}" if on_turn else f"{counted(len(state.claims), 'monster')} beaten"


def board(ctx: Ctx) -> Iterator[Block]:
    state = ctx.state
    if state.phase == "setup":
        yield from views.setup_lines(ctx)
        yield "The dungeon is not open yet."
    elif state.phase == "scoring":
        yield "The last turn is over. The count waits until the missing Victory Points are entered."
    elif state.phase == "dungeon" and ctx.keeps_board:
        yield from _table(ctx)
    elif state.phase != "new" and not ctx.keeps_board:
        yield from views.hall_lines(ctx) if state.phase == "dungeon" else ()
        yield from views.claim_lines(ctx)
    if state.scores:
        yield Facts({str(seat): points for seat, points in Counter(state.scores).most_common()}, "Victory Points")


def _table(ctx: Ctx) -> Iterator[Block]:
    """The viewer's own deck and hand come first."""
    state = ctx.state
    for seat in sorted(state.playing, key=lambda seat: seat != ctx.seat):
        deck, kills = decks.own(ctx, seat), sum(claim.seat == seat for claim in state.claims)
        counts = {"XP": state.xp[seat], "Monsters beaten": kills, "Deck": deck.count(), "Discards": deck.count(DISCARD)}
        yield Facts(counts, str(seat))
        if decks.is_revealed(ctx, seat):
            yield pictures.hand(ctx, seat)
        elif seat == ctx.seat:
            yield Secret(seat, [pictures.hand(ctx, seat)])
    gone = decks.village(ctx).count(decks.DESTROYED)
    destroyed = counted(gone, "card has", "cards have") if gone else "No card has"
    yield Section([f"{destroyed} been destroyed."], Button("Look through cards", "thunderstone decks"))
    yield pictures.hall(ctx)
    curses = counted(left, "curse is", "curses are") if (left := decks.village(ctx).count()) else "No curse is"
    yield Section([f"{curses} left."], Button("Read the village", "thunderstone village"))
    yield from pictures.village(ctx)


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
