"""The course of a game. Phases that follow each other make one turn: each player's in order, or everyone's at once."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from rollkeep.api import DISCARD, EFFECT_MENU, PLAY, Action, Hero, Progress, Question, Reply, Seat, hand, named, step
from rollkeep.data_expansions.rules import ending, fights, pieces
from rollkeep.data_expansions.rules.actions import barred, fight_menu, phase_now, played, shared_menu, turn_menu
from rollkeep.data_expansions.rules.game import Phase
from rollkeep.data_expansions.rules.state import Ctx, State, game_of, has_begun, is_under_way
from rollkeep.data_expansions.rules.words import END, END_OF_ROUND, START


@step("start")
def start(ctx: Ctx) -> Reply:
    """Where it only adds to a plain game, the group's own sheets are kept the first time."""
    game, afresh = game_of(ctx), bool(game_of(ctx).phases or ctx.state.round)
    kept = [f"deck {name}" for name in game.decks if name in ctx.decks]
    kept += [f"map {name}" for name in game.maps if name in ctx.maps]
    kept = [name for name in kept if name not in ctx.state.made]
    ctx.state = State(round=1, made=ctx.state.made)
    pieces.set_out(ctx, afresh=afresh)
    for seat in ctx.players:
        _deal_in(ctx, seat, afresh=afresh)
    if game.phases:
        ctx.then(go_on)
    return Reply(game.help or ending.goal(game.end), *(f"This channel's own {name} stays as it is." for name in kept))


@step("join")
def join(ctx: Ctx) -> None:
    """Only a game with no turns of its own takes latecomers."""
    if not ctx.in_lobby:
        _deal_in(ctx, ctx.seat, afresh=False)


def _deal_in(ctx: Ctx, seat: Seat, *, afresh: bool) -> None:
    game = game_of(ctx)
    if game.phases or game.has_sheets:
        hero = pieces.sheet_of(ctx, seat)
        ctx.state.heroes[seat] = hero.name
        pieces.equip(ctx, hero, afresh=afresh)
        pieces.deal(ctx, seat)
    ctx.play_effect(game.setup, hero=ctx.state.heroes.get(seat, seat))


def questions(ctx: Ctx) -> Iterator[Question]:
    for seat, hero in fights.fighting(ctx).items():
        foes = ", ".join(f"{foe} ({foe.numbers})" for foe in ctx.fight.standing(fights.FOES))
        prompt = f"You fight {foes}, and have {ctx.fight.fighter(hero).numbers}."
        yield Question(fight_menu, prompt, by=seat, arguments={"hero": hero})
    if not is_under_way(ctx):
        return
    phase, alike = phase_now(ctx), defaultdict[tuple[str, ...], list[Seat]](list)
    prompt, is_shared = f"{phase.name}. What do you do?", phase.together and not phase.repeat
    for seat in () if ctx.running(go_on) else ctx.state.to_act:
        if ctx.running(played, open_phase, seat=seat):
            continue
        if is_shared:
            alike[tuple(barred(ctx, phase.actions, ctx.state.heroes[seat]))].append(seat)
        else:
            yield Question(turn_menu, prompt, by=seat, arguments={"seat": seat})
    for unpaid, seats in alike.items():
        yield Question(shared_menu, prompt, by=seats, each=True, arguments={"unpaid": list(unpaid)})
    yield EFFECT_MENU


def advance(ctx: Ctx) -> Reply | None:
    if not is_under_way(ctx):
        return None
    if mended := _mend(ctx):
        return Reply(mended)
    is_due = not ctx.state.to_act or (not phase_now(ctx).together and ending.met(ctx))
    return ctx.start(go_on) if is_due and not ctx.running() else None


def _mend(ctx: Ctx) -> str:
    """After /party has renamed a sheet or handed it over, or a newer version has brought more to set out."""
    pieces.set_out(ctx)
    for seat, name in ctx.state.heroes.items():
        hero = named(name, ctx.party.heroes)
        if hero is None and (hero := next(iter(ctx.heroes_of(seat)), None)):
            _rename(ctx, name, hero)
        if hero is None:
            pieces.equip(ctx, ctx.party.add_hero(name, seat))
            return f"{seat} had no sheet, and so has a new one."
        if hero.seat != seat:
            hero.seat = seat
            return f"In this game {seat} keeps their sheet. For an absent player, /play has Take over."
        pieces.equip(ctx, hero)
    return ""


def _rename(ctx: Ctx, old: str, hero: Hero) -> None:
    """/party join gives a name to a player's own sheet."""
    ctx.state.heroes[hero.seat] = hero.name
    for board in map(ctx.map, ctx.maps):
        if old in board.tokens:
            board.tokens[hero.name] = board.tokens.pop(old)


