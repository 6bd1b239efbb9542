"""Playing, buying, drawing and moving cards by taps. A card that is played has its text played as an effect."""

from collections.abc import Iterator, Mapping

from rollkeep.builtin.decks import building, moves
from rollkeep.builtin.decks.access import HAND, is_personal, own_decks
from rollkeep.builtin.decks.card_text import reader_of
from rollkeep.builtin.decks.piles import Pile, find_pile, named_piles
from rollkeep.builtin.decks.wording import drawing, library_for, show_cards
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.actions import Action
from rollkeep.model.blocks import LONGEST_LABEL
from rollkeep.model.cards import Card
from rollkeep.model.party import counters_of, label
from rollkeep.model.questions import Question
from rollkeep.model.replies import Field, Reply
from rollkeep.model.settings import CURRENCY
from rollkeep.model.text import clip, listed, tally
from rollkeep.model.values import Seat
from rollkeep_tables.decks import DISCARD, MARKET, PILE, PLAY, SUPPLY, Deck, hand
from rollkeep_tables.errors import Refusal

MOST_DIRECT, MOST_OFFERED = 3, 200
_FREE = ("0", "free", "none", "-")


def plays(ctx: CoreContext, seat: Seat) -> Iterator[Action]:
    held = [(deck.name, card) for deck in own_decks(ctx) for card in _part(deck, seat).cards(hand(seat))]
    for deck, card in list(dict.fromkeys(held))[:MOST_OFFERED]:
        yield Action(clip(f"Play {card}", LONGEST_LABEL), _play, deck, card)


def actions(ctx: CoreContext, seat: Seat) -> Iterator[Action]:
    """Everyone can see which are offered, so that depends on no hidden card."""
    decks, is_player = own_decks(ctx), seat in ctx.players
    if is_player and any(_for_sale(deck) for deck in decks):
        yield Action("Buy a card", _buy)
    drawable = [deck.name for deck in decks if _can_draw(ctx, deck, seat)]
    if drawable[MOST_DIRECT:]:
        yield Action("Draw a card", _draw, "")
    else:
        yield from (Action(clip(f"Draw from {name}", LONGEST_LABEL), _draw, name) for name in drawable)
    if any(_part(deck, seat).count(hand(seat)) or _face_up(ctx, deck, seat) for deck in decks):
        yield Action("Move a card", _move)
    personal = [deck for deck in decks if seat in deck.owners]
    for deck in personal:
        yield Action(clip(f"New hand from {deck.name}" if personal[1:] else "New hand", LONGEST_LABEL), _clean_up, deck)


def _play(ctx: CoreContext, deck: str, card: str) -> Reply:
    shared = ctx.any_deck(deck)
    own = _part(shared, ctx.seat)
    places = {name: f"To my {name}" for name in named_piles(ctx, shared, ctx.seat, own=True)}
    to = _pick(ctx, "to", f"Where do you play {card}?", {PLAY: "Into play", **places}, secret=True) if places else PLAY
    who, target = ctx._rules._doer(), find_pile(ctx, shared, ctx.seat, to)
    target.take(card, Pile(own, hand(ctx.seat)))
    _play_text(ctx, shared, card, who)
    return Reply(f"{ctx.seat} plays {card}{'' if to == PLAY else f' to {target}'}.", data={"cards": [card]})


def _buy(ctx: CoreContext) -> Reply:
    who = ctx._rules.me()
    wares = {f"{deck.name}\n{card}": (deck, card) for deck in own_decks(ctx) for card in _for_sale(deck)}
    printed = {key: _cost(ctx, *ware) for key, ware in list(wares.items())[:MOST_OFFERED]}
    money = _currency(ctx) if any(cost.isdecimal() and int(cost) for cost in printed.values()) else ""
    costs = {key: f"{cost} {label(money)}".strip() if cost.isdecimal() else cost for key, cost in printed.items()}
    options = {
        key: clip(wares[key][1], LONGEST_LABEL - 16) + (f" ({clip(cost, 13)})" if cost else "")
        for key, cost in costs.items()
        if _is_free(printed[key]) or ctx.can_pay(f"Pay {cost}", hero=who)
    }
    if not options:
        prices = listed(f"{wares[key][1]} costs {cost}" for key, cost in costs.items())
        raise Refusal(f"You cannot pay for any card: {clip(prices, 600)}.")
    key = _pick(ctx, "card", "Which card do you buy? These are the ones that you can pay for.", options)
    shared, card = wares[key]
    is_played = _is_played_when_bought(ctx, shared)
    home = next((deck for deck in (shared, *own_decks(ctx)) if is_personal(ctx, deck)), None)
    usual = {DISCARD: "To my discards"} if home else {HAND: "To my hand"}
    places = {name: f"Play it to my {name}" for name in named_piles(ctx, home or shared, ctx.seat, own=True)}
    to = DISCARD if is_played else ctx.choose("to", f"Where does {card} go?", usual | places)

    if money and not ctx.setting(CURRENCY) and _spendable(ctx)[1:]:
        ctx.configure(CURRENCY, money)
        ctx.changed(f"A cost that is only a number is paid in {label(money)} from now on.")
    target = Pile(shared, DISCARD) if is_played else find_pile(ctx, home or shared, ctx.seat, to)
    source = Pile(shared, SUPPLY if shared.supply.get(card) else MARKET)
    target.take(card, source)
    if source.place == MARKET and (new := drawing(ctx, shared, MARKET, 1)):
        ctx.changed(f"New in the market: {tally(new)}")
    if not _is_free(printed[key]):
        ctx.play_effect(f"Pay {costs[key]}", hero=who)
    if is_played or to in places:
        _play_text(ctx, shared, card, who)
    else:
        show_cards(ctx, shared, [card])
    price = "" if _is_free(printed[key]) else f" for {costs[key]}"
    unknown = "" if costs[key] else "The library has no cost for it, so nothing is paid. /cards set enters one."
    where = "" if is_played else f" It goes to {target}."
    return Reply(f"{ctx.seat} buys {card}{price}.{where}", unknown, data={"cards": [card]})


