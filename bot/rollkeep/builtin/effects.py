"""/effect, and what effects mean where no game says: on the group's own party, decks, tables, map and turns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Any

from rollkeep.builtin.decks.access import deck_of, own_decks
from rollkeep.builtin.decks.wording import library_with
from rollkeep.builtin.hidden import EFFECT, apply_once
from rollkeep.builtin.log import find_event
from rollkeep.builtin.maps.access import own_map
from rollkeep.builtin.tables.lookup import find_table, tables_in_play
from rollkeep.builtin.tables.roll import roll_and_tell
from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.context.context import Context
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.effects.heeding import heeds
from rollkeep.engine.effects.menu import applied, play_rows
from rollkeep.engine.effects.people import Deed
from rollkeep.engine.effects.rules import Effects
from rollkeep.engine.saved.documents import APPLIED, LASTING
from rollkeep.model.cards import Card
from rollkeep.model.commands import Option, command
from rollkeep.model.effects.clauses import END_OF_ROUND
from rollkeep.model.effects.reading import MAX_LENGTH
from rollkeep.model.effects.vocabulary import Vocabulary
from rollkeep.model.effects.wording import worded
from rollkeep.model.fighters import Fighter
from rollkeep.model.maps import Map
from rollkeep.model.names import named
from rollkeep.model.party import Hero, Party
from rollkeep.model.replies import Reply
from rollkeep.model.settings import CURRENCY
from rollkeep.model.text import bold
from rollkeep_tables.decks import Deck
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import Result
from rollkeep_tables.tables.limits import TextBudget

START, END, END_OF_FIGHT = "start of turn", "end of turn", "end of fight"
_CONDITIONS = ("Bleeding", "Blinded", "Burned", "Cursed", "Frozen", "Poisoned", "Prone", "Stunned", "Wounded")


class PlainEffects(Effects[None]):
    ctx: CoreContext
    words = Vocabulary(
        modifiers=("damage",),
        areas=("space|hex",),
        conditions=_CONDITIONS,
        triggers=(START, END),
        times=(END, START, END_OF_ROUND, END_OF_FIGHT),
    )

    def vocabulary(self, text: str = "") -> Vocabulary:
        """The group's own conditions and items are known once somebody has them."""
        words, party, library = super().vocabulary(), self.ctx.party, self.ctx.cards
        held = (condition for hero in party.heroes for condition in hero.conditions)
        items = dict.fromkeys(item for sheet in (party, *party.heroes) for item in sheet.items)
        has_foes = {"health", "hp"} & {*library.headings()}
        foes = [name for _, names in library.names_by_kind() for name in names] if has_foes else []
        texts = dict.fromkeys(name for sheet in (party, *party.heroes) for name in sheet.texts if text)
        words = replace(words, counters=(*words.counters, *texts))  # So that the reply can say why they are no use.
        return replace(words, conditions=(*words.conditions, *held), items=tuple(items), foes=tuple(foes))

    def decks(self) -> dict[str, Deck]:
        return {deck.name: deck for deck in own_decks(self.ctx)}

    def tables(self) -> list[str]:
        return [name.rpartition("/")[2] for name in tables_in_play(self.ctx)]

    def map(self) -> Map | None:
        return found[1] if (found := own_map(self.ctx)) else None

    def price(self, card: str) -> str:
        price, money = super().price(card), self.ctx.setting(CURRENCY)
        return f"{price} {money}" if price.isdecimal() and money else price

    def _entered(self, card: str) -> list[Card]:
        """An expansion for plain games brings cards of its own."""
        game = self.ctx.game if self.ctx.is_plain else None
        return [*super()._entered(card), *(self.ctx.card_library(game.name).called(card) if game else ())]

    def do_find(self, deed: Deed) -> None:
        self.ctx.give_sheets()
        super().do_find(deed)

    @heeds("until")
    def do_afflict(self, deed: Deed) -> None:
        self.ctx.give_sheets()
        super().do_afflict(deed)

    def _library(self, card: str) -> CardLibrary:
        return library_with(self.ctx, card)

    def _sheet(self, who: str, counter: str) -> Hero | Fighter | Party:
        sheet = named(who, self.ctx.party.heroes)
        if sheet is None or sheet[counter] is None:
            (sheet if sheet and counter in sheet.texts else self.ctx.party).refuse_text(counter)
        return super()._sheet(who, counter)

    @heeds("cards")
    def do_draw(self, deed: Deed) -> None:
        """A newcomer's own deck is made by their first draw."""
        for deck in self.decks().values():
            deck_of(self.ctx, deck, self._seat(deed.who))
        super().do_draw(deed)

    def _roll_on(self, name: str) -> tuple[str, Sequence[Result]]:
        in_full = (each for each in tables_in_play(self.ctx) if each.rpartition("/")[2] == name)
        table = find_table(self.ctx, next(in_full, name))
        return table.title, roll_and_tell(self.ctx, table, TextBudget())

    def do_fight(self, deed: Deed) -> None:
        """Whoever brings it about runs the opponents, as with /fight start."""
        is_new = not self.ctx.in_fight
        super().do_fight(deed)
        if is_new:
            self.ctx.fight.started_by = self.ctx.seat