@step("go_on")
def go_on(ctx: Ctx) -> Reply | None:
    """To the next phase, turn or round."""
    if not is_under_way(ctx):  # A newer version may have no turns.
        return None
    state, phase = ctx.state, phase_now(ctx)
    if why := ending.met(ctx):
        return ending.finish(ctx, why)
    turns = [list(phases) for _, phases in groupby(game_of(ctx).phases, key=lambda each: each.together)]
    turn = next(phases for phases in turns if phase in phases)
    if state.up and phase is not turn[-1]:
        _enter(ctx, turn[turn.index(phase) + 1])
    elif state.up:
        _fire(ctx, END, phase)
        state.done, state.up = state.done + state.up, []
        ctx.then(tidy)
    elif left := [seat for seat in state.heroes if seat not in state.done]:
        state.up = left if phase.together else left[:1]
        _fire(ctx, START, phase)
        _enter(ctx, turn[0])
    elif turn is turns[-1] and 0 < game_of(ctx).end.rounds <= state.round:
        return ending.finish(ctx, None)
    else:
        if turn is turns[-1]:
            ctx.expire(END_OF_ROUND)
            state.round += 1
        state.phase, state.done = turns[(turns.index(turn) + 1) % len(turns)][0].name, []
        ctx.then(go_on)
    return None


def _fire(ctx: Ctx, trigger: str, phase: Phase) -> None:
    """A phase that all play at once is a player's turn only in a game that has no other kind."""
    if not phase.together or all(each.together for each in game_of(ctx).phases):
        for hero in map(ctx.state.heroes.__getitem__, ctx.state.up):
            if trigger == START:
                ctx.expire(START, hero)
            ctx.trigger(trigger, hero)


def _enter(ctx: Ctx, phase: Phase) -> None:
    """Where several play its effect, each has a procedure, so that none waits for another's choice."""
    state = ctx.state
    state.phase, state.to_act = phase.name, list(state.up) if phase.actions else []
    is_apart = bool(phase.effect and state.up[1:])
    for seat in state.up:
        if is_apart:
            ctx.start(open_phase, seat=seat)
        ctx.then(played if is_apart else open_phase, seat=seat)
    if not (phase.actions or is_apart):
        ctx.then(go_on)


@step("open_phase")
def open_phase(ctx: Ctx, seat: Seat) -> None:
    if is_under_way(ctx) and seat in ctx.state.heroes and (words := phase_now(ctx).effect):
        ctx.play_effect(words, hero=ctx.state.heroes[seat])
        ctx.then(played, seat=seat)


@step("tidy")
def tidy(ctx: Ctx) -> None:
    ctx.expire(END)
    for shared in map(ctx.deck, ctx.decks):
        for deck in (shared, *map(shared.of, shared.owners)):
            deck.move_all(PLAY, DISCARD)
    ctx.then(go_on)


def progress(ctx: Ctx) -> Progress | None:
    return Progress(ctx.state.round, ctx.state.is_over) if has_begun(ctx) else None


def turn_name(ctx: Ctx) -> str:
    state = ctx.state
    if not is_under_way(ctx):
        return ""
    whose = phase_now(ctx).name if phase_now(ctx).together or not state.up else state.up[0]
    return f"Round {state.round}, {whose}"


def stays(ctx: Ctx, hero: Hero) -> Iterator[str]:
    if is_under_way(ctx) and hero.name in ctx.state.heroes.values():
        yield f"{hero}'s sheet stays until the game is over. /campaign leave leaves the game."


def retire(ctx: Ctx, seat: Seat) -> Action:
    is_last = list(ctx.state.heroes) == [seat]
    why_not = "Nobody else is playing." if is_last else ""
    return Action("Their turns are skipped, and they cannot win.", _retire, seat, why_not=why_not)


def _retire(ctx: Ctx, seat: Seat) -> None:
    state, game = ctx.state, game_of(ctx)
    if (hero := state.heroes.pop(seat, None)) is None:
        return
    if state.up == [seat]:
        ctx.stop()
        ctx.end_fight()
        ctx.start(tidy)
    elif ctx.in_fight and (fighter := named(hero, ctx.fight.fighters)):
        ctx.fight.remove(fighter)
    state.up, state.to_act = ([each for each in seats if each != seat] for seats in (state.up, state.to_act))
    for deck in map(ctx.deck, ctx.decks):
        deck.move_all(hand(seat), DISCARD)
    if game.walked_map in ctx.maps and hero in ctx.map(game.walked_map).tokens:
        ctx.map(game.walked_map).remove(hero)
