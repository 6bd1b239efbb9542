"""Reading a card as it comes face up. What the library lacks is asked for once."""

from collections.abc import Iterator

from rollkeep.api import Card, Clause, Needed, named, step, walk, worded
from rollkeep_plugins.nexus.card_kinds import BLIGHT_LORD, DUNGEON, HERO, MONSTER, OTHER_GOAL, RELIC
from rollkeep_plugins.nexus.rules import decks, library, pieces, rounds, sides, stocking
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.state import CHARACTER_ACTION, DEALT, Ctx, Effect, Piece, Play

FIGURES = {"damage": "damage", "healing": "heal", "prevents": "prevent"}
"""The library's columns that become effects."""
SAID_BY = {"damage": ("damage", "spread"), "healing": ("heal",), "prevents": ("prevent",), "draws": ("draw",)}
"""The verbs by which a card's text repeats each figure."""
AS_DUNGEON = ("monsters", "per_hero", "relics", "goal")
AS_MONSTER = ("hp", "damage", "guard", "hidden")
AS_ACTION = ("fate", "damage", "healing", "spread")
AS_REACTION = ("prevents", "damage", "healing")
"""What the forms ask for."""


def needs(ctx: Ctx) -> Iterator[Needed]:
    """The named cards of this game's decks that would stop play when they come face up."""
    state, public = ctx.state, ctx.cards.seen_by(())  # What was entered in a hand must not shorten the list.
    if state.phase == "over":
        return
    yield Needed(BLIGHT_LORD, filter(None, [state.lord_card]))
    for kind in decks.dealt(ctx):
        is_to_come = state.phase == "setup" and stocking.is_stocked(ctx, kind)
        for name in set(stocking.library_cards(ctx, kind) if is_to_come else kind.names(ctx)) - state.printed_hp.keys():
            fields = _unknown(public.get(kind.card_kind, name))
            if fields and (ctx.keeps_board or kind == decks.MONSTERS):
                yield Needed(kind.card_kind, [name], fields if ctx.keeps_board else ["hp"])


def _unknown(card: Card) -> tuple[str, ...]:
    """What must be asked before a card can be used, other than as a Reaction."""
    known = card.entered
    if card.kind is DUNGEON:
        return () if {"monsters", "relics"} <= known.keys() else AS_DUNGEON
    if card.kind is MONSTER or known.get("fate") == "summon":
        return () if "hp" in known else AS_MONSTER
    return () if card.kind is RELIC or "fate" in known or known.get("timing") == "reaction" else AS_ACTION


def advance(ctx: Ctx) -> None:
    if ctx.state.phase in DEALT and not ctx.running(read) and is_due(ctx):
        ctx.start(read)


def is_due(ctx: Ctx) -> bool:
    return bool(ctx.state.dungeon_unread or _unread(ctx))


@step("cards.read")
def read(ctx: Ctx) -> None:
    """Read one card. It is begun again for as long as there is another."""
    if ctx.state.phase not in DEALT:
        return
    if ctx.state.dungeon_unread:
        _read_dungeon(ctx)
    elif isinstance(card := _unread(ctx), Piece):
        printed = _ask_monster(ctx, library.piece_card(ctx, card))
        pieces.read_monster(ctx, card, ctx.cards.this_time(printed, "hp", by=sides.lord(ctx).seat))
        ctx.say(f"{pieces.described(ctx, card)} is in play.")
    elif card and (side := named(card.by, sides.active(ctx))):
        _read_play(ctx, side, card)


def _unread(ctx: Ctx) -> Piece | Play | None:
    monsters = [piece for piece in pieces.without_hp(ctx) if piece.kind != "gem"] if ctx.keeps_board else []
    return monsters[0] if monsters else next((play for play in ctx.state.stack if play.stage == "unread"), None)


def _read_dungeon(ctx: Ctx) -> None:
    state = ctx.state
    card = ctx.cards.get(DUNGEON, state.dungeon or "")
    if _unknown(card):
        card = ctx.cards.ask(DUNGEON, card.name, *AS_DUNGEON, by=sides.keeper(ctx), now=())
    card = ctx.cards.this_time(card, *AS_DUNGEON, by=sides.lord(ctx).seat)
    state.dungeon_unread, state.relics_forbidden = False, card.fields["relics"] == "no"
    state.other_goal |= card.fields.get("goal") == OTHER_GOAL
    ctx.cards.show(card.name, kind=DUNGEON)
    wanted = card.number("monsters") + int(card.fields.get("per_hero", 0)) * len(state.heroes)
    if (missing := min(wanted, pieces.MAX_MONSTERS) - len(pieces.monsters(ctx))) > 0:
        ctx.note(pieces.bring_in(ctx, missing))


