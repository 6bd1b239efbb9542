"""Uprising's words for effects, and the buttons for what words cannot say: pieces, hexes, Æther and Banes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rollkeep.api import (
    PILE,
    REMOVED,
    Action,
    Clause,
    Deed,
    Effects,
    Question,
    Refusal,
    Reply,
    Seat,
    Verb,
    Vocabulary,
    counted,
    heeds,
    look_up,
    menu,
    named,
)
from rollkeep_plugins.uprising.rules.basics import banes, enemies, factions
from rollkeep_plugins.uprising.rules.basics.card_text import END_OF_CHAPTER, END_OF_TURN, NEW_CHAPTER, START_OF_TURN
from rollkeep_plugins.uprising.rules.basics.factions import RESOURCES, figures_of, my_factions
from rollkeep_plugins.uprising.rules.on_map import hands, placing, rearranging, view
from rollkeep_plugins.uprising.rules.on_map.battles import change_titan
from rollkeep_plugins.uprising.rules.on_map.pieces import choose_hex, fitted
from rollkeep_plugins.uprising.state import IN_PLAY, MAX_FIGURE, Ctx, Enemy, Named, Side, State, under_way

SCORERS: dict[str, Side] = {"the Empire": "empire", "Chaos": "chaos"}
ARMIES: dict[str, Side] = {"each Legion": "empire", "each Horde": "chaos"}
_MOMENTS = (
    START_OF_TURN,
    END_OF_TURN,
    f"{NEW_CHAPTER}|at the start of each chapter|at the start of the next chapter",
    f"{END_OF_CHAPTER}|at the end of each chapter|at the end of this chapter",
)


class UprisingEffects(Effects[State]):
    """Threat is no vital, since what a card's damage hits depends on the hex, and may be a Unit or a Garrison."""

    words = Vocabulary(
        counters=(*RESOURCES, "vp|victory point", "ap|action point", "threat"),
        names=(
            "the Empire|Empire",
            "Chaos",
            "each Legion|every Legion|all Legions",
            "each Horde|every Horde|all Hordes",
        ),
        timings=(
            "immediate|immediately|immediate effect|when drawn|when placed",
            "reward|when destroyed|when this is destroyed|when this legion is destroyed|when this horde is destroyed",
            "explored|when explored|explore",
            "production|during production|during the production phase|in the production phase",
            "scoring|during scoring|during the scoring phase|in the scoring phase",
            *_MOMENTS,
        ),
        triggers=_MOMENTS,
        times=(END_OF_TURN, f"{END_OF_CHAPTER}|this chapter|until the end of the chapter"),
        synonyms=("player|faction",),
        verbs=(Verb("bring in|place|draw", amount=True, nouns=("Legion", "Horde"), shared=True),),
        lacks=("draw", "destroy", "put", "take", "buy", "look", "reveal", "shuffle", "move", "table", "fight", "cure"),
    )

    def vocabulary(self, text: str = "") -> Vocabulary:
        words = super().vocabulary(text)
        is_on_table = self.ctx.state.phase in IN_PLAY and not self.ctx.keeps_board
        return replace(words, lacks=(*words.lacks, "bring in", "discard")) if is_on_table else words

    def players(self) -> list[str]:
        return list(map(str, self.ctx.state.factions))

    def seats(self, who: str) -> list[Seat]:
        """What an Event leaves to the whole group is for any player to settle."""
        return [faction.seat for faction in self.ctx.state.factions if faction.name == who]

    def me(self) -> str:
        under_way(self.ctx)
        return super().me()

    def foes(self, who: str) -> list[str]:
        state = self.ctx.state
        return self.players() if named(who, state.enemies) else list(map(str, state.enemies))

    def is_dealing(self) -> bool:
        """An Event whose text is not in the library takes from everyone too."""
        return self.ctx.state.phase == "events" and bool(self.ctx.state.event or not self.ctx.keeps_board)

    def offered_for(self, clause: Clause) -> list[str]:
        state = self.ctx.state
        if clause.what == "threat":
            armies = [name for name in ARMIES if self._enemies(name)[1:]]
            return [*map(str, state.enemies), *armies, *(each.name for each in state.factions if each.kind == "titans")]
        if self.words.verb(clause.verb):
            return []
        players = [*self.players(), "each player"] if state.factions[1:] else self.players()
        return [*players, *SCORERS] if clause.what == "vp" else players

    def value(self, who: str, name: str) -> int:
        state = self.ctx.state
        if name == "player":
            return len(state.factions)
        if faction := named(who, state.factions):
            figures = figures_of(faction)
        elif enemy := named(who, state.enemies):
            figures = {"threat": enemy.threat}
        else:
            figures = {"vp": state.vp.get(SCORERS[who], 0)} if who in SCORERS else {}
        if name not in figures:
            raise Refusal(f"I keep no {factions.label(name)} for {who}.")
        return figures[name]

    def change(self, who: str, counter: str, by: int) -> None:
        ctx = self.ctx
        if counter == "threat" and (who in ARMIES or self._enemies(who)):
            for enemy in self._enemies(who):
                ctx.say(enemies.change_threat(ctx, enemy, by).headline)
            return
        by = max(by, -self.value(who, counter))
        if not (faction := named(who, ctx.state.factions)):
            factions.score_side(ctx, SCORERS[who], by)
        elif counter == "threat":
            change_titan(ctx, faction, by)
        else:
            factions.change(ctx, faction, **{counter: by})

    def can_do(self, costs: Iterable[Clause], who: str) -> bool:
        costs, hand = list(costs), self._hand(who)
        to_discard = sum(cost.number or 0 for cost in costs if cost.verb == "discard")
        return to_discard <= len(hand) and super().can_do([cost for cost in costs if cost.verb != "discard"], who)

    def question(self, deed: Deed) -> Question | None:
        clause, hand = deed.clause, self._hand(deed.who)
        if clause.verb != "discard" or clause.how == "this":
            return None
        if deed.who not in self.players():
            raise Refusal("I can only have a faction pick what it discards.")
        if not 0 < deed.amount < len({*hand}):
            return None
        prompt, picks = f"What do you discard for {deed.who}?", (deed.amount, deed.amount) if deed.amount > 1 else None
        return Question("", prompt, hand, by=self.seats(deed.who), picks=picks)

    @heeds(how="this")
    def do_discard(self, deed: Deed) -> None:
        hand = self._hand(deed.who)
        names = [deed.card] if deed.clause.how == "this" else deed.picked or hand[: deed.amount]
        if not {*names} <= {*hand}:
            raise Refusal(f"{deed.who} does not hold that card.")
        if not names:
            self.ctx.say(f"{deed.who} has no card to discard.")
        for name in names:
            self.ctx.say(hands.discard(self.ctx, name, deed.who).headline)

    @heeds("until")
    def do_modify(self, deed: Deed) -> None:
        """AP last for a chapter anyway. Those for one turn are spent first, and what is left of them is lost."""
        state, is_for_turn = self.ctx.state, deed.clause.until == END_OF_TURN
        faction = named(deed.who, state.factions)
        if not faction or deed.what != "ap" or deed.clause.rounds > 1 or (is_for_turn and deed.amount < 0):
            raise Refusal("I keep a timed bonus only for AP, for this turn or this chapter.")
        if is_for_turn and (state.phase, state.owing[:1]) != ("actions", [faction.name]):
            raise Refusal(f"It is not the turn of {faction}.")
        self.do_gain(deed)
        faction.turn_ap = min(faction.turn_ap + deed.amount * is_for_turn, faction.ap)

    def do_bring_in(self, deed: Deed) -> None:
        if deed.amount > enemies.MAX_ENEMIES - len(self.ctx.state.enemies):
            raise Refusal(f"At most {enemies.MAX_ENEMIES} enemies can be in play.")
        for _ in range(deed.amount):
            self.ctx.then(placing.draw_enemy, side=enemies.SIDE_OF[deed.what.lower()])

    def actions(self) -> Iterator[Action]:
        """They differ by player, which a sub-menu may."""
        ctx = self.ctx
        if ctx.keeps_board:
            yield from _on_map(ctx)
        yield Action("A piece cannot be placed", _blocked)
        yield Action("Æther", _aether_moves, prompt="Which token moves?")
        yield Action("Banes", _bane_moves, prompt="Which Bane is drawn or moved?")

    def _enemies(self, who: str) -> list[Enemy]:
        return [enemy for enemy in self.ctx.state.enemies if who == enemy.name or ARMIES.get(who) == enemy.side]

    def _hand(self, who: str) -> list[str]:
        faction = named(who, self.ctx.state.factions)
        return hands.held(self.ctx, faction) if faction else []


