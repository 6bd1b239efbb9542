"""Playing the dungeon: fights, other ways out of the hall, and the end."""

from typing import Annotated, Literal

from rollkeep.api import ANYONE, Option, Refusal, Reply, command, continuation, counted, listed
from rollkeep_plugins.thunderstone import box, dungeon, views
from rollkeep_plugins.thunderstone.state import AFTER_LOSS, MAX_RANKS, Claim, Game

RankNumber = Annotated[int, Option("A rank of the hall. Rank 1 is the farthest from the deck.", low=1, high=MAX_RANKS)]


def begin(ctx: Game, ranks: int) -> Reply:
    dungeon.build(ctx, ranks)
    ctx.state.phase = "dungeon"
    ctx.note(
        f"The Bearer is shuffled with the bottom {counted(ctx.state.bearer_depth, 'card')} "
        "(not in this book: thunderstone.bearer_depth)."
    )
    if len(ctx.players) > 1 and not ctx.turns.order:
        ctx.turns.start(ctx.players)
        ctx.note("End each turn with /turn done.")
    return _carry_on(ctx, "The dungeon opens")


@command("thunderstone hall")
def show_hall(ctx: Game) -> Reply:
    """Show the hall, its hoards and the piles in use."""
    _require_dungeon(ctx, or_over=True)
    data = views.hall_data(ctx) | views.setup_data(ctx)
    return Reply("The dungeon hall", *views.hall_lines(ctx), *views.setup_lines(ctx), data=data)


@command("thunderstone fight", joins=True)
def fight(ctx: Game, rank: RankNumber, result: Annotated[Literal["won", "lost"], "How the fight went."]) -> Reply:
    """Record a fight, settle the monster's hoard and refill the hall."""
    _require_dungeon(ctx)
    foe = dungeon.at(ctx, rank)
    return _win(ctx, foe) if result == "won" else _lose(ctx, foe)


@command("thunderstone banish")
def banish(
    ctx: Game,
    rank: RankNumber,
    to: Annotated[Literal["removed", "bottom"], "Out of the game (the default), or under the deck."] = "removed",
) -> Reply:
    """Take an unbeaten monster out of the hall. Its hoard is lost."""
    _require_dungeon(ctx)
    foe = dungeon.at(ctx, rank)
    dungeon.lose_hoard(ctx, foe)
    dungeon.deck(ctx).move_all(foe.place, dungeon.UNDER if to == "bottom" else dungeon.REMOVED)
    return _carry_on(ctx, f"{foe.monster} {'goes under the deck' if to == 'bottom' else 'leaves the game'}")


@command("thunderstone swap")
def swap(ctx: Game, rank: RankNumber, other: RankNumber) -> Reply:
    """Have two monsters change places, each with its hoard."""
    _require_dungeon(ctx)
    if rank == other:
        raise Refusal("Name two different ranks.")
    first, second = dungeon.at(ctx, rank), dungeon.at(ctx, other)
    dungeon.swap(ctx, first, second)
    return _carry_on(ctx, f"{first.monster} and {second.monster} change places")


@command("thunderstone claims")
def claims(ctx: Game) -> Reply:
    """Show who has claimed which monsters and treasures, and what is lost."""
    _require_dungeon(ctx, or_over=True)
    return Reply("Claims", *views.claim_lines(ctx))


@command("thunderstone end", access="gm")
def end(ctx: Game) -> Reply:
    """End the game and list what everyone claimed."""
    _require_dungeon(ctx)
    return _finish(ctx, "The game is over")


@continuation
def fight_reported(ctx: Game, report: str, monsters: list[str]) -> Reply:
    _require_dungeon(ctx)
    if monsters != [rank.monster for rank in dungeon.hall(ctx)]:
        return _carry_on(ctx, "The hall has been corrected since then, so nothing is recorded")
    if report == "end":
        return _finish(ctx, "The game is over")
    result, rank = report.split()
    return fight(ctx, int(rank), "won" if result == "won" else "lost")


def _require_dungeon(ctx: Game, *, or_over: bool = False) -> None:
    phase = ctx.state.phase
    if phase == "setup":
        raise Refusal("The dungeon is not open yet. Open it with /thunderstone open.")
    if phase == "new" or (phase == "over" and not or_over):
        raise Refusal("No game is under way here. Start one with /thunderstone setup.")


def _win(ctx: Game, foe: dungeon.Rank) -> Reply:
    dungeon.deck(ctx).move_all(foe.place, dungeon.CLAIMED)
    ctx.state.claims.append(Claim(ctx.seat, foe.monster, foe.hoard))
    ctx.note(f"To your discard pile: {listed([foe.monster, *foe.hoard])}.")
    return _carry_on(ctx, f"{ctx.seat} beats {foe.monster}")


def _lose(ctx: Game, foe: dungeon.Rank) -> Reply:
    dungeon.lose_hoard(ctx, foe)
    stays = ctx.setting(AFTER_LOSS) == "stays"
    if not stays:
        dungeon.deck(ctx).move_all(foe.place, dungeon.UNDER)
    ctx.note(f"It {'stays in the hall' if stays else 'goes under the deck'} (not in this book: {AFTER_LOSS.name}).")
    return _carry_on(ctx, f"{ctx.seat} loses to {foe.monster}")


def _carry_on(ctx: Game, headline: str) -> Reply:
    """Refill the hall, show it, and offer the next fight."""
    newcomers = dungeon.refill(ctx)
    if not dungeon.hall(ctx):
        return _finish(ctx, f"{headline}. The dungeon is empty, and the game is over")
    for line in views.hall_lines(ctx):
        ctx.note(line)
    if any(rank.hoard for rank in newcomers):
        ctx.note("💰 A hoard's text above the bold line counts as its monster's.")
    glossary = box.rows(ctx, "glossary")
    for monster in dict.fromkeys(rank.monster for rank in newcomers if rank.monster in glossary):
        ctx.note(f"📖 {monster}: {glossary[monster].note}")
    _offer_fights(ctx)
    return Reply(headline, data=views.hall_data(ctx))


def _offer_fights(ctx: Game) -> None:
    reports = {
        f"{result} {rank.number}": f"Rank {rank.number}: {verb} {rank.monster}"
        for result, verb in (("won", "beat"), ("lost", "lost to"))
        for rank in dungeon.hall(ctx)
    }
    if dungeon.bearer_is_out(ctx):
        ctx.note("The Bearer is at rank 1 or gone. Your core rules say whether that ends the game.")
        reports = {"end": "End the game"} | reports
    ctx.withdraw()
    ctx.ask(
        fight_reported, "Report a fight.", reports, by=ANYONE, monsters=[rank.monster for rank in dungeon.hall(ctx)]
    )


def _finish(ctx: Game, headline: str) -> Reply:
    ctx.state.phase = "over"
    ctx.withdraw()
    ctx.turns.stop()
    for line in (*views.claim_lines(ctx), "Add up the Victory Points in your decks to find the winner."):
        ctx.note(line)
    return Reply(headline, data=views.hall_data(ctx))