def _ask_monster(ctx: Ctx, card: Card) -> Card:
    if "hp" in card.entered:
        return card
    return ctx.cards.ask(card.kind, card.name, *AS_MONSTER, by=sides.keeper(ctx), now=())


def _read_play(ctx: Ctx, side: Side, play: Play) -> None:
    card, fate = library.play_card(ctx, play), play.fate
    if play.fate and play.is_reaction and not card.entered.keys() & {"timing", "fate", "prevents"}:
        card = ctx.cards.ask(card.kind, card.name, *AS_REACTION, now=())
    elif play.fate and not play.is_reaction:
        if "fate" not in card.entered:
            card = ctx.cards.ask(card.kind, card.name, *AS_ACTION, now=())
        card = ctx.cards.this_time(card, "fate", by=side.seat)
        fate = rounds.printed_fate(card) if play.fate == "discard" else play.fate
        if fate == "summon" and not play.hp:
            card = _ask_monster(ctx, card)
        if reason := rounds.obstacle(ctx, side, fate):
            rounds.take_back(ctx, side, play)
            ctx.say(f"{play.name} goes back to the hand, and costs no action. {reason}")
            return
    if fate == "summon":  # Its figures are for its actions as a Monster.
        play.stage = "declared"
    else:
        card = ctx.cards.this_time(library.play_card(ctx, play), *FIGURES, "draws", "spread", by=side.seat)
        play.stage, play.effects = "aiming", _printed_effects(ctx, side, play, card)
    play.fate = fate
    ctx.cards.show(card.name, kind=card.kind)


def _text_of(ctx: Ctx, play: Play, card: Card) -> list[Clause]:
    """What the text does as this play."""
    sentences = [s for s in library.reading(ctx, card).sentences if not (s.clauses and s.clauses[0].verb == "when")]
    if card.kind in (HERO, BLIGHT_LORD) and (
        card.kind is BLIGHT_LORD or play.name != CHARACTER_ACTION or sentences[1:]
    ):
        return []  # There is no telling which of its abilities is meant.
    return [clause for sentence in sentences for clause in sentence.clauses]


def _repeats(clause: Clause, figure: str) -> list[Clause]:
    """Its parts that may be what this figure stands for. Damage to oneself is not."""
    found = (each for each in walk([clause]) if each.verb in SAID_BY[figure])
    return [each for each in found if each.who or each.verb != "damage" or clause.verb == "each"]


def _printed_effects(ctx: Ctx, side: Side, play: Play, card: Card) -> list[Effect]:
    """Its text adds to these in later steps. A card with neither offers what it did the last time.

    A figure counts in place of the plain words for it. Words that say more of that number count in place of the figure.
    """
    clauses, figures = _text_of(ctx, play, card), {name: card.number(name) for name in SAID_BY if card.fields.get(name)}
    for name, number in list(figures.items()):
        fuller = [clause for clause in clauses if _repeats(clause, name) and not _is_plain(clause, name)]
        if any(each.number == number for clause in fuller for each in _repeats(clause, name)):
            del figures[name]
        else:
            kept = (clause for clause in clauses if clause in fuller or not _repeats(clause, name))
            clauses = [Clause("by hand", what=worded([clause])) if clause in fuller else clause for clause in kept]
    if clauses:
        ctx.play_effect(card=card, hero=side, only=clauses)
    elif not card.fields.keys() & SAID_BY.keys():
        usual = ctx.state.usual.get(str(play))
        return [Effect(usual.kind, usual.amount, spread=True)] if usual else []
    spread = card.fields.get("spread") == "yes"
    found = [Effect(kind, figures[name], spread=spread) for name, kind in FIGURES.items() if name in figures]
    return found + ([Effect("draw", figures["draws"], side.name)] if "draws" in figures else [])


def _is_plain(clause: Clause, figure: str) -> bool:
    return clause.verb in SAID_BY[figure] and not clause.who.startswith(("each ", "a random "))