def _on_map(ctx: Ctx) -> Iterator[Action]:
    yield _effect("Use a card", hands.use_card, any(faction.cards for faction in my_factions(ctx)))
    yield _effect("Gain a card", hands.choose_gain, my_factions(ctx))
    yield Action("Read a card", _read)
    yield Action("Roll dice", hands.roll_dice, True)
    yield Action("Place pieces", rearranging.place)
    yield _effect("Move pieces", rearranging.shift, rearranging.movable(ctx))
    yield _effect("Remove pieces", rearranging.remove, rearranging.removable(ctx))
    yield _effect("Move or activate an enemy", _direct_enemy, ctx.state.enemies)
    yield _effect("Explore a hex", rearranging.explore, rearranging.unexplored(ctx))
    yield _effect("Remove a hex", rearranging.remove_hex, rearranging.removable_hexes(ctx))
    yield _effect("Open the Undernest", rearranging.open_undernest, rearranging.may_open_undernest(ctx))


def _effect(label: str, apply: Callable[[Ctx], Reply | None], things: object) -> Action:
    return Action(label, apply, why_not="" if things else "Nothing in play can take that effect.")


def _direct_enemy(ctx: Ctx) -> Reply | None:
    enemy = look_up(ctx.choose("enemy", "Which enemy?", map(str, ctx.state.enemies)), ctx.state.enemies, "an enemy")
    ways = [Action("Move it", _move_enemy, enemy), Action("Add an Activation Token", _add_tokens, enemy, 1)]
    if enemy.activations:
        ways.append(Action("Take a token away", _add_tokens, enemy, -1))
    if enemy.side == "empire":
        ways.append(Action("Change its Target", placing.choose_target, enemy.name))
    return ctx.choose_action("way", f"What happens to {enemy}?", ways)


