"""Taking a turn."""

from collections.abc import Iterator
from typing import Annotated

from rollkeep.api import Hero, Option, Refusal, Reply, command, continuation, counted, look_up
from rollkeep_plugins.nexus import flow, view
from rollkeep_plugins.nexus.commands import options
from rollkeep_plugins.nexus.commands.options import Whose
from rollkeep_plugins.nexus.rules import pieces, rounds, sides
from rollkeep_plugins.nexus.rules.rounds import CHARACTER_ACTION
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.state import FINAL_ENCOUNTER, MOST, Fate, Game, Turn

SPELL_BUTTONS: dict[Fate, str] = {"discard": "Cast a Spell", "lasting": "Persistent Spell", "summon": "Summon"}
ABILITY_BUTTONS: dict[Fate, str] = {"discard": "Play a card", "lasting": "Play a lasting card"}


@command("nexus play")
@flow.move("fight")
def play(
    ctx: Game,
    card: Annotated[str, Option("A card in your hand.", secret=True, suggest=options.my_cards)],
    lasting: Annotated[bool, "It stays in play: a lasting Ability or a Persistent Spell."] = False,
    summon_hp: Annotated[int | None, Option("For a Summon, its hit points.", low=1, high=MOST)] = None,
    hero: Whose = None,
) -> Reply:
    """Spend an action to play an Ability or a Spell from your hand."""
    if lasting and summon_hp:
        raise Refusal("A card is either lasting or a Summon. Leave one of lasting: and summon_hp: out.")
    fate: Fate = "summon" if summon_hp else "lasting" if lasting else "discard"
    return _play(ctx, _mover(ctx, hero, card), card, fate, summon_hp)


@command("nexus act")
@flow.move("fight")
def act(
    ctx: Game,
    using: Annotated[
        str, Option("A Monster, gem or Relic, or an action on your character card.", suggest=options.my_pieces)
    ] = CHARACTER_ACTION,
    hero: Whose = None,
) -> Reply:
    """Spend an action on your character card, a Monster or a Relic."""
    return _activate(ctx, _mover(ctx, hero), using)


@command("nexus extra")
@flow.move("fight")
def extra(ctx: Game, hero: Whose = None) -> Reply:
    """Take an extra action that a card grants you this turn."""
    return _grant(ctx, _mover(ctx, hero))


@command("nexus end")
@flow.move("fight")
def end(ctx: Game, hero: Whose = None) -> Reply:
    """End your turn, and draw."""
    return _end(ctx, _mover(ctx, hero))


@flow.prompts("fight")
def offer_turn(ctx: Game) -> None:
    state, movers = ctx.state, rounds.movers(ctx)
    side, seats = movers[0], [mover.seat for mover in movers]
    if state.turn is None:
        ctx.ask(go_next, "Your Heroes are equally fast. Who goes next?", map(str, movers), by=seats)
    elif state.turn.ending:
        prompt, picks = f"Discard {counted(side.excess, 'card')}.", (side.excess, side.excess)
        ctx.ask(discard_excess, prompt, options.each_copy(side), by=side.seat, secret=True, picks=picks, who=side.name)
    elif not state.stack:
        prompt = f"{side} has {view.actions_left(state.turn.actions)}."
        ctx.ask(take_turn, prompt, dict(_buttons(ctx, side, state.turn)), by=side.seat, who=side.name)
    task = f"{side}'s turn" if state.turn else "decide who goes next"
    flow.call(ctx, seats, "answer or resolve the Reaction" if len(state.stack) > 1 else f"round {state.round}, {task}")


def _buttons(ctx: Game, side: Side, turn: Turn) -> Iterator[tuple[str, str]]:
    """What may be done now. It is public, so it depends on the size of a hand and never on its cards."""
    if turn.actions:
        for fate, label in (SPELL_BUTTONS if side.is_lord else ABILITY_BUTTONS).items():
            if side.cards and not rounds.obstacle(ctx, side, fate):
                yield f"play {fate}", label
        if not side.is_lord or ctx.state.encounter < FINAL_ENCOUNTER:
            yield f"use {CHARACTER_ACTION}", "Character action"
        for piece in pieces.monsters(ctx) if side.is_lord else pieces.owned(ctx, side.name, "relic"):
            if not rounds.is_spent(turn, piece.name):
                yield f"use {piece}", f"Use {piece}"
    yield "end", "End turn"
    if not turn.actions and not turn.extra_taken:
        yield "extra", "Extra action"


@continuation
@flow.move("fight")
def go_next(ctx: Game, name: str) -> Reply:
    rounds.turn_of(ctx, look_up(name, rounds.movers(ctx), "waiting for a turn"))
    return Reply(f"{name} goes next.")


@continuation
@flow.move("fight")
def take_turn(ctx: Game, answer: str, who: str) -> Reply:
    side = sides.own(ctx, who)
    verb, _, detail = answer.partition(" ")
    if verb == "play":
        menu = options.as_menu(side.cards)
        ctx.ask(play_picked, "Which card?", menu, secret=True, who=who, fate=detail)
        return Reply(sides.hand_line(side), private=True)
    if verb == "use":
        return _activate(ctx, side, detail)
    return _end(ctx, side) if verb == "end" else _grant(ctx, side)


@continuation
@flow.move("fight")
def play_picked(ctx: Game, card: str, who: str, fate: Fate) -> Reply:
    return _play(ctx, sides.own(ctx, who), card, fate) if card else Reply(f"{who} plays no card for now.")


@continuation
@flow.move("fight")
def discard_excess(ctx: Game, values: list[str], who: str) -> Reply:
    side = sides.own(ctx, who)
    return Reply(sides.discard(side, options.picked(side, values)))


def _mover(ctx: Game, hero: Hero | None, card: str | None = None) -> Side:
    return sides.acting(ctx, hero, card=card, among=rounds.movers(ctx))


def _play(ctx: Game, side: Side, card: str, fate: Fate, hp: int | None = None) -> Reply:
    played = rounds.play_card(ctx, side, card, fate, hp)
    lasting = ", a Persistent Spell" if side.is_lord else ", a lasting card"
    sorts = {"discard": "", "lasting": lasting, "summon": ", a Summon"}
    return Reply(f"{side} {'casts' if side.is_lord else 'plays'} {played.name}{sorts[fate]}.")


def _activate(ctx: Game, side: Side, name: str) -> Reply:
    used = rounds.activate(ctx, side, name).name
    if used != CHARACTER_ACTION:
        return Reply(f"{side} uses {used}.")
    return Reply(f"{side} takes a character card action.", "Each may be taken once a turn." if side.is_lord else "")


def _grant(ctx: Game, side: Side) -> Reply:
    rounds.grant_action(ctx, side)
    return Reply(f"{side} gains an extra action.")


def _end(ctx: Game, side: Side) -> Reply:
    rounds.end_turn(ctx, side)
    return Reply(f"{side} ends the turn.")