def _is_played_when_bought(ctx: CoreContext, deck: Deck) -> bool:
    game = ctx.game
    return bool(game and game.declared.effects and ctx.for_expansion(game)._rules.is_played_when_bought(deck.name))


def _draw(ctx: CoreContext, name: str) -> Reply:
    drawable = (deck.name for deck in own_decks(ctx) if _can_draw(ctx, deck, ctx.seat))
    name = name or ctx.choose("deck", "From which deck?", drawable)
    shared = ctx.any_deck(name)
    ways = {HAND: "Into my hand"} | ({} if is_personal(ctx, shared) else {DISCARD: "Face up, and play it"})
    if ctx.choose("to", f"How do you draw from {name}?", ways) == HAND:
        return moves.draw(ctx, name, to="hand")
    who, cards = ctx._rules._doer(), drawing(ctx, shared, DISCARD, 1)
    _play_text(ctx, shared, cards[0], who)
    return Reply(f"{ctx.seat} draws {cards[0]}.", data={"cards": cards})


def _move(ctx: CoreContext) -> Reply:
    lying: dict[str, tuple[Deck, str, str]] = {}
    options = {}
    for deck in own_decks(ctx):
        held = Pile(_part(deck, ctx.seat), hand(ctx.seat))
        for name, pile in {HAND: held, **_face_up(ctx, deck, ctx.seat)}.items():
            for card in pile.deck.cards(pile.place)[::-1]:
                lying[key := f"{deck.name}\n{name}\n{card}"] = deck, name, card
                options[key] = f"{clip(card, LONGEST_LABEL - 16)} ({clip(name, 13)})"
    options = dict(list(options.items())[:MOST_OFFERED])
    deck, source, card = lying[_pick(ctx, "card", "Which card do you move?", options, secret=True)]
    places = {HAND: "my hand", DISCARD: "the discards", PLAY: "the play area", PILE: "the pile, shuffled"}
    places |= {name: f"my {name}" for name in named_piles(ctx, deck, ctx.seat, own=True)}
    places |= {name: f"the {name}" for name in named_piles(ctx, deck, ctx.seat, own=False)}
    options = {name: f"To {where}" for name, where in places.items() if name != source}
    to = _pick(ctx, "to", f"Where does {card} go?", options, secret=True)
    return building.move(ctx, to, card, source, deck=deck.name)


def _clean_up(ctx: CoreContext, deck: Deck) -> Reply:
    if not (size := ctx.layouts[deck.name].hand_size):
        box = Field("size", "Cards in a new hand", low=1, high=moves.MAX_DRAW, example="5")
        size = ctx.fill_in("size", "How many cards is a new hand? I ask only once.", "Enter it", [box])["size"]
    return building.cleanup(ctx, size, deck.name)


def _play_text(ctx: CoreContext, deck: Deck, card: str, who: str) -> None:
    show_cards(ctx, deck, [card])
    if entered := _entered(ctx, deck, card):
        reader_of(ctx, entered).play_effect(card=entered, hero=who)


def _pick(ctx: CoreContext, name: str, prompt: str, options: Mapping[str, str], *, secret: bool = False) -> str:
    """Unlike `ctx.choose`, it asks even about a lone option."""
    return str(ctx.ask_all(Question(name, prompt, options, by=ctx.seat, secret=secret))[name])


def _currency(ctx: CoreContext) -> str:
    """What a cost that is only a number is paid in, or "" if there is no counter to pay with."""
    if known := ctx.setting(CURRENCY):
        return known
    counters = {name: label(name) for name in _spendable(ctx)}
    return ctx.choose("money", "What are cards paid with? I ask only once.", counters) if counters else ""


def _spendable(ctx: CoreContext) -> list[str]:
    sheets = (*ctx.party.heroes, ctx.party)
    held = (name for sheet in sheets for name, value in counters_of(sheet).items() if value is not None)
    return [name for name in dict.fromkeys(held) if name != "health"]


def _cost(ctx: CoreContext, deck: Deck, card: str) -> str:
    entered = _entered(ctx, deck, card)
    return str(entered.fields.get("cost", "")) if entered else ""


def _is_free(cost: str) -> bool:
    return not cost or cost.lower() in _FREE


def _entered(ctx: CoreContext, deck: Deck, card: str) -> Card | None:
    return next(iter(library_for(ctx, deck, card).called(card)), None)


def _for_sale(deck: Deck) -> list[str]:
    return [*deck.cards(MARKET), *(card for card, left in deck.supply.items() if left)]


def _part(deck: Deck, seat: Seat) -> Deck:
    """As `deck_of`, but it changes nothing."""
    return deck.of(seat) if seat in deck.owners else deck


def _can_draw(ctx: CoreContext, deck: Deck, seat: Seat) -> bool:
    if not is_personal(ctx, deck):
        return bool(deck.drawable)
    return bool(deck.of(seat).drawable) if seat in deck.owners else seat in ctx.players


def _face_up(ctx: CoreContext, deck: Deck, seat: Seat) -> dict[str, Pile]:
    """The open piles that this seat may take from, if they hold cards."""
    own = _part(deck, seat)
    found = {PLAY: Pile(own, PLAY), **named_piles(ctx, deck, seat), DISCARD: Pile(own, DISCARD)}
    return {name: pile for name, pile in found.items() if pile.deck.count(pile.place)}
