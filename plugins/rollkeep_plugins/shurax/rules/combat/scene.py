"""The fight under way, as the rules see it: who is in it, and what holds for each."""

from collections.abc import Callable, Iterable

from rollkeep.api import Die, Fighter, Hero, Question, Reply, Seat, bold, named
from rollkeep_plugins.shurax import settings
from rollkeep_plugins.shurax.rules.basics import stat_tests, vitals
from rollkeep_plugins.shurax.rules.basics.wording import sentence
from rollkeep_plugins.shurax.rules.combat.profiles import Profile, profile_of
from rollkeep_plugins.shurax.rules.combat.reading import Action, Effect, KeyLine, User, read_action, read_lasting
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import (
    BRIBED,
    FLED,
    LOST,
    SURRENDERED,
    WON,
    Battle,
    Move,
    Opponent,
    Round,
    Spending,
)
from rollkeep_plugins.shurax.state.counters import MASTERIES

HEROES, FOES = "Heroes", "Foes"
_ADDED_BY_THE_GM = Profile((KeyLine(frozenset(), "its action", "whatever the GM rules"),))
_NEWS = {
    WON: "The party beats {}",
    LOST: "The party falls to {}",
    FLED: "The party flees from {}",
    BRIBED: "The party bribes its way past {}",
    SURRENDERED: "The party surrenders to {}",
}


class Scene:
    """Make one for each step, since it keeps what it has read from the library."""

    def __init__(self, ctx: Ctx) -> None:
        battle = ctx.state.combat.battle
        if battle is None:
            raise ValueError("no fight is open")
        self.ctx, self.fight = ctx, ctx.fight
        self.battle: Battle = battle
        self._profiles: dict[str, Profile] = {}
        self._told: list[str] = []
        self._declared: list[str] = []
        self._declared_before: list[str] = []

    # Who is in it

    @property
    def round(self) -> Round:
        return self.battle.round

    @property
    def heroes(self) -> list[Hero]:
        """Those who are standing."""
        return [hero for fighter in self.fight.standing(HEROES) if (hero := fighter.hero)]

    @property
    def seats(self) -> list[Seat]:
        return sorted({hero.seat for hero in self.heroes})

    @property
    def foes(self) -> list[Fighter]:
        return self.standing(FOES)

    def standing(self, side: str | None = None) -> list[Fighter]:
        """An opponent is also out once its Outlast is gone."""
        return [f for f in self.fight.standing(side) if f.hero or (f.vitals and f["outlast"] != 0)]

    def enemies(self, fighter: Fighter) -> list[Fighter]:
        return self.standing(FOES if fighter.side == HEROES else HEROES)

    def named(self, name: str) -> Fighter | None:
        """One who is standing."""
        return next((fighter for fighter in self.standing() if fighter.name == name), None)

    def entry(self, fighter: Fighter) -> Opponent | None:
        return next((o for o in (*self.battle.opponents, *self.battle.allies) if o.fighter == fighter.name), None)

    @property
    def outcome(self) -> str:
        if not self.heroes:
            return LOST
        return "" if any(not (entry := self.entry(foe)) or not entry.minion for foe in self.foes) else WON

    # What holds for each

    def profile(self, fighter: Fighter) -> Profile:
        if fighter.name not in self._profiles:
            entry, other = self.entry(fighter), Profile() if fighter.hero else _ADDED_BY_THE_GM
            self._profiles[fighter.name] = profile_of(self.ctx, entry) if entry else other
        return self._profiles[fighter.name]

    def lasting(self, fighter: Fighter) -> list[Effect]:
        """Its defences and Regen: from its keywords, and from Conditions such as "Block 2"."""
        effects = [*self.profile(fighter).keywords.effects, *filter(None, map(read_lasting, fighter.conditions))]
        return [effect for effect in effects if is_energetic(fighter) or not effect.is_energetic]

    def read(self, words: str, user: User) -> Action:
        """An action's words, or those that the group has put in their place."""
        return read_action(self.ctx.state.combat.reworded.get(words, words), user)

    def action(self, move: Move) -> Action:
        return self.read(move.words, self.user(move))

    def user(self, move: Move) -> User:
        actor = next((fighter for fighter in self.fight.fighters if fighter.name == move.actor), None)
        if actor and actor.hero and move.name.lower() in MASTERIES:
            return "mastery"
        return "opponent" if actor and actor.side == FOES else "friend"

    def can_lose(self, fighter: Fighter, vital: str) -> bool:
        is_immune = any(effect.verb == "immune" and effect.what == vital for effect in self.lasting(fighter))
        return bool(fighter[vital]) and not is_immune

    def rank(self, hero: Hero, stat: str) -> int:
        return stat_tests.rank(self.ctx, hero, stat)

    def spent(self, hero: Hero) -> Spending:
        return self.battle.spent.get(hero.name) or Spending()

    def spend(self, hero: Hero) -> Spending:
        return self.battle.spent.setdefault(hero.name, Spending())

    # Doing and telling

    def change(self, fighter: Fighter, vital: str, by: int) -> None:
        """Move a Vital. The caller has seen to its maximum."""
        if fighter.hero and by < 0:
            vitals.damage(self.ctx, fighter.hero, vital, -by)
        elif by and fighter[vital] is not None:
            fighter.adjust(vital, by, past_maximum=True)

    def roll(self, die: Die) -> int:
        """The caller tells the result."""
        self.ctx.state.combat.unattended += 1
        return self.ctx.roll(die)

    def test(self, hero: Hero, stat: str) -> bool:
        """A Stat Test, with what the opponents' keywords do to it."""
        self.ctx.state.combat.unattended += 1
        penalty, size = self.test_terms(hero, stat)
        return stat_tests.stat_test(self.ctx, hero, stat, penalty, size).success

    def test_terms(self, hero: Hero, stat: str) -> tuple[int, stat_tests.Size | None]:
        keywords = [self.profile(foe).keywords for foe in self.foes]
        sign = next((each.sizes[stat] for each in keywords if stat in each.sizes), None)
        penalty = sum(each.penalties.get(stat, 0) for each in keywords)
        return penalty, None if sign is None else "+" if sign == "+" else "-"

    def tell(self, news: str) -> None:
        self._told.append(news)

    def tell_action(self, news: str) -> None:
        """What a hero does. Under plans that is often the same in each round, and is then said once."""
        self._declared.append(news)

    def report(self, result: str = "") -> None:
        """The heroes' actions share a line, so that a whole fight stays short. All else that was told has its own."""
        declared = self._declared
        if declared and declared == self._declared_before:
            declared = ["The heroes act as before"]
        if told := [*filter(None, (" ".join(map(sentence, declared)), *self._told, result and f"Result: {result}"))]:
            self.ctx.note(f"🎲 {bold(f'Round {self.fight.round}')}")
            for line in told:
                self.ctx.note(f"• {line}")
        self._told, self._declared, self._declared_before = [], [], self._declared or self._declared_before


