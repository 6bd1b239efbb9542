"""Rounds and turns: the Blight Lord, then the Heroes by speed."""

from typing import cast

from rollkeep.api import Card, Refusal, listed, named, worded
from rollkeep_plugins.nexus.rules import decks, library, pieces, sides, stack
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.settings import FALLEN_COUNT, SPELLS_FIRST
from rollkeep_plugins.nexus.state import CHARACTER_ACTION, FINAL_ENCOUNTER, LORD, Ctx, Fate, Play, Turn


def movers(ctx: Ctx) -> list[Side]:
    """Whose turn it is, or the Heroes of one speed who may take the next. None at the end of a round."""
    state = ctx.state
    if state.turn:
        return [side for side in sides.active(ctx) if side.name == state.turn.of]
    if LORD not in state.acted:
        return [sides.lord(ctx)]
    passed_over = (*state.acted, *state.last_words)
    left = [hero for hero in sides.in_turn_order(ctx) if not hero.record.fallen and hero.name not in passed_over]
    return [hero for hero in left if hero.record.speed == left[0].record.speed]


def advance_turn(ctx: Ctx) -> None:
    """Close a turn that is over, and open the next unless the Heroes have a tie to settle."""
    state = ctx.state
    if state.turn:
        if any(not state.turn.ending or side.excess for side in movers(ctx)):
            return
        stack.resolve(ctx)
        state.acted.append(state.turn.of)
        state.turn = None
    if not movers(ctx):
        state.round, state.acted = state.round + 1, []
        ctx.note(f"Round {state.round} begins.")
    if len(next_up := movers(ctx)) == 1:
        turn_of(ctx, next_up[0])


def require_move(ctx: Ctx, side: Side) -> None:
    """Refuse unless this side is taking its turn, or may take the next."""
    if not named(side.name, movers(ctx)):
        raise Refusal(f"{listed(movers(ctx), 'or')} goes now. Out of turn, you can only react.")
    if ctx.state.turn and ctx.state.turn.ending:
        raise Refusal(f"{side} must first discard down to {side.hand_limit} cards, with /pending or /nexus discard.")


def turn_of(ctx: Ctx, side: Side) -> Turn:
    """This side's turn, which it begins if it may go next."""
    require_move(ctx, side)
    if ctx.state.turn is None:
        ctx.state.turn = Turn(side.name, _lord_actions(ctx) if side.is_lord else 1)
        ctx.state.passing = [seat for seat in ctx.state.passing if seat != side.seat]
        if side.name in ctx.state.extra_actions:
            ctx.state.extra_actions.remove(side.name)
            ctx.note(ctx.state.turn.grant_action())
        if side.is_lord and ctx.state.encounter == FINAL_ENCOUNTER:
            ctx.note("Remember the Blight Lord's top passive ability, which works every turn.")
        if ctx.keeps_board:
            _play_passives(ctx, side)
    return ctx.state.turn


def _play_passives(ctx: Ctx, side: Side) -> None:
    """What a side's cards in play do as its turn starts. The Blight Lord's own card has two faces, so is left out."""
    cards = [library.piece_card(ctx, p) for p in ctx.state.pieces if p.owner == side.name and p.kind != "gem"]
    for card in cards if side.is_lord else [library.character_card(ctx, side.name), *cards]:
        for clause in (clause for clause in library.reading(ctx, card).clauses if clause.verb == "when"):
            if read := worded(each for each in clause.then if each.verb != "by hand"):
                ctx.note(f"{card.name}, for {side}: {read}")
            ctx.play_effect(card=card, hero=side, only=clause.then)


def printed_fate(card: Card) -> Fate:
    return cast(Fate, card.fields.get("fate", "discard"))


def obstacle(ctx: Ctx, side: Side, fate: Fate) -> str:
    """Why this side cannot play a card of this sort as its action, whichever card it is."""
    if not side.is_lord:
        return "Only the Blight Lord has Summons. Leave summon_hp: out." if fate == "summon" else ""
    if ctx.state.turn and ctx.state.turn.monster_acted and ctx.setting(SPELLS_FIRST):
        return "A Monster has acted this turn, and Spells come before Monsters."
    if fate == "lasting" and (persistent := pieces.owned(ctx, LORD, "lasting")):
        return f"Only one Persistent Spell may be in play. Discard {persistent[0]} first, with Apply an effect."
    return pieces.NO_ROOM if fate == "summon" and pieces.room(ctx) < 1 else ""


def why_spent(turn: Turn, name: str, *, is_spell: bool) -> str:
    verb, spent = ("cast", turn.cast) if is_spell else ("used", turn.used)
    return f"The Blight Lord has {verb} {name} already, and may do so only once a turn." if named(name, spent) else ""


def play_card(ctx: Ctx, side: Side, card: str, fate: Fate, hp: int | None = None) -> str:
    """Play a card as an action, and say so."""
    turn = turn_of(ctx, side)
    if reason := obstacle(ctx, side, fate):
        raise Refusal(reason)
    play = stack.take_card(side, card, fate, hp)
    spend_action(ctx, turn, play)
    sorts = {"lasting": ", a Persistent Spell" if side.is_lord else ", a lasting card", "summon": ", a Summon"}
    return f"{side} {'casts' if side.is_lord else 'plays'} {play.name}{sorts.get(fate, '')}."


def take_back(ctx: Ctx, side: Side, play: Play) -> None:
    """Return a card that has turned out not to be playable, with its action."""
    ctx.state.stack.remove(play)
    decks.shift(side.deck, play.name, decks.STACK, side.hand)
    if turn := ctx.state.turn:
        turn.actions, turn.cast = turn.actions + 1, [name for name in turn.cast if name != play.name]


def end_turn(ctx: Ctx, side: Side) -> None:
    turn_of(ctx, side).ending = True
    if side.excess:
        ctx.note(f"{side} holds {len(side.cards)} cards, and must discard down to {side.hand_limit}.")
    elif side.is_lord:
        sides.refill_spells(ctx)
    elif len(side.cards) < side.hand_limit:
        sides.draw(ctx, side, 1)
    else:
        ctx.note(f"{side} draws nothing, since their hand of {side.hand_limit} is full.")


def end_spent_turn(ctx: Ctx) -> None:
    """End a turn that has nothing left in it, so that its player need not come back for that."""
    turn = ctx.state.turn
    if turn and not (turn.actions or turn.ending or turn.of in ctx.state.discards_owed):
        for side in movers(ctx):
            ctx.note(f"{side} has no action left, and ends the turn.")
            end_turn(ctx, side)


def _lord_actions(ctx: Ctx) -> int:
    heroes = sides.heroes(ctx) if ctx.setting(FALLEN_COUNT) else sides.standing(ctx)
    if any(hero.record.fallen for hero in heroes):
        ctx.note("Fallen Heroes still earn the Blight Lord an action each.")
    return len(heroes)


def spend_action(ctx: Ctx, turn: Turn, play: Play) -> None:
    if play.by == LORD and play.name != CHARACTER_ACTION:
        if reason := why_spent(turn, play.name, is_spell=bool(play.fate)):
            raise Refusal(reason)
        (turn.cast if play.fate else turn.used).append(play.name)
    turn.actions, ctx.state.landed = turn.actions - 1, {}
    stack.push(ctx, play)
