"""Keeps at most one question open for the Ravager's game, worked out afresh from the state after every move."""

from collections.abc import Callable, Sequence
from typing import Any

from rollkeep.api import ANYONE, Refusal, Reply, continuation
from rollkeep_plugins.shurax.ravager import (
    abilities,
    ambitions,
    battle,
    gains,
    menu,
    mutants,
    phase,
    rings,
    rituals,
    setup,
    sheet,
)
from rollkeep_plugins.shurax.ravager.calling import awaits_the_pyramid
from rollkeep_plugins.shurax.ravager.prompts import Ask, Prompt
from rollkeep_plugins.shurax.ravager.state import Question
from rollkeep_plugins.shurax.state import Ctx

CANCEL = "cancel"

# Open choices store these keys, so a key never changes.
_OWED: dict[Question, Callable[[Ctx], Prompt]] = {
    "deck": setup.which_deck,
    "heat": abilities.who_is_in_reach,
    "heat_heroes": abilities.which_heroes,
    "circumstance": abilities.which_circumstance,
    "encounter": abilities.which_encounter,
    "keep": abilities.which_to_keep,
    "arrange": abilities.where_to_put,
    "ambition": ambitions.which_ability,
    "bonus": ambitions.which_bonus,
    "reward": gains.which_reward,
    "rank": gains.which_rank,
    "difficulty": rings.whether_to_harden,
}
_OPTIONAL: dict[str, Callable[..., Prompt]] = {
    "ambition_card": ambitions.which_ambition,
    "meeting": mutants.which_to_send,
    "nuke": mutants.which_to_burn,
    "ritual_costs": rituals.what_it_costs,
    "ritual_card": rituals.which_to_slot,
    "ring_cost": rings.what_it_takes,
    "ring_cards": rings.which_to_discard,
    "hand_limit": phase.which_to_shed,
    "battle_names": battle.what_they_are,
    "declare": battle.which_to_declare,
}


def guided(ctx: Ctx, result: Reply | Ask) -> Reply:
    """A move's reply, with the question that follows it."""
    ctx.withdraw(ravager_answer)
    if isinstance(result, Reply):
        ravager = ctx.state.ravager
        if ravager.playing and (ravager.owed or not awaits_the_pyramid(ctx)):
            _put(ctx, *_due(ctx))
        return result
    topic = next(name for name, prompt in _OPTIONAL.items() if prompt is result.prompt)
    prompt = result.prompt(ctx, *result.arguments)
    _put(ctx, topic, prompt, result.arguments)
    return Reply(result.headline, private=prompt.secret and not result.public)


@continuation
def ravager_answer(ctx: Ctx, answer: Any, topic: str, arguments: list[str]) -> Reply:
    if not ctx.state.ravager.playing:
        return Reply("That game of One vs. All is over")
    picked = answer if isinstance(answer, list) else [answer]
    if CANCEL in picked and topic in _OPTIONAL:
        next_is_own = ctx.state.ravager.phase is not None and ctx.state.ravager.battle is None
        return guided(ctx, Reply("Nothing is done", private=next_is_own))
    prompt = _as_it_stands(ctx, topic, arguments)
    if prompt is None or not (prompt.fields or set(picked) <= prompt.options.keys()):
        return guided(ctx, Reply("The game has moved on since that was asked"))
    if topic in _OWED:
        del ctx.state.ravager.owed[0]
    return guided(ctx, prompt.settle(picked if prompt.picks else answer))


def _due(ctx: Ctx) -> tuple[str, Prompt]:
    ravager = ctx.state.ravager
    if ravager.owed:
        return ravager.owed[0].question, _OWED[ravager.owed[0].question](ctx)
    return ("battle", battle.how_it_goes(ctx)) if ravager.battle else ("menu", menu.what_next(ctx))


def _as_it_stands(ctx: Ctx, topic: str, arguments: Sequence[str]) -> Prompt | None:
    """The question that was asked, or None if a correction has made it moot."""
    if topic not in _OPTIONAL:
        due, prompt = _due(ctx)
        return prompt if due == topic else None
    try:
        return _OPTIONAL[topic](ctx, *arguments)
    except Refusal:
        return None


def _put(ctx: Ctx, topic: str, prompt: Prompt, arguments: Sequence[str] = ()) -> None:
    by = ANYONE if prompt.anyone else sheet.seat(ctx)
    if prompt.fields:
        ctx.ask_form(ravager_answer, prompt.text, prompt.button, prompt.fields, by=by, topic=topic, arguments=arguments)
        return
    options = {**prompt.options, **({CANCEL: "Cancel"} if topic in _OPTIONAL else {})}
    picks = (1, prompt.picks) if prompt.picks and prompt.picks > 1 else None
    ctx.ask(
        ravager_answer, prompt.text, options, by=by, secret=prompt.secret, picks=picks, topic=topic, arguments=arguments
    )