def has(fighter: Fighter | Hero, condition: str) -> bool:
    return named(condition, fighter.conditions) is not None


def is_energetic(fighter: Fighter) -> bool:
    return 2 * (fighter["energy"] or 0) >= (fighter.maximum("energy") or 1)


def is_on_the_table(ctx: Ctx) -> bool:
    """Whether the group runs the fight under way itself, so that only its outcome is asked."""
    battle, usual = ctx.state.combat.battle, "here" if ctx.keeps_board else "table"
    is_here = (battle and battle.was_taken_over) or (ctx.setting(settings.COMBAT) or usual) == "here"
    return not (is_here and has_heroes(ctx))


def has_heroes(ctx: Ctx) -> bool:
    return any(fighter.hero for fighter in ctx.fight.fighters)


def news_of(ctx: Ctx, outcome: str, foe: str) -> str:
    """How the latest fight ended. A foe that is down too would otherwise look beaten."""
    news = sentence(_NEWS.get(outcome, "The fight with {} ends with no winner").format(foe))
    foes = [fighter for fighter in ctx.fight.fighters if fighter.side == FOES] if outcome == LOST else []
    is_mutual = foes and all(fighter.down for fighter in foes) and not ctx.fight.standing(HEROES)
    return f"{news} Both sides fell at once, which counts as a loss." if is_mutual else news


def require_agreed_ending(ctx: Ctx, ending: str) -> None:
    """Of a fight on the table, the outcome is a fact. To cut short one that the tracker holds is a proposal."""
    if ctx.in_fight and not is_on_the_table(ctx) and (foes := Scene(ctx).foes):
        standing = ", ".join(f"{foe} ({foe.numbers})" for foe in foes)
        ctx.require_consent(f"end the fight as “{ending.lower()}”, with {standing} still standing")


def ask_outcome(
    ctx: Ctx, then: Callable[..., Reply | None], title: str, endings: Iterable[str], **arguments: str
) -> Question:
    """A fight that the bot runs does not wait for this, and only the GM may answer it, if there is one."""
    if ctx.in_fight and not is_on_the_table(ctx):
        prompt = f"If you fight {title} on the table instead, say how it ends."
        return Question(then, prompt, endings, by=ctx.gms, arguments=arguments, waits=False, posted=False, fact=True)
    return Question(then, f"How did the fight with {title} end?", endings, arguments=arguments, fact=True)
