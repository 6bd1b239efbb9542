"""The end battle. It is fought on the cards: this keeps who may start it, the declared Abilities and the outcome."""

from rollkeep.api import Field, Refusal, Reply, Setting, listed
from rollkeep_plugins.shurax.ladders import difficulty, is_moderate_or_higher
from rollkeep_plugins.shurax.ravager import sheet
from rollkeep_plugins.shurax.ravager.calling import hero_seats, pass_the_move, require_heroes
from rollkeep_plugins.shurax.ravager.prompts import Ask, Prompt
from rollkeep_plugins.shurax.ravager.state import MAX_FIGURE, Battle, Outcome, RavagerState
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.valor import mark_valor

RANKS_TO_ATTACK, DECLARED = 18, 3
OUTCOMES: dict[Outcome, str] = {
    "killed": "The heroes win: the Ravager is killed",
    "subdued": "The heroes win: the Ravager is Subdued",
    "heroes fell": "The Ravager wins: the heroes have fallen",
}


def _read_names(text: str) -> list[str]:
    names = [name.strip() for name in text.replace("\n", ",").split(",") if name.strip()]
    if len(names) != 6 or len({name.casefold() for name in names}) != 6 or max(map(len, names)) > 60:
        raise Refusal("Give six different names of up to 60 characters, with commas between them.")
    return names


ABILITY_NAMES = Setting[str | None](
    "shurax.battle_abilities", "The Ravager's six Abilities in the end battle, with commas.", None, check=_read_names
)


def ravage(ravager: RavagerState) -> str:
    """What Might gives in the battle."""
    effects = [f"Defend {ravager.might}"]
    if ravager.might >= 5:
        effects.append(f"+{ravager.might // 5} to the heroes' Stat Test rolls")
    if ravager.might >= 10:
        effects.append("a targeted Health or Energy is Raised by 5 for each Vital that is not targeted")
    return f"Ravage: {'; '.join(effects)}."


def check_attack(ctx: Ctx) -> None:
    sheet.own_phase(ctx)
    total = sum(ctx.state.ravager.ranks.values())
    if total < RANKS_TO_ATTACK:
        raise Refusal(f"The Ravager can start the end battle once its ranks total {RANKS_TO_ATTACK}. They are {total}.")


def start(ctx: Ctx, *, by_heroes: bool) -> Reply:
    ravager = sheet.game(ctx)
    if ravager.battle:
        raise Refusal("The end battle has already begun. /ravager finish ends the game.")
    if by_heroes:
        require_heroes(ctx, "start the end battle on their own terms")
    else:
        sheet.acting(ctx)
        check_attack(ctx)
    ravager.battle = Battle(heroes_may_flee=by_heroes)
    ctx.turns.hand_to(*hero_seats(ctx), sheet.seat(ctx), task="fight the end battle, then press its outcome")
    return Reply(
        "The heroes begin the end battle" if by_heroes else "The Ravager begins the end battle",
        sheet.summary(ravager, "health", "energy", "outlast"),
        ravage(ravager),
        f"At {difficulty(ctx)}, it {'uses all 6' if is_moderate_or_higher(ctx) else 'declares 3'} Abilities a round.",
        f"{'Only the heroes may' if by_heroes else 'Nobody may'} Flee. Record damage with /ravager adjust.",
    )


def how_it_goes(ctx: Ctx) -> Prompt:
    battle = _battle(ctx)

    def settle(option: str) -> Reply | Ask:
        if option == "declare":
            sheet.acting(ctx)
            known = ctx.setting(ABILITY_NAMES)
            return Ask(f"Round {battle.round + 1} of the end battle", which_to_declare if known else what_they_are)
        return _flee(ctx) if option == "flee" else finish(ctx, next(end for end in OUTCOMES if end == option))

    options = {} if is_moderate_or_higher(ctx) else {"declare": "Declare Abilities"}
    options |= {"killed": "Ravager killed", "subdued": "Ravager Subdued", "heroes fell": "Heroes fell"}
    options |= {"flee": "Heroes fled"} if battle.heroes_may_flee else {}
    return Prompt("How does the battle go?", settle, options, anyone=True)


def what_they_are(ctx: Ctx) -> Prompt:
    def settle(values: dict[str, str]) -> Ask:
        ctx.configure(ABILITY_NAMES, ", ".join(_read_names(values["names"])))
        return Ask(f"The six Abilities: {ctx.setting(ABILITY_NAMES)}", which_to_declare, public=True)

    box = Field("names", "Six names, with commas between them", multiline=True)
    return Prompt("The book does not name the six. Enter them once.", settle, fields=[box], button="Name them")


def which_to_declare(ctx: Ctx) -> Prompt:
    battle, names = _battle(ctx), ctx.setting(ABILITY_NAMES)
    if names is None:
        return what_they_are(ctx)

    def settle(picked: list[str]) -> Reply:
        if len(picked) != DECLARED:
            raise Refusal(f"The Ravager declares exactly {DECLARED} Abilities a round.")
        if len(repeated := [name for name in picked if name in battle.declared]) > 1:
            raise Refusal(f"Two of the three must be new, and {listed(repeated)} were used in the last round.")
        battle.round, battle.declared = min(battle.round + 1, MAX_FIGURE), picked
        return Reply(f"Round {battle.round}: the Ravager uses {listed(picked)}")

    repeats = f" At most one of {listed(battle.declared)}." if battle.declared else ""
    return Prompt(f"Pick {DECLARED}.{repeats}", settle, {name: name for name in _read_names(names)}, picks=DECLARED)


def _battle(ctx: Ctx) -> Battle:
    battle = sheet.game(ctx).battle
    if battle is None:
        raise Refusal("The end battle has not begun. Start it with /ravager battle.")
    return battle


def _flee(ctx: Ctx) -> Reply:
    require_heroes(ctx, "Flee")
    ctx.state.ravager.battle = None
    pass_the_move(ctx)
    return Reply("The heroes Flee, and the game goes on", "The Ravager's Vitals stay as the battle left them.")


def finish(ctx: Ctx, outcome: Outcome) -> Reply:
    ravager = sheet.game(ctx)
    if outcome != "heroes fell" and ravager.battle is None:
        raise Refusal("The heroes can win only in the end battle. Start it with /ravager battle.")
    ravager.outcome, ravager.battle, ravager.phase, ravager.owed = outcome, None, None, []
    ctx.turns.stop()
    if outcome != "heroes fell":
        mark_valor(ctx, "ravager")
    return Reply(OUTCOMES[outcome], data={"outcome": outcome})