@command("effect")
def effect(
    ctx: CoreContext,
    words: Annotated[str, Option("As a card would say it: Gain 2 Gold. Take 1d4 damage.", length=MAX_LENGTH)],
    hero: Annotated[Hero | None, Option("Whom it is for. Left out, your own.", any_hero=True)] = None,
) -> Reply:
    """Apply an effect, given in ordinary words."""
    game = _to_play_in(ctx, words)
    if hero is None and game._rules._needs_a_player(words):
        return game.start(play_rows, effects=[words], hero="", by_hand=True)
    who = hero or game._rules.me()
    reading = game.play_effect(words, hero=who, by_hand=True)
    if not reading.sentences:
        raise Refusal("Say what happens, as in: Gain 2 Gold.")
    ctx.log_event()
    return applied(who, reading)


@command("_table_apply")
def apply_roll(ctx: CoreContext, event: Annotated[int, "The roll."]) -> Reply:
    """Apply what a roll on a table gave to the roller's hero, or to whom a GM says, once."""
    roll, done = find_event(ctx, event), ctx.documents.open(APPLIED)
    if roll.row.seat != ctx.seat:
        raise Refusal("Only the one who rolled can apply it. /effect applies the same words to any hero.")
    if event in done:
        raise Refusal("That roll is applied already.")
    words = roll.input(ctx.seat).get(EFFECT)
    is_secret = roll.record.get("hidden") and not roll.row.revealed_by
    if not words or is_secret or roll.row.voided_by or not apply_once(ctx, event):
        raise Refusal("That roll is undone, hidden or too old to apply. /effect applies any words that you type.")
    game = _to_play_in(ctx, words)
    ctx.event.command, ctx.event.input = "effect", {"words": words}
    return game.start(play_rows, effects=words.split("\n"), hero="", by_hand=True)


def _to_play_in(ctx: CoreContext, words: str) -> Context[Any]:
    if not (ctx.seat in ctx.gms and ctx.players):  # A GM applies effects without becoming a player.
        ctx.add_player(ctx.seat)
    game = in_play(ctx)
    if ctx.is_plain and any(game.read_effect(each).by_hand for each in words.split("\n")):
        return ctx  # An expansion that adds to a plain game does not know the group's own counters and tables.
    if game is not ctx and (progress := ctx.progress()) and progress.ended:
        raise Refusal("The game is over.")
    return game


def in_play(ctx: CoreContext) -> Context[Any]:
    """The Context whose effects hold here. With no game begun, an expansion may still be running a fight."""
    fighting = (each for each in ctx.enabled.values() if ctx.for_expansion(each).in_fight)
    game = ctx.game if ctx.started.begun else next(fighting, None)
    return ctx.for_expansion(game) if game and game.declared.effects else ctx


def lasting_lines(ctx: CoreContext) -> Iterator[str]:
    if held := ctx.documents.open(LASTING).held:
        yield bold("Lasting effects")
        yield from (f"• {each.who}: {worded([each.play.clause])}" for each in held)


def follow_turns(ctx: CoreContext) -> None:
    """Where no game fires triggers, the turns of the group's fight do, or else its turn order."""
    if not ctx.documents.is_used(LASTING.name) or not (ctx.is_plain or in_play(ctx) is ctx):
        return
    lasting = ctx.documents.open(LASTING)
    before, now = lasting.turn, _turn(ctx)
    lasting.turn = now if lasting.held else None
    if before is None or before == now:
        return
    is_new_round = before[0] != now[0]
    for who in (who for who in before[1] if is_new_round or who not in now[1]):
        ctx.trigger(END, who)
        ctx.expire(END)
    for time in [END_OF_ROUND] * is_new_round + [END_OF_FIGHT] * (before[0] < 0 <= now[0]):
        ctx.expire(time)
    for who in (who for who in now[1] if is_new_round or who not in before[1]):
        ctx.expire(START, who)
        ctx.trigger(START, who)


def _turn(ctx: CoreContext) -> tuple[int, list[str]]:
    """The round and who is up. A fight's rounds count down from -1, to tell them from the turn order's."""
    if ctx.in_fight:
        return -1 - ctx.fight.round, [fighter.name for fighter in ctx.fight.up]
    rules, turns = ctx._rules, ctx.turns
    up = [who for who in rules.players() if {*rules.seats(who)} & {*turns.waiting}]
    return turns.round, [turns.hero] if turns.hero else up
