"""Where the game stands: the goal, the scores, what the actions do, the viewer's hand, the markets and the map."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rollkeep.api import (
    SUPPLY,
    Block,
    CardFace,
    Facts,
    Hero,
    Picture,
    Secret,
    bold,
    counted,
    hand,
    hand_picture,
    map_picture,
    tableau_picture,
    tally,
)
from rollkeep.data_expansions.rules.actions import phase_now
from rollkeep.data_expansions.rules.effects import NO_CARD, GameEffects
from rollkeep.data_expansions.rules.ending import goal
from rollkeep.data_expansions.rules.state import Ctx, game_of, has_begun


def board(ctx: Ctx) -> Iterator[Block]:
    if not has_begun(ctx):
        return
    game, state = game_of(ctx), ctx.state
    if not state.is_over:
        yield f"Round {state.round}. {goal(game.end)}".strip()
    heroes = [hero for name in state.heroes.values() for hero in ctx.party.heroes if hero.name == name]
    yield from (
        Facts(_scores(ctx, hero), hero.name if hero.is_nameless else f"{hero} ({hero.seat})") for hero in heroes
    )
    if state.is_over:
        return
    title, actions = phase_now(ctx).name, phase_now(ctx).actions
    if ctx.in_fight and game.fight:
        title, actions = "In a fight", game.fight.actions
    yield from (bold(title), *(f"• {label}: {words}" for label, words in actions.items()))
    for hero in heroes:
        if cards := _held(ctx, hero):
            yield Secret(hero.seat, [hand_picture("Your hand", _faces(ctx, cards))])
    yield from filter(None, (market(ctx, []), walked_map(ctx, [])))
    yield from (map_picture(ctx.map(name), brief=True) for name in ctx.maps[-1:] if not game.walked_map)


def market(ctx: Ctx, offered: list[str]) -> Picture | None:
    """With a question, just the cards that it offers."""
    rows = {}
    for name, rule in game_of(ctx).decks.items():
        if (rule.market or rule.supply) and name in ctx.decks:
            deck = ctx.deck(name)
            cards = [card for card in deck.cards(SUPPLY) if card in offered or not offered]
            to_come = f", with {deck.drawable} more to come" if rule.market and deck.drawable else ""
            rows[name.capitalize() + to_come] = _faces(ctx, cards, priced=True)
    return tableau_picture("The market", rows) if rows else None


def hand_offered(ctx: Ctx, offered: list[str]) -> Picture | None:
    cards = [card for card in offered if card != NO_CARD]
    return hand_picture("You can play", _faces(ctx, cards)) if cards else None


def walked_map(ctx: Ctx, offered: list[str]) -> Picture | None:
    board = GameEffects(ctx).map()
    return map_picture(board, brief=True, marked=offered) if board else None


def _scores(ctx: Ctx, hero: Hero) -> dict[str, object]:
    game, scores = game_of(ctx), dict[str, object]()
    for name, counter in game.each.items():
        scores[counter.title] = f"{hero[name]}/{hero.maximums[name]}" if name in hero.maximums else hero[name]
    scores["holds"] = counted(len(_held(ctx, hero)), "card") if game.hand_deck else None
    scores["carries"] = tally(Counter(hero.items).elements()) or None
    scores["is"] = ", ".join(hero.conditions) or None
    return scores


def _held(ctx: Ctx, hero: Hero) -> list[str]:
    decks = (deck.of(hero.seat) if hero.seat in deck.owners else deck for deck in map(ctx.deck, ctx.decks))
    return [card for deck in decks for card in deck.cards(hand(hero.seat))]


def _faces(ctx: Ctx, cards: Iterable[str], *, priced: bool = False) -> list[CardFace]:
    rules = GameEffects(ctx)
    return [
        CardFace(
            card,
            rules.field(card, "text"),
            rules.field(card, "cost") * priced,
            copies if copies > 1 else None,
            photo=ctx.cards.photo(card),
        )
        for card, copies in Counter(cards).items()
    ]