def _move_enemy(ctx: Ctx, enemy: Enemy) -> Reply:
    enemy.at = choose_hex(ctx, f"Where does {enemy} go?", ctx.state.hexes)
    return Reply(f"{enemy} moves to {enemy.at}.", view.picture(ctx.state))


def _add_tokens(_: Ctx, enemy: Enemy, by: int) -> Reply:
    enemy.activations = min(enemy.activations + by, MAX_FIGURE)
    return Reply(f"{enemy} has {counted(enemy.activations, 'Activation Token')}.")


def _blocked(ctx: Ctx) -> Reply:
    pieces = {piece: piece.title() for piece in enemies.SIDE_OF}
    return enemies.blocked(ctx, ctx.choose("blocked", "What cannot be placed?", pieces))


@menu("effect.aether")
def _aether_moves(ctx: Ctx) -> Iterator[Action]:
    druids = ctx.state.druids
    yield from (Action(f"Add to {druid}", factions.move_aether, druid.name, 1) for druid in druids if ctx.state.bag)
    yield from (Action(f"Take from {druid}", factions.move_aether, druid.name, -1) for druid in druids if druid.aether)


@menu("effect.banes")
def _bane_moves(ctx: Ctx) -> Iterator[Action]:
    places, tokens = {banes.place_of(holder) for holder in _bane_holders(ctx)}, banes.all_banes(ctx)
    for bag, side in banes.BAGS.items():
        if places and any(bane.side == side and bane.place in (PILE, REMOVED) for bane in tokens):
            yield Action(f"Draw from the {bag.title()} bag", _draw_bane, side)
    yield from (Action(fitted(bane.in_full), _move_bane, bane, bane.place) for bane in tokens if bane.place in places)


def _bane_holders(ctx: Ctx) -> list[Named]:
    return [*ctx.state.enemies, *my_factions(ctx)]


def _draw_bane(ctx: Ctx, side: Side) -> Reply:
    holders = {holder.name: holder for holder in _bane_holders(ctx)}
    return banes.draw_for(ctx, holders[ctx.choose("holder", "Who gets it?", list(holders))], side)


def _move_bane(ctx: Ctx, bane: banes.Bane, _place: str) -> Reply | None:
    """Its place tells it from a copy."""
    ways = [Action(holder.name, banes.give_bane, bane, holder) for holder in _bane_holders(ctx)]
    return ctx.choose_action("holder", "Who gets it?", [*ways, Action("Out of the game", banes.give_bane, bane, None)])


def _in_play(ctx: Ctx) -> list[str]:
    state = ctx.state
    names = [name for faction in my_factions(ctx) for name in hands.held(ctx, faction)]
    names += [str(each) for each in (*state.enemies, *state.druids)] + [piece.name for piece in state.pieces]
    names += [bane.name for bane in banes.all_banes(ctx) if bane.place not in (PILE, REMOVED)]
    names += [tile.card for tile in state.hexes.values()]
    return list(filter(None, dict.fromkeys(names)))


def _read(ctx: Ctx) -> Reply:
    name = ctx.choose("read", "Which card do you want to read?", _in_play(ctx))
    ctx.cards.show(name, to=ctx.seat)
    return Reply(f"This is all that the library has on {name}.", private=True)
