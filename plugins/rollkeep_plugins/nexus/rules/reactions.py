"""Reacting to a play, and resolving it."""

from collections.abc import Iterator

from rollkeep.api import Action, Field, Question, Reply, look_up, menu, step
from rollkeep_plugins.nexus.rules import effects, health, library, passing, pieces, rounds, sides, stack, targets
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.state import FORM_BOXES, MOST, PASSIVE, Ctx, Play

RESOLVE_NOW = "Resolve now"


def questions(ctx: Ctx) -> Iterator[Question]:
    """The game waits for those who have yet to pass, and for a side that a play has beaten before it could."""
    state, is_open = ctx.state, stack.is_open(ctx)
    plays = state.stack or state.last_resolved
    awaited = [side.seat for side in stack.yet_to_pass(ctx)] if is_open else []
    if awaited:
        yield Question(react_or_pass, f"{effects.foretold(plays[-1])} Any Reaction?", by=awaited, each=True)
    for side in [] if state.stack else sides.active(ctx):
        if side.name in state.last_words:
            prompt = f"{side} is at 0 HP. Any last Reaction?"
            yield Question(last_word, prompt, by=side.seat, arguments={"who": side.name})
    if others := [side.seat for side in sides.active(ctx) if stack.may_react(ctx, side) and side.seat not in awaited]:
        late = f"{plays[0].title} has resolved, but a Reaction that comes late still counts."
        prompt = f"You may still react to {plays[-1].title}." if state.stack else late
        # A menu of Reactions stays open as the play resolves, since it follows the same question.
        asked = react_after_passing if is_open else react_or_pass
        yield Question(asked, prompt, by=others, each=True, waits=False, posted=False)
    for mover in rounds.movers(ctx) if state.stack else []:
        is_by_hand = is_open and not stack.is_declared(ctx)
        waits = is_by_hand and not awaited
        if is_by_hand:
            yield _ask_damage(ctx, mover, waits=waits)
        # A form has no harmless answer, so this waits beside it.
        prompt = "The play can resolve as it stands." if waits else "You need not wait for the others to pass."
        label = {RESOLVE_NOW: "Resolve with no damage" if is_by_hand else RESOLVE_NOW}
        yield Question(resolve_now, prompt, label, by=mover.seat, waits=waits, posted=False, harmless=RESOLVE_NOW)


def _ask_damage(ctx: Ctx, mover: Side, *, waits: bool) -> Question:
    foes = sides.standing(ctx) if mover.is_lord else targets.foes(ctx, mover)
    names = [foe.name for foe in foes][:FORM_BOXES]
    boxes = [
        Field(f"damage{number}", f"Damage to {name}", required=False, low=0, high=MOST)
        for number, name in enumerate(names, 1)
    ]
    prompt = f"Resolve the play when you are ready{', and enter any damage that it deals' if names else ''}."
    prompt += " /nexus damage reaches the targets that have no box." if len(foes) > FORM_BOXES else ""
    given = {"names": names}
    return Question(resolve_play, prompt, ["Resolve"], by=mover.seat, arguments=given, fields=boxes, waits=waits)


@menu("play.react")
def react_or_pass(ctx: Ctx) -> Iterator[Action]:
    yield Action("React", react)
    if stack.is_open(ctx):
        yield Action("Pass", let_pass)
        yield Action(passing.UNTIL_MY_TURN, pass_for_now)


@menu("play.react_after_passing")
def react_after_passing(ctx: Ctx) -> Iterator[Action]:
    yield Action("React", react)


@menu("play.last_word")
def last_word(ctx: Ctx, who: str) -> Iterator[Action]:
    if stack.may_react(ctx, sides.called(ctx, who)):
        yield Action("React", react_at_zero, who)
    yield Action("Pass", give_in, who)


def react(ctx: Ctx) -> Reply:
    return _pick_reaction(ctx, able(ctx))


def react_at_zero(ctx: Ctx, who: str) -> Reply:
    return _pick_reaction(ctx, [sides.own(ctx, who)])


def let_pass(ctx: Ctx) -> None:
    """The core tells of the pass, whether it came by a tap or by a standing order."""
    names = list(map(str, able(ctx)))
    ctx.state.stack[-1].passed += names
    has_reacted = [play.by for play in ctx.state.stack]
    ctx.state.last_words = [name for name in ctx.state.last_words if name not in names or name in has_reacted]


def pass_for_now(ctx: Ctx) -> Reply:
    let_pass(ctx)
    return passing.pass_ahead(ctx)


def give_in(ctx: Ctx, who: str) -> Reply:
    ctx.state.last_words.remove(who)
    return Reply(f"{who} has no last Reaction.")


@step("play.resolve_now")
def resolve_now(ctx: Ctx, _: str) -> None:
    """The player may resolve without the others: by post, each pass could take a day."""
    unfinished = [play for play in ctx.state.stack if play.stage not in stack.READY]
    for side in sides.active(ctx):
        if any(play.by == side.name for play in unfinished):
            ctx.require_consent(f"resolve before {side} has finished a Reaction", of=side.seat)
    if stack.is_declared(ctx) and stack.yet_to_pass(ctx):
        ctx.say(f"{ctx.seat} does not wait for the last pass.")
    stack.resolve(ctx)


@step("play.resolve")
def resolve_play(ctx: Ctx, values: dict[str, int | None], names: list[str]) -> None:
    stack.resolve(ctx)
    for number, name in enumerate(names, 1):
        if amount := values[f"damage{number}"]:
            ctx.tell(ctx.recap(f"{name} takes {amount} damage."))
            health.damage(ctx, look_up(name, targets.everyone(ctx), "in play"), amount)


def able(ctx: Ctx) -> list[Side]:
    return [side for side in sides.mine(ctx) if stack.may_react(ctx, side)]


def reactions_of(ctx: Ctx, side: Side) -> list[str]:
    """The cards and Relics that a side may react with, for its eyes alone."""
    cards = [card for card in side.cards if library.is_timed(library.hand_card(ctx, side.name, card), "reaction")]
    relics = pieces.owned(ctx, side.name, "relic")
    return [*cards, *(r.name for r in relics if library.piece_card(ctx, r).fields.get("timing") != "action")]


def _pick_reaction(ctx: Ctx, reacting: list[Side]) -> Reply:
    menus = []
    for side in reacting:
        names = reactions_of(ctx, side)
        figures = library.figures(ctx, side.name, (name for name in names if name in side.cards))
        prompt = f"What does {side} react with? A Reaction card has a yellow gem.{figures}"
        menus.append(Question(side.name, prompt, [*names, PASSIVE], by=side.seat, secret=True))
    who, name = ctx.ask_any(*menus)
    return play_reaction(ctx, sides.own(ctx, who), name)


def play_reaction(ctx: Ctx, side: Side, name: str) -> Reply:
    using = ctx.given("typed ability", name)
    play = (
        stack.take_card(side, name)
        if name in side.cards
        else Play(side.name, str(stack.source(ctx, side, using) or using))
    )
    stack.react(ctx, play)
    if ctx.state.stack and play.stage == "by hand":
        ctx.show_questions()  # They keep their buttons, but are now about this Reaction.
    return Reply(f"{side} reacts with {'a passive ability' if play.name == PASSIVE else play.name}.")
