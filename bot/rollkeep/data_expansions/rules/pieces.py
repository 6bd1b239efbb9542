"""Setting out counters, decks, hands and maps. What is there already stays, so a newer version only adds."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import replace

from rollkeep.api import REMOVED, SUPPLY, Hero, Map, Party, Reply, Seat, hand, tally
from rollkeep.data_expansions.rules.game import CounterRule, MapRule
from rollkeep.data_expansions.rules.state import Ctx, game_of


def fill(sheet: Hero | Party, counters: Iterable[CounterRule], *, afresh: bool = False) -> None:
    """Not with `set`, which would give a maximum to a counter that the core takes for a vital."""
    for counter in counters:
        if afresh or counter.name not in sheet.values:
            sheet.values[counter.name] = counter.start
            sheet.maximums.pop(counter.name, None)
            sheet.maximums |= {} if counter.maximum is None else {counter.name: counter.maximum}
    if afresh:
        sheet.items.clear()


def set_out(ctx: Ctx, *, afresh: bool = False) -> None:
    """What belongs to nobody. Even `afresh`, a deck or map that the group made itself is not replaced."""
    game, made = game_of(ctx), ctx.state.made
    fill(ctx.party, game.party.values(), afresh=afresh)
    for name, deck in game.decks.items():
        if name not in ctx.decks or (afresh and f"deck {name}" in made):
            shared, own = ((), deck.cards) if deck.each else (deck.cards, ())
            new = ctx.new_deck(
                name,
                shared,
                face_up=deck.face_up,
                refills=deck.reshuffle,
                starting=own,
                hand_size=deck.hand or 0,
                piles=deck.piles,
            )
            new.add(deck.supply, SUPPLY)
            made += {f"deck {name}"} - {*made}
    for name, rule in game.maps.items():
        if name not in ctx.maps or (afresh and f"map {name}" in made):
            ctx.new_map(name, _laid_out(rule))
            made += {f"map {name}"} - {*made}
    refill_markets(ctx)


def refill_markets(ctx: Ctx) -> list[str]:
    """Gives the cards that come out. One that a newer version has dropped has no price, and would block its place."""
    game, new = game_of(ctx), list[str]()
    for name, rule in game.decks.items():
        while rule.market and is_ours(ctx, name):
            deck, known = ctx.deck(name), set(rule.cards)
            new += deck.draw(SUPPLY, rule.market - deck.count(SUPPLY))
            if not (dropped := [card for card in deck.cards(SUPPLY) if card not in known and game.phases]):
                break
            new = [card for card in new if card not in dropped]
            for card in dropped:
                deck.move(card, SUPPLY, REMOVED)
    return new


def restock(ctx: Ctx) -> Reply | None:
    """In a plain game, the core's buttons and commands take cards from a market too."""
    cards = refill_markets(ctx) if ctx.state.round and not ctx.in_lobby else []
    return Reply(f"New in the market: {tally(cards)}.") if cards else None


def sheet_of(ctx: Ctx, seat: Seat) -> Hero:
    """Their first hero. One who has none gets a sheet that goes by their seat, and so shows their name."""
    return next(iter(ctx.heroes_of(seat)), None) or ctx.party.add_hero(str(seat), seat)


def equip(ctx: Ctx, hero: Hero, *, afresh: bool = False) -> None:
    """A player's counters, own deck and token."""
    game = game_of(ctx)
    fill(hero, game.each.values(), afresh=afresh)
    if afresh:
        hero.conditions.clear()
    for name, rule in game.decks.items():
        if rule.each and is_ours(ctx, name) and hero.seat not in ctx.deck(name).owners:
            ctx.deck(name).add_player(hero.seat, rule.cards)
    if game.walked_map in ctx.maps and hero.name not in (board := ctx.map(game.walked_map)).tokens:
        start = game.maps[game.walked_map].start
        start = start if start in board.cells else board.cells[0]  # The map may be an older version's.
        board.reveal([start, *board.neighbours(start)])
        board.place(hero.name, start)


def deal(ctx: Ctx, seat: Seat) -> None:
    game = game_of(ctx)
    if is_ours(ctx, game.hand_deck):
        deck = ctx.deck(game.hand_deck)
        deck = deck.of(seat) if seat in deck.owners else deck
        if cards := deck.draw(hand(seat), (game.decks[game.hand_deck].hand or 0) - deck.count(hand(seat))):
            ctx.whisper(seat, f"You are dealt {tally(cards)}.")


def is_ours(ctx: Ctx, deck: str) -> bool:
    return f"deck {deck}" in ctx.state.made and deck in ctx.decks


def _laid_out(rule: MapRule) -> Map:
    board = deepcopy(rule.board)
    return replace(board, shape=Map.spaces(rule.spaces, rule.links).shape) if rule.spaces else board
