"""Lost Temples. A hero's pick also says how they want their prize, so that one click settles it all."""

from collections.abc import Iterator, Sequence

from rollkeep.api import KEEPER, Field, Hero, Question, Refusal, Seat, fold, listed, step
from rollkeep_plugins.shurax.rules.basics.dice import PYRAMID
from rollkeep_plugins.shurax.rules.basics.loot import find_loot
from rollkeep_plugins.shurax.rules.basics.missing import stat_questions
from rollkeep_plugins.shurax.rules.basics.stat_tests import chances, stat_test
from rollkeep_plugins.shurax.rules.basics.vitals import damage, heal, living, raise_vital
from rollkeep_plugins.shurax.rules.pyramid.play import NO_HEROES, announce, recap_chamber
from rollkeep_plugins.shurax.rules.pyramid.vault import vault
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.settings import SAND_DICE, read_sand_dice
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.counters import FOOD, MASTERIES, VITALS

FAILURE_DAMAGE, CRITICAL_RAISE = 4, 6
FOR_FOOD = "Defend for Food"
PICKS = {
    "Attack": ("attack", ""),
    FOR_FOOD: ("defend", FOOD),
    "Defend for Gear": ("defend", "gear"),
    **{f"{mastery.title()} for {vital.title()}": (mastery, vital) for mastery in MASTERIES for vital in VITALS},
}


@step("pyramid.temple")
def temple(ctx: Ctx) -> None:
    announce(ctx, "Lost Temple")
    ctx.tell("Every hero tests an Ability. Attack wins a Treasure Vault, and Defend wins Food or Gear Upgrades.")
    ctx.tell(f"A Mastery wins an item, and Heals a Vital for all. Failure deals {FAILURE_DAMAGE} Nonlethal damage.")
    if living(ctx):
        ctx.then(search_temple, picked={}, won={})
    else:
        ctx.tell(NO_HEROES)


@step("pyramid.search_temple")
def search_temple(ctx: Ctx, picked: dict[str, str], won: dict[str, str | None]) -> None:
    """Each hero rolls as soon as their player picks. A vault that they win waits until all have."""
    tests = [(hero, PICKS[picked[hero.name]][0]) for hero in living(ctx, picked.keys() - won.keys())]
    undecided = [hero for hero in living(ctx) if hero.name not in picked]
    if ready := [hero for hero, ability in tests if hero[ability] is not None]:
        rolled = {h.name: picked[h.name] if _attempt(ctx, h, *PICKS[picked[h.name]]) else None for h in ready}
        ctx.then(search_temple, picked=picked, won=won | rolled)
    elif tests or undecided:
        name, answer = ctx.ask_any(*_pick_questions(ctx, undecided), *stat_questions(tests))
        heroes = [hero for hero in undecided if name in _question_names(hero.seat)]
        heroes = heroes[:1] if has_map(ctx) else heroes
        picks = {h.name: answer if isinstance(answer, str) else _read_pick(h, answer["picks"]) for h in heroes}
        ctx.then(search_temple, picked=picked | picks, won=won)
    else:  # Last, since fleeing a vault's Guards ends the Chamber.
        for finder in (name for name, success in won.items() if success == "Attack"):
            ctx.then(vault, finder=finder)


def _pick_questions(ctx: Ctx, undecided: Sequence[Hero]) -> Iterator[Question]:
    """For each player, buttons for all of their heroes, and a form to split them if they have several.

    Where the bot keeps the board, each hero is asked in turn, so that nothing is typed and every option has its odds.
    """
    for seat in dict.fromkeys(hero.seat for hero in undecided):
        heroes, (buttons, form) = [hero for hero in undecided if hero.seat == seat], _question_names(seat)
        if len(heroes) == 1 or has_map(ctx):
            odds = chances(ctx, {pick: (heroes[:1], ability) for pick, (ability, _) in PICKS.items()})
            prompt, says = f"Which Ability does {heroes[0]} test?", f"{heroes[0]} will test {{}}."
            yield Question(buttons, prompt, list(PICKS), by=seat, chances=odds, harmless=FOR_FOOD, says=says)
            continue
        lines = "\n".join(f"{hero}: Attack" for hero in heroes)
        field = Field("picks", "Each hero's Ability, and the prize wanted", lines, multiline=True)
        prompt, says = f"Which Ability do {listed(heroes)} test?", f"{listed(heroes)} will test {{}}."
        yield Question(buttons, prompt, list(PICKS), by=seat, harmless=FOR_FOOD, says=says)
        yield Question(form, "Or pick for each hero, such as “defend food”.", ["Hero by hero"], by=seat, fields=[field])


