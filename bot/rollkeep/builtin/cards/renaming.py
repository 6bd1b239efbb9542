"""/cards rename: giving a game's placeholders their real names, one by one or all from the library."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, NamedTuple

from rollkeep.builtin.cards.lookup import Handle
from rollkeep.engine.cards.readings import handle
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.cards import Placeholders, Renamed
from rollkeep.model.commands import Option, command
from rollkeep.model.names import UnknownName, named
from rollkeep.model.replies import Button, Field, Form, Reply
from rollkeep.model.text import listed
from rollkeep_tables.card_lists import MAX_NAME
from rollkeep_tables.errors import Refusal

MOST_OFFERED = 20
NAME_A_CARD = Button("Name a card", "cards rename")
Openly = Annotated[bool, "Tell everyone the name, even if the card is in your hand."]


class Nameable(NamedTuple):
    """A placeholder that the caller can see."""

    name: str
    among: Placeholders
    is_held: bool
    is_secret: bool
    """Whether it is in their hand and nowhere else, so that nobody need be told."""


def placeholder_sets(ctx: CoreContext) -> list[Placeholders]:
    game = ctx.game
    return ctx.hook_list(game, "placeholders", game.declared.placeholders) if game and ctx.started.begun else []


def nameable(ctx: CoreContext) -> list[Nameable]:
    """Those in the caller's hand come first. One that lies hidden elsewhere is as good as absent."""
    if not (sets := placeholder_sets(ctx)):
        return []
    cards, found = ctx.game_cards, {}
    in_the_open = cards.in_the_open(sets)
    for each in sets:
        held = list(filter(each.has, cards.held(ctx.seat, each.deck))) if ctx.plays(ctx.seat) else []
        copies = cards.in_decks(each.deck) if held else Counter()
        for name in {*held, *filter(each.has, in_the_open)}:
            found[name] = Nameable(name, each, name in held, name not in in_the_open and copies[name] == 1)
    return sorted(found.values(), key=lambda each: (not each.is_held, each.among.prefix, len(each.name), each.name))


def offer_to_name(ctx: CoreContext) -> None:
    if (ctx.member.player or ctx.member.gm) and nameable(ctx):
        ctx.button(NAME_A_CARD)


def _real_names(ctx: CoreContext, given: Mapping[str, str]) -> Iterable[str]:
    sets = [each for each in placeholder_sets(ctx) if each.has(given.get("name", ""))]
    return (name for each in sets for name in ctx.card_library(ctx.started.game).names(each.kind) if not each.has(name))


@command("cards rename")
def rename(
    ctx: CoreContext,
    name: Annotated[
        str | None, Option("The placeholder.", length=MAX_NAME, suggest=lambda c, _: [n.name for n in nameable(c)])
    ] = None,
    to: Annotated[str | None, Option("The card's real name.", length=MAX_NAME, suggest=_real_names)] = None,
    openly: Openly = False,
) -> Reply:
    """Give a placeholder in your hand or on the table its real name."""
    ctx.require_player()
    if not (seen := {each.name: each for each in nameable(ctx)}):
        raise Refusal("Every card in your hand and on the table has its real name already.")
    if name is None:
        return _menu(ctx, list(seen.values()))
    if (spelled := named(name, seen)) is None:
        raise UnknownName(f"There is no placeholder “{name}” in your hand or on the table.", name, seen)
    if to is None:
        return _menu(ctx, [seen[spelled]])
    return _rename(ctx, seen[spelled], to, openly=openly)


def _menu(ctx: CoreContext, seen: list[Nameable]) -> Reply:
    shown = seen[:MOST_OFFERED]
    for each in shown:
        ctx.button(Button(each.name, "_name_card", {"card": handle(each.name), "openly": str(not each.is_secret)}))
    secret, told = ([each.name for each in shown if each.is_secret == which] for which in (True, False))
    return Reply(
        "Which card do you want to name?",
        f"Only you learn the name, until the card is shown: {listed(secret)}." if secret else "",
        f"Everyone is told the name: {listed(told)}." if told else "",
        "/cards rename name: offers the others." if seen[MOST_OFFERED:] else "",
        private=True,
    )


@command("_name_card")
def name_form(ctx: CoreContext, card: Handle, openly: Openly) -> Form:
    """Ask for a placeholder's real name."""
    submit = Button(f"Name {_tapped(ctx, card).name}", "_card_named", {"card": card, "openly": str(openly)})
    return Form(submit, (Field("to", "The name that is printed on the card", example="Cave Rat"),))


@command("_card_named")
def card_named(
    ctx: CoreContext, card: Handle, openly: Openly, to: Annotated[str, Option("Its real name.", length=MAX_NAME)]
) -> Reply:
    """Rename a placeholder as the form says."""
    ctx.require_player()
    ctx.event.command, ctx.event.input = "cards rename", {}
    return _rename(ctx, _tapped(ctx, card), to, openly=openly)


