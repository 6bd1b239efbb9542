"""What the words on the cards do. `basics/words.py` has the nouns, and a round's actions are combat's own."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rollkeep.api import (
    PARTY,
    Action,
    Deck,
    Deed,
    Effects,
    Fighter,
    Hero,
    Refusal,
    Seat,
    Verb,
    Vocabulary,
    heeds,
    named,
    worded,
)
from rollkeep_plugins.shurax.card_kinds import BOSS, ENCOUNTER, ITEM
from rollkeep_plugins.shurax.rules.basics import dice, stat_tests, vitals
from rollkeep_plugins.shurax.rules.basics.cards import can_gain, unique_cards
from rollkeep_plugins.shurax.rules.basics.loot import find_loot, take
from rollkeep_plugins.shurax.rules.basics.missing import ask_missing
from rollkeep_plugins.shurax.rules.basics.roster import hero_called
from rollkeep_plugins.shurax.rules.basics.wording import MAX_NAME
from rollkeep_plugins.shurax.rules.basics.words import (
    ACTION_WORDS,
    ANY_ENCOUNTER,
    CARD_WORDS,
    END_OF_FIGHT,
    END_OF_ROUND,
    END_OF_TURN,
    FULL_VITALS,
    LOOT,
    PURSE,
    THE_RAVAGER,
    with_conditions,
)
from rollkeep_plugins.shurax.rules.bazaar.buying import RATION
from rollkeep_plugins.shurax.rules.bosses.record import boss_named
from rollkeep_plugins.shurax.rules.combat.boss_fights import face
from rollkeep_plugins.shurax.rules.combat.reading import HARMS
from rollkeep_plugins.shurax.rules.combat.resolution import cure, resolve
from rollkeep_plugins.shurax.rules.combat.scene import Scene, is_on_the_table
from rollkeep_plugins.shurax.rules.events.encounters import meet
from rollkeep_plugins.shurax.rules.heroes.abilities import damage_bonus
from rollkeep_plugins.shurax.rules.heroes.stats import change_rank
from rollkeep_plugins.shurax.rules.menus.effects import may_move, more_effects
from rollkeep_plugins.shurax.rules.menus.party import agree_to_fight
from rollkeep_plugins.shurax.rules.overland.turn import is_heroes_move
from rollkeep_plugins.shurax.rules.ravager import cards, sheet
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.rules.world.calling import is_rival, require_heroes_side
from rollkeep_plugins.shurax.state import State
from rollkeep_plugins.shurax.state.combat import Move
from rollkeep_plugins.shurax.state.counters import RANKS, VITALS
from rollkeep_plugins.shurax.state.ravager import ABILITIES

_MAT = ("rp", *ABILITIES)
_FOE = re.compile(r"\b(?i:fight|boss) (?!(?:an?|the) )([A-Z][\w'’-]*!?(?: (?:of |the )*[A-Z][\w'’-]*!?){0,5})")
_IN_FIGHTS = tuple(verb for verb in ACTION_WORDS.verbs if verb.name != "defend")
"""On a card, Defend is the rank."""
_ON_THE_MENU = (_IN_FIGHTS[0], Verb("raise", amount=True, nouns=VITALS), Verb("block", amount=True))


class ShuraxEffects(Effects[State]):
    words = replace(CARD_WORDS, verbs=tuple(dict.fromkeys((*CARD_WORDS.verbs, *_IN_FIGHTS))))

    def vocabulary(self, text: str = "") -> Vocabulary:
        """With no text it is for the menu, which leaves the rarer words to be typed."""
        ctx, scene, words = self.ctx, self._scene(), super().vocabulary()
        bodies: list[Fighter] | list[Hero] = scene.standing() if scene else ctx.party.heroes
        held = [name for body in bodies for name in body.conditions if "|" not in name]
        words = replace(words, conditions=(*words.conditions, *held), lacks=(*words.lacks, "draw"))
        if scene:
            names = (*words.names, *(body.name for body in bodies))
            words = replace(words, vitals=ACTION_WORDS.vitals, bare=(*words.bare, *ACTION_WORDS.bare), names=names)
        if not text:
            times = words.times if scene else (END_OF_TURN,)
            return replace(words, verbs=_ON_THE_MENU[: 3 if scene else 2], modifiers=("damage",), times=times)
        if ctx.state.ravager.playing:
            names, counters = (*words.names, THE_RAVAGER), (*words.counters, *_MAT)
            words = replace(words, names=names, counters=counters, lacks=CARD_WORDS.lacks)
        foes = (*ctx.cards.names(ENCOUNTER), *ctx.cards.names(BOSS), *_FOE.findall(text))
        foes = tuple(name for name in foes if "|" not in name and len(name) <= MAX_NAME)
        items = (*LOOT, *unique_cards(ctx), *(name for name in ctx.cards.names(ITEM) if name != RATION))
        known = self.words.verbs if scene else CARD_WORDS.verbs
        verbs = tuple(replace(verb, nouns=foes) if verb.name == "boss" else verb for verb in known)
        return with_conditions(replace(words, foes=(*words.foes, *foes), items=items, verbs=verbs), text)

    def decks(self) -> dict[str, Deck]:
        return {}

    def tables(self) -> list[str]:
        return [*LOOT.values(), *self.ctx.own_tables()]

    def actions(self) -> Iterable[Action]:
        return more_effects(self.ctx)

    def is_dealing(self) -> bool:
        battle = self.ctx.state.combat.battle
        return bool(battle.round.by_hand if battle else self.ctx.state.overland.turn.card)

    # Who is who

    def players(self) -> list[str]:
        return [hero.name for hero in vitals.living(self.ctx)]

    def seats(self, who: str) -> list[Seat]:
        is_ravager = who == THE_RAVAGER and self.ctx.state.ravager.playing
        return [sheet.seat(self.ctx)] if is_ravager else super().seats(who)

    def me(self) -> str:
        if any(hero.seat == self.ctx.seat for hero in vitals.living(self.ctx)):
            return super().me()
        return THE_RAVAGER if is_rival(self.ctx) else PARTY

    def foes(self, who: str) -> list[str]:
        if who == THE_RAVAGER:
            return self.players()
        scene = self._scene()
        fighter = scene and scene.named(who)
        return [foe.name for foe in (scene.enemies(fighter) if fighter else scene.foes)] if scene else []

    def is_shared(self, counter: str) -> bool:
        return counter in PURSE

    def value(self, who: str, name: str) -> int:
        if name in _MAT:
            return int(getattr(self.ctx.state.ravager, name))
        if name in RANKS or name in FULL_VITALS:
            return stat_tests.rank(self.ctx, self._hero(who), FULL_VITALS.get(name, name))
        return super().value(who, name)

    def half(self, value: int) -> int:
        return dice.half(self.ctx, value)

    def change(self, who: str, counter: str, by: int) -> None:
        """A Vital that is lost or paid meets no defence."""
        ctx, hero = self.ctx, hero_called(self.ctx, who)
        if counter in _MAT:
            if who != THE_RAVAGER:
                raise Refusal(f"Only the Ravager has {sheet.label(counter)}.")
            sheet.change(ctx, counter, by)
        elif counter in RANKS or counter in FULL_VITALS:
            stat = FULL_VITALS.get(counter, counter)
            ask_missing(ctx, [self._hero(who)], stat)
            change_rank(self._hero(who), stat, by)
        elif hero and counter in VITALS:
            (vitals.heal if by > 0 else vitals.damage)(ctx, hero, counter, abs(by))
        else:
            super().change(who, counter, by)

    def test(self, who: str, stat: str) -> bool:
        hero, scene = self._hero(who), self._scene()
        penalty, size = scene.test_terms(hero, stat) if scene else (0, None)
        ask_missing(self.ctx, [hero], *stat_tests.stats_needed(stat, size))
        return stat_tests.stat_test(self.ctx, hero, stat, penalty, size).success

    # Counters, damage and Conditions

    def do_gain(self, deed: Deed) -> None:
        self._guard_the_party(deed, deed.what in PURSE)
        super().do_gain(deed)

    def do_lose(self, deed: Deed) -> None:
        self._guard_the_party(deed, deed.what in PURSE)
        super().do_lose(deed)

    @heeds("kinds")
    def do_damage(self, deed: Deed) -> None:
        hero = hero_called(self.ctx, deed.by)
        if hero and deed.amount and deed.what in VITALS and deed.who in self.foes(deed.by):
            deed = replace(deed, amount=max(deed.amount + damage_bonus(self.ctx, hero), 0))
        if not self._in_the_round(deed):
            is_nonlethal = "nonlethal" in deed.clause.kinds
            vitals.damage(self.ctx, self._hero(deed.who), deed.what, deed.amount, nonlethal=is_nonlethal)

    def do_heal(self, deed: Deed) -> None:
        if not self._in_the_round(deed):
            super().do_heal(deed)

    @heeds("kinds")
    def do_drain(self, deed: Deed) -> None:
        if not self._in_the_round(deed):
            vitals.drain(self.ctx, self._hero(deed.who), deed.amount)

    def do_raise(self, deed: Deed) -> None:
        if not self._in_the_round(deed):
            vitals.raise_vital(self.ctx, self._hero(deed.who), deed.what or "health", deed.amount)

    @heeds("until")
    def do_afflict(self, deed: Deed) -> None:
        if not self._in_the_round(deed):
            super().do_afflict(deed)

    def do_cure(self, deed: Deed) -> None:
        scene = self._scene()
        cure(self.ctx, (scene and scene.named(deed.who)) or self._hero(deed.who), deed.what)

    def do_block(self, deed: Deed) -> None:
        """A defence with no time is for this round."""
        is_timed = deed.clause.until or deed.clause.verb in ("regen", "irradiated")
        if not self._in_the_round(deed if is_timed else replace(deed, clause=replace(deed.clause, until=END_OF_ROUND))):
            raise Refusal("I can apply that only within a fight that I run.")

    do_evasion = do_immune = do_negate = do_reflect = do_counterattack = do_regen = do_irradiated = do_block

    @heeds("until")
    def do_modify(self, deed: Deed) -> None:
        if deed.what not in self.words.modifiers:
            raise Refusal("I keep a lasting bonus only for damage and ranks.")
        if not hero_called(self.ctx, deed.who):  # Or the next opponent of that name would have it.
            deed = replace(deed, clause=replace(deed.clause, until=deed.clause.until or END_OF_FIGHT))
        super().do_modify(deed)

    # Loot, the map, fights and the Ravager's cards

    def do_table(self, deed: Deed) -> None:
        self._guard_the_party(deed)
        if kind := LOOT.get(deed.what) or named(deed.what or deed.clause.verb, LOOT.values()):
            find_loot(self.ctx, kind, hero_called(self.ctx, deed.who))
        else:
            super().do_table(deed)

    do_item = do_treasure = do_legendary = do_table

    def do_find(self, deed: Deed) -> None:
        is_unique = deed.what in unique_cards(self.ctx)
        if is_unique and not can_gain(self.ctx, deed.what):
            raise Refusal(f"{deed.what} is owned already, or out of play.")
        if deed.amount > (most := 1 if is_unique else 10):
            raise Refusal(f"I give at most {most} of those at a time.")
        self._guard_the_party(deed)
        for _ in range(deed.amount):
            if deed.what in LOOT:
                self.do_table(deed)
            else:
                found = take(self.ctx, deed.what, hero_called(self.ctx, deed.who))
                self.ctx.tell(found.headline, **found.data)

    def do_wander(self, deed: Deed) -> None:
        if not may_move(self.ctx):
            raise Refusal("I cannot move the party on my map now.")
        self._guard_the_party(deed)
        self.ctx.tell(land.stray(self.ctx, roams=deed.clause.verb == "roam"))

    do_roam = do_wander

    def do_fight(self, deed: Deed) -> None:
        """A fight that no card calls for needs the word of every hero's player."""
        ctx, name = self.ctx, "" if deed.what == ANY_ENCOUNTER else deed.what
        is_listed = named(name, ctx.cards.names(BOSS)) and not named(name, ctx.cards.names(ENCOUNTER))
        boss = boss_named(ctx, name) if is_listed or deed.clause.verb == "boss" else ""
        if not deed.card:
            if not is_heroes_move(ctx):
                raise Refusal("The party cannot begin a fight now.")
            ctx.then(agree_to_fight, boss=boss, encounter=name)
        elif boss:
            face(ctx, boss)
        else:
            meet(ctx, name)

    do_boss = do_fight

    def do_draw(self, deed: Deed) -> None:
        if deed.who != THE_RAVAGER or deed.amount > cards.HAND_LIMIT:
            raise Refusal(f"I draw only the Ravager's cards, and at most {cards.HAND_LIMIT}.")
        cards.draw(self.ctx, deed.amount)

    def _scene(self) -> Scene | None:
        """The fight that the bot runs, once its opponents are in the tracker."""
        ctx = self.ctx
        scene = Scene(ctx) if ctx.state.combat.battle and ctx.in_fight and not is_on_the_table(ctx) else None
        return scene if scene and scene.foes else None

    def _in_the_round(self, deed: Deed) -> bool:
        """Apply it as a fighter's action, so that defences count. It joins a round that waits to be resolved."""
        scene, clause = self._scene(), deed.clause
        if scene is None or not scene.named(deed.who) or clause.until == END_OF_TURN:
            if "corrosive" in clause.kinds or (clause.verb == "drain" and "nonlethal" in clause.kinds):
                raise Refusal("I can apply that kind of harm only within a fight that I run.")
            return False
        aim = "the target" if clause.verb in HARMS else ""
        words = worded([replace(clause, who=aim, amount=str(deed.amount) if clause.amount else "")])
        move = Move("", deed.card or "An effect", words, [deed.who], [deed.who])
        if scene.action(move).unknown:
            return False
        if scene.round.phase == "resolution":
            scene.round.moves.append(move)
            self.ctx.note(f"That reaches {deed.who} when the round is resolved.")
        else:
            resolve(scene, [move])
        return True

    def _hero(self, who: str) -> Hero:
        if hero := hero_called(self.ctx, who):
            return hero
        raise Refusal(f"I can do that only to a hero, and not to {who}.")

    def _guard_the_party(self, deed: Deed, is_the_partys: bool = True) -> None:
        if is_the_partys and deed.who == THE_RAVAGER and not deed.card:
            require_heroes_side(self.ctx, f"apply this to the party: {worded([deed.clause])}")