def _question_names(seat: Seat) -> tuple[str, str]:
    return f"ability {int(seat)}", f"abilities {int(seat)}"


def _read_pick(hero: Hero, text: str) -> str:
    lines = (line.rpartition(":") for line in fold(text).splitlines())
    words = next((pick.split() for name, _, pick in lines if name.strip() == fold(hero.name)), [])
    fits = [pick for pick in PICKS if words and all(f" {word}" in f" {pick.lower()}" for word in words)]
    if len(fits) != 1:
        raise Refusal(f"Give {hero} a line such as “{hero}: Attack”, with one of {listed(fits or PICKS, 'or')}.")
    return fits[0]


def _attempt(ctx: Ctx, hero: Hero, ability: str, prize: str) -> bool:
    ctx.tell(f"{hero} tests {ability.title()}.")
    outcome = stat_test(ctx, hero, ability)
    recap_chamber(ctx, f"{hero} {'passes' if outcome.success else 'fails'} the Lost Temple's {ability.title()} test.")
    if not outcome.success:
        vital = ctx.pick([vital.title() for vital in VITALS], "Damage type (even odds)")
        ctx.tell(f"{hero} fails, and takes {FAILURE_DAMAGE} Nonlethal {vital} damage.")
        damage(ctx, hero, vital.lower(), FAILURE_DAMAGE, nonlethal=True)
    elif ability in MASTERIES:
        ctx.tell(f"{hero} succeeds, so everyone Heals all their {prize.title()}.")
        find_loot(ctx, "item", hero)
        for other in living(ctx):
            heal(ctx, other, prize)
        if outcome.critical:
            ctx.tell(f"A Critical Success Raises {hero}'s Health and Energy by {CRITICAL_RAISE} each (our ruling).")
            for vital in VITALS:
                raise_vital(ctx, hero, vital, CRITICAL_RAISE)
    elif ability == "defend":
        _forage(ctx, hero, prize)
    else:
        ctx.tell(f"{hero} succeeds, and finds a Treasure Vault.")
    return outcome.success


def _forage(ctx: Ctx, hero: Hero, prize: str) -> None:
    """Until the Sand dice's faces are set, their results are asked for on the side."""
    total = ctx.roll(PYRAMID, f"{hero}, Pyramid die")
    if faces := ctx.setting(SAND_DICE):
        total += _roll_sand_dice(ctx, faces)
    ctx.tell(f"{hero} finds {_stow(ctx, prize, total)}{'' if faces else ', plus what both Sand dice show'}.")
    if not faces:
        ctx.start(add_sand_dice, name=hero, prize=prize, pyramid=total)


@step("pyramid.sand_dice")
def add_sand_dice(ctx: Ctx, name: str, prize: str, pyramid: int) -> None:
    prompt = f"Throw both Sand dice for {name}."
    fields = [Field(die, f"{die.title()} Sand die", low=0, high=99) for die in ("first", "second")]
    asked = [Question("dice", prompt, ["Enter the Sand dice"], by=KEEPER, fields=fields)]
    box = Field("faces", "The faces (with / between dice that differ)", example="1 2 3 4")
    once = "Or tell me their faces once, and I roll them from now on."
    asked.append(Question("faces", once, ["Enter the faces"], by=KEEPER, fields=[box], waits=False))
    known = ctx.setting(SAND_DICE)
    given, form = ("faces", {"faces": known}) if known else ctx.ask_any(*asked)
    ctx.tell(f"The Sand dice are thrown for {name}.")
    if given == "faces":
        ctx.configure(SAND_DICE, form["faces"])
        total = _roll_sand_dice(ctx, form["faces"])
    else:
        ctx.note(f"✋ Sand dice, entered by hand: {listed(form.values())}")
        total = sum(map(int, form.values()))
    ctx.tell(f"In all, {name} finds {_stow(ctx, prize, total, earlier=pyramid)}.")


def _roll_sand_dice(ctx: Ctx, faces: str) -> int:
    return sum(ctx.pick(die, "Sand die") for die in read_sand_dice(faces))


def _stow(ctx: Ctx, prize: str, amount: int, earlier: int = 0) -> str:
    """Put any Food on the party's sheet, and word the whole find."""
    if prize != FOOD:
        return f"Gear Upgrades worth {earlier + amount} Gold"
    ctx.party.adjust(FOOD, amount)
    return f"{earlier + amount} Food"
