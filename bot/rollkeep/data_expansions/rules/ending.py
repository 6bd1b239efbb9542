"""When the game is over, and who has won."""

from dataclasses import replace

from rollkeep.api import SUPPLY, Ranking, Reply, listed, singular
from rollkeep.data_expansions.rules.game import Condition, CounterRule, Ending
from rollkeep.data_expansions.rules.state import Ctx, game_of


def met(ctx: Ctx) -> Condition | None:
    """A defeat comes before an ending that is met at the same time."""
    end = game_of(ctx).end
    return next((condition for condition in (*end.lost, *end.when) if _holds(ctx, condition)), None)


def finish(ctx: Ctx, why: Condition | None) -> Reply:
    """With no condition, the last round is over."""
    state, end = ctx.state, game_of(ctx).end
    state.is_over, state.up, state.to_act = True, [], []
    ctx.end_fight()
    if why in end.lost:
        ranking = Ranking.of_sides((), state.heroes)
    else:
        ranking = _by_score(ctx) if end.ranks else Ranking.of_sides(state.heroes, ()) if end.all_win else Ranking(())
    return ctx.end_game(ranking, f"The game is over, since {why.words}." if why else "The last round is over.")


def goal(end: Ending) -> str:
    """The ending in a few sentences."""
    ends = [*(f"when {each.words}" for each in end.when), *[f"after round {end.rounds}"] * bool(end.rounds)]
    sentences = [
        f"It ends {listed(ends, 'or')}." if ends else "",
        f"Whoever has {_rank(end.ranks[0])} wins." if end.ranks else "",
        f"A tie goes to {', and then '.join(map(_rank, end.ranks[1:]))}." if end.ranks[1:] else "",
        "Then everyone wins." if end.all_win else "",
        f"Everyone loses if {listed((each.words for each in end.lost), 'or')}." if end.lost else "",
    ]
    return " ".join(filter(None, sentences))


def _rank(rank: tuple[CounterRule, int]) -> str:
    return f"the {'most' if rank[1] > 0 else 'fewest'} {rank[0].title}"


def _holds(ctx: Ctx, condition: Condition) -> bool:
    if condition.of == "deck":
        deck = ctx.deck(condition.name)
        return condition.is_met_by(deck.count() + deck.count(SUPPLY))
    sheets = [ctx.party] if condition.of == "party" else map(ctx.party.hero, ctx.state.heroes.values())
    return (all if condition.every else any)(condition.is_met_by(sheet[condition.name] or 0) for sheet in sheets)


def _by_score(ctx: Ctx) -> Ranking:
    ranks, heroes = game_of(ctx).end.ranks, {seat: ctx.party.hero(name) for seat, name in ctx.state.heroes.items()}
    scores = {seat: tuple(sign * (hero[each.name] or 0) for each, sign in ranks) for seat, hero in heroes.items()}
    (counter, sign), tie_break = ranks[0], ", and then ".join(map(_rank, ranks[1:]))
    ranking = Ranking.by_score(scores, tie_break=tie_break)
    best_first = sorted(set(scores.values()), reverse=True)
    return replace(ranking, scores=tuple(_counted(sign * score[0], counter.title) for score in best_first))


def _counted(number: int, title: str) -> str:
    return f"{number:,} {singular(title) if number == 1 else title}"