def _tapped(ctx: CoreContext, card: str) -> Nameable:
    if found := next((each for each in nameable(ctx) if handle(each.name) == card), None):
        return found
    raise Refusal("That placeholder is no longer in your hand or on the table. /cards rename lists those that are.")


def _rename(ctx: CoreContext, old: Nameable, typed: str, *, openly: bool) -> Reply:
    cards, sets, kind = ctx.game_cards, placeholder_sets(ctx), old.among.kind
    library = ctx.card_library(ctx.started.game)
    name = named(typed, library.names(kind)) or typed
    if any(each.has(name) for each in sets):
        raise Refusal(f"“{name}” is a placeholder's name too. Give the name that is printed on the card.")
    if named(name, old.among.taken):
        raise Refusal(f"This game has a {name} already, and could not tell the two apart.")
    if old.is_held and not (old.is_secret or openly):
        raise Refusal(f"The game names {old.name} in the open, so everyone would learn its name. Add openly:true.")
    holder = None if openly or not old.is_secret else ctx.seat
    deck = cards.deck_holding(old.name, holder) if holder else ""
    if holder:
        cards.hide(old.name, holder)
        ctx.event.input, ctx.event.secret_input = {}, {"name": old.name, "to": name}
    cards.rename({old.name: name}, sets, old.among.deck)
    cards.renamed.append(Renamed(kind.name, old.name, name, holder, deck))
    if not holder:
        return Reply(f"{old.name} is now called {name}.")
    offer_to_name(ctx)
    ctx.button(Button("Play", "play"))
    return Reply(f"{old.name} is now called {name}.", "The others learn that when the card is shown.", private=True)


def _replaceable(ctx: CoreContext) -> list[Placeholders]:
    """The sets for which the library has cards that the decks lack, as far as everyone knows."""
    if not placeholder_sets(ctx):
        return []
    cards, library = ctx.game_cards, ctx.card_library(ctx.started.game).seen_by(())
    with cards.as_others_know_them():
        sets = [(each, cards.in_decks(each.deck)) for each in placeholder_sets(ctx) if each.cards]
    return [
        each
        for each, present in sets
        if Counter(each.cards) - present
        and any(not library.get(each.kind, name).entered for name in filter(each.has, present))
    ]


def offer_to_replace(ctx: CoreContext) -> str:
    """A line and a button, if the library has cards for the placeholders of this channel's game."""
    if not ((ctx.member.player or ctx.member.gm) and (sets := _replaceable(ctx))):
        return ""
    ctx.button(Button("Replace the placeholders", "_replace_placeholders"))
    return f"The library has cards that can take the place of {_described(sets)} in this game."


@command("_replace_placeholders")
def replace_placeholders(ctx: CoreContext) -> Reply:
    """Deal the library's cards into the places of the game's placeholders."""
    ctx.require_player()
    if not (sets := _replaceable(ctx)):
        raise Refusal("The library has no more cards for this game's placeholders.")
    ctx.require_consent_in_play(f"deal the library's cards into the places of {_described(sets)}, in hands too")
    for each in sets:
        ctx.game_cards.rename(_deal(ctx, each), placeholder_sets(ctx), each.deck)
    return Reply(
        f"The library's cards are dealt at random into the places of {_described(sets)}.",
        "A placeholder whose numbers were entered stays, since you know which card it is. /cards rename names it.",
    )


def _deal(ctx: CoreContext, among: Placeholders) -> dict[str, str]:
    """Secret dice pair them, so that no order in a spreadsheet picks anyone's hand."""
    cards = ctx.game_cards
    with cards.as_others_know_them():
        missing = Counter(among.cards) - cards.in_decks(among.deck)
    for each in cards.renamed:
        if each.secret_of and among.has(each.placeholder) and missing[each.name] > 0:
            missing[each.name] -= 1
            each.secret_of = None  # To the others, it is one of those that are dealt now.
    library = ctx.for_expansion(ctx.require_expansion(ctx.started.game)).cards
    places = sorted(filter(among.has, cards.in_decks(among.deck)))
    places = [name for name in places if not library.get(among.kind, name).entered]
    names, dealt = sorted(missing.elements()), {}
    while places and names:
        drawn, other = (places, names) if len(places) > len(names) else (names, places)
        pair = drawn.pop(ctx.dice.pick(drawn)), other.pop()
        place, name = pair if drawn is places else pair[::-1]
        dealt[place] = name
    return dealt


def _described(sets: Iterable[Placeholders]) -> str:
    return "the placeholders " + listed(f"“{each.prefix}”" for each in sets)
