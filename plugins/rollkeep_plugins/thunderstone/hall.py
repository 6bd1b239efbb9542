"""Playing the dungeon: fights, other ways out of the hall, and the end."""

from collections.abc import Iterator
from typing import Annotated, Literal

from rollkeep.api import Option, Question, Refusal, Reply, Seat, command, listed, step
from rollkeep_plugins.thunderstone import box, decks, dungeon, scoring, views
from rollkeep_plugins.thunderstone.state import AFTER_LOSS, MAX_RANKS, Claim, Game, require_phase

RankNumber = Annotated[int, Option("A rank of the hall. Rank 1 is the farthest from the deck.", low=1, high=MAX_RANKS)]


def questions(ctx: Game) -> Iterator[Question]:
    """Where the decks are on the table, the player whose turn it is reports how each fight went."""
    reports = {"end": "End the game"} if dungeon.bearer_is_out(ctx) else {}
    for result, verb in (("won", "beat"), ("lost", "lost to")):
        reports |= {f"{result} {r.number}": f"Rank {r.number}: {verb} {r.monster}" for r in dungeon.hall(ctx)}
    by = ctx.turns.waiting
    yield Question(report_fight, "Report a fight.", reports, by=by, waits=not ctx.turns.order, fact=True)


def advance(ctx: Game) -> Reply | None:
    if dungeon.hall(ctx):
        return None
    if dungeon.cards_left(ctx):  # A correction has emptied the hall.
        return refill(ctx, "The hall is refilled")
    return None if ctx.state.with_decks else _finish(ctx, "The dungeon is empty, and the game is over")


@step("hall.fight", was="fight_reported")
def report_fight(ctx: Game, report: str) -> Reply:
    if report == "end":
        return end(ctx)
    result, rank = report.split()
    return (win if result == "won" else lose)(ctx, ctx.seat, dungeon.at(ctx, int(rank)))


def win(ctx: Game, seat: Seat, foe: dungeon.Rank) -> Reply:
    ctx.note(f"To your discard pile: {listed([foe.monster, *foe.hoard])}.")
    if ctx.state.with_decks:
        dungeon.deck(ctx).move_all(foe.place, decks.DISCARD, into=decks.own(ctx, seat))
    else:
        dungeon.deck(ctx).move_all(foe.place, dungeon.CLAIMED)
        if not ctx.state.claims:
            ctx.note("In this game that pile is on your table. /thunderstone claims lists what each player has won.")
    ctx.state.claims.append(Claim(seat, foe.monster, foe.hoard))
    return refill(ctx, f"{seat} beats {foe.monster}")


def lose(ctx: Game, seat: Seat, foe: dungeon.Rank) -> Reply:
    stays = ctx.setting(AFTER_LOSS) == "stays"
    dungeon.lose_hoard(ctx, foe, monster_to=foe.place if stays else dungeon.UNDER)
    ctx.note(f"It {'stays in the hall' if stays else 'goes under the deck'} (not in this book: {AFTER_LOSS.name}).")
    return refill(ctx, f"{seat} loses to {foe.monster}")


def send_away(ctx: Game, foe: dungeon.Rank, to: str) -> Reply:
    dungeon.lose_hoard(ctx, foe, monster_to=to)
    return refill(ctx, f"{foe.monster} {'goes under the deck' if to == dungeon.UNDER else 'leaves the game'}")


@command("thunderstone hall")
def show_hall(ctx: Game) -> Reply:
    """Show the hall, its hoards and the piles in use."""
    require_phase(ctx, "dungeon", "scoring", "over")
    return Reply("The dungeon hall", *views.hall_lines(ctx), *views.setup_lines(ctx))


@command("thunderstone banish")
def banish(
    ctx: Game,
    rank: RankNumber,
    to: Annotated[Literal["removed", "bottom"], "Out of the game (the default), or under the deck."] = "removed",
) -> Reply:
    """Take an unbeaten monster out of the hall. Its hoard is lost."""
    require_phase(ctx, "dungeon")
    return send_away(ctx, dungeon.at(ctx, rank), dungeon.UNDER if to == "bottom" else dungeon.REMOVED)


@command("thunderstone swap")
def swap(ctx: Game, rank: RankNumber, other: RankNumber) -> Reply:
    """Have two monsters change places, each with its hoard."""
    require_phase(ctx, "dungeon")
    if rank == other:
        raise Refusal("Name two different ranks.")
    first, second = dungeon.at(ctx, rank), dungeon.at(ctx, other)
    dungeon.swap(ctx, first, second)
    return refill(ctx, f"{first.monster} and {second.monster} change places")


@command("thunderstone claims")
def claims(ctx: Game) -> Reply:
    """Show who has claimed which monsters and treasures, and what is lost."""
    require_phase(ctx, "dungeon", "scoring", "over")
    return Reply("Claims", *views.claim_lines(ctx))


@command("thunderstone end", access="gm")
def end(ctx: Game) -> Reply:
    """End the game and list what everyone claimed."""
    require_phase(ctx, "dungeon")
    ctx.require_consent("end the game now, and count the score")
    if ctx.state.with_decks:
        scoring.begin(ctx)
        return Reply("The game is over")
    return _finish(ctx, "The game is over")


def refill(ctx: Game, headline: str) -> Reply:
    """Refill the hall and show it, with what the book says of the newcomers."""
    newcomers = dungeon.refill(ctx)
    for line in views.hall_lines(ctx):
        ctx.note(line)
    if any(rank.hoard for rank in newcomers):
        ctx.note("💰 A hoard's text above the bold line counts as its monster's.")
    glossary = box.rows(ctx, "glossary")
    for monster in dict.fromkeys(rank.monster for rank in newcomers if rank.monster in glossary):
        ctx.note(f"📖 {monster}: {glossary[monster].note}")
    ctx.cards.show(*(card for rank in newcomers for card in (rank.monster, *rank.hoard)))
    if dungeon.hall(ctx) and dungeon.bearer_is_out(ctx):
        then = "This is the last turn." if ctx.state.with_decks else "Your core rules say whether that ends the game."
        ctx.note(f"The Bearer is at rank 1 or gone. {then}")
    ctx.show_questions()
    return Reply(headline)


def _finish(ctx: Game, headline: str) -> Reply:
    ctx.state.phase = "over"
    ctx.turns.stop()
    for line in (*views.claim_lines(ctx), "Add up the Victory Points in your decks to find the winner."):
        ctx.note(line)
    return Reply(headline)
