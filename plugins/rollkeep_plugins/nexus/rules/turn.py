"""Taking a turn."""

from collections.abc import Iterator

from rollkeep.api import Action, Question, Refusal, Reply, counted, listed, look_up, menu, step
from rollkeep_plugins.nexus.rules import library, pieces, rounds, sides, stack, targets
from rollkeep_plugins.nexus.rules.sides import Side
from rollkeep_plugins.nexus.state import CHARACTER_ACTION, FINAL_ENCOUNTER, Ctx, Fate, Piece, Play, Turn

SPELL_BUTTONS: dict[Fate, str] = {"discard": "Cast a Spell", "lasting": "Persistent Spell", "summon": "Summon"}
ABILITY_BUTTONS: dict[Fate, str] = {"discard": "Play a card", "lasting": "Play a lasting card"}


def questions(ctx: Ctx) -> Iterator[Question]:
    turn, movers = ctx.state.turn, rounds.movers(ctx)
    if not targets.foes(ctx, sides.lord(ctx)) or any(mover.name in ctx.state.last_words for mover in movers):
        return  # Someone at 0 hit points has the last word first.
    if turn is None:
        yield sides.ask_party(movers, go_next, f"{listed(movers)} are equally fast. Who goes next?", movers)
    elif movers and not ctx.state.stack:
        side = movers[0]
        if turn.ending:
            yield sides.ask_discards(side, discard_excess, side.excess)
        else:
            prompt = f"{side} has {counted(turn.actions, 'action') if turn.actions else 'no action'} left."
            yield Question(take_turn, prompt, by=side.seat, arguments={"who": turn.of})


@menu("turn.act")
def take_turn(ctx: Ctx, who: str) -> Iterator[Action]:
    """It is public, so it depends on the size of a hand and never on its cards."""
    side = sides.called(ctx, who)
    turn = ctx.state.turn or Turn(who, 0)
    spent = "" if turn.actions else f"{side} has no action left. Use /nexus end, or /nexus extra if a card grants one."
    for fate, label in (SPELL_BUTTONS if side.is_lord else ABILITY_BUTTONS).items():
        if fate == "discard" or not ctx.keeps_board:  # A card that the bot reads tells its own fate.
            why_not = spent or rounds.obstacle(ctx, side, fate) or ("" if side.cards else f"{side} holds no cards.")
            yield Action(label, play_card, who, fate, why_not=why_not)
    is_turned = side.is_lord and ctx.state.encounter == FINAL_ENCOUNTER
    why_not = spent or ("The Blight Lord's card is on its Monster side. Use a gem." if is_turned else "")
    yield Action("Character action", use, who, CHARACTER_ACTION, why_not=why_not)
    for piece in usable(ctx, side):
        is_action = piece.is_monster or library.is_timed(library.piece_card(ctx, piece), "action")
        why_not = spent or rounds.why_spent(turn, piece.name, is_spell=False)
        why_not = why_not or ("" if is_action else f"{piece} has no action.")
        yield Action(f"Use {piece}", use, who, piece.name, why_not=why_not)
    yield Action("End turn", end_turn, who, harmless=True)
    if not turn.actions and not turn.extra_taken:
        yield Action("Extra action", take_extra_action, who)


def usable(ctx: Ctx, side: Side) -> list[Piece]:
    return pieces.monsters(ctx) if side.is_lord else pieces.owned(ctx, side.name, "relic")


def play_card(ctx: Ctx, who: str, fate: Fate) -> Reply:
    side = sides.own(ctx, who)
    if typed := ctx.given("typed"):
        card = look_up(typed, side.cards, "in that hand")
        if reason := _why_unplayable(ctx, side, card):
            raise Refusal(reason)
    elif cards := [card for card in side.cards if not _why_unplayable(ctx, side, card)]:
        card = ctx.choose("card", f"Which card do you play?{library.figures(ctx, who, cards)}", cards, secret=True)
    else:  # It is asked like the menu of cards, so that the others cannot tell which it was.
        ctx.choose("card", "None of your cards can be played now.", ["End turn"], secret=True)
        return end_turn(ctx, who)
    return Reply(rounds.play_card(ctx, side, card, ctx.given("fate", fate), ctx.given("hp")))


def use(ctx: Ctx, who: str, name: str) -> Reply:
    """Take an action that is printed on something in play, or on the character card."""
    side, name = sides.own(ctx, who), ctx.given("typed", name)
    turn, piece = rounds.turn_of(ctx, side), stack.source(ctx, side, name)
    turn.monster_acted |= bool(piece and piece.is_monster)
    rounds.spend_action(ctx, turn, Play(side.name, str(piece or name)))
    if name != CHARACTER_ACTION:
        return Reply(f"{side} uses {piece or name}.")
    return Reply(f"{side} takes a character card action.{' Each may be taken once a turn.' if side.is_lord else ''}")


def end_turn(ctx: Ctx, who: str) -> Reply:
    rounds.end_turn(ctx, sides.own(ctx, who))
    return Reply(f"{who} ends the turn.")


def take_extra_action(ctx: Ctx, who: str) -> Reply:
    return Reply(rounds.turn_of(ctx, sides.own(ctx, who)).grant_action())


@step("turn.go_next")
def go_next(ctx: Ctx, name: str) -> Reply:
    rounds.turn_of(ctx, look_up(name, rounds.movers(ctx), "waiting for a turn"))
    return Reply(f"{name} goes next.")


@step("turn.discard")
def discard_excess(ctx: Ctx, picks: list[str], who: str) -> Reply:
    side = sides.own(ctx, who)
    return Reply(sides.discard_picked(side, picks, side.excess))


def _why_unplayable(ctx: Ctx, side: Side, name: str) -> str:
    card = library.hand_card(ctx, side.name, name)
    if not library.is_timed(card, "action"):
        return f"{name} is a Reaction. Play it with /nexus react."
    spent = rounds.why_spent(rounds.turn_of(ctx, side), name, is_spell=True)
    return spent or rounds.obstacle(ctx, side, rounds.printed_fate(card))
