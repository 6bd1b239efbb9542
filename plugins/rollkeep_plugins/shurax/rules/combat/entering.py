"""Bringing opponents and Allies into the tracker, and asking once for what their cards say."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from rollkeep.api import KEEPER, Card, CardKind, Field, Question, Refusal, Reply, listed, named, step
from rollkeep_plugins.shurax.card_kinds import ENCOUNTER, MUTATION
from rollkeep_plugins.shurax.rules.basics.dice import D6
from rollkeep_plugins.shurax.rules.basics.wording import sentence, short_name
from rollkeep_plugins.shurax.rules.bosses.record import MONSTROSITY
from rollkeep_plugins.shurax.rules.combat.allies import load
from rollkeep_plugins.shurax.rules.combat.profiles import box_for, card_of, enter_label, kind_of, profile_of
from rollkeep_plugins.shurax.rules.combat.reading import clauses, read_action, read_key, read_keywords
from rollkeep_plugins.shurax.rules.combat.scene import FOES, HEROES, Scene
from rollkeep_plugins.shurax.state import Ally, Ctx
from rollkeep_plugins.shurax.state.combat import Battle, Opponent
from rollkeep_plugins.shurax.state.counters import STATS, VITALS

MAX_BLENDED, MAX_KEY_LINES, MAX_OFFERED = 28, 12, 500
_TRAITS = Field("keywords", "Type and keywords, with commas", required=False, example="Undead, Unyielding")
_WORDS = " Write each action like “4-5 Sting: cost 2, 3 health and Poisoned”. If I cannot read one, I stop and ask."
_FIGURES, _NOW = (*VITALS, "outlast"), "Enter it for this time"


def absent(battle: Battle) -> list[tuple[int, Opponent]]:
    """Those who are not in the tracker yet, by their places in the battle."""
    return [(place, each) for place, each in enumerate((*battle.opponents, *battle.allies)) if not each.fighter]


def questions(scene: Scene) -> Iterator[Question]:
    for place, opponent in absent(scene.battle):
        yield from _questions(scene, place, opponent)


def ready(scene: Scene) -> list[Opponent]:
    return [each for place, each in absent(scene.battle) if not any(_questions(scene, place, each))]


def enter(scene: Scene) -> None:
    ctx = scene.ctx
    for opponent in ready(scene):
        card, keywords = card_of(ctx, opponent), profile_of(ctx, opponent).keywords
        known = opponent.vitals or card.fields
        figures = {vital: int(known.get(vital, opponent.worked_out.get(vital, 0))) for vital in _FIGURES}
        for vital, more, for_each in keywords.vitals:
            figures[vital] += more * (len(scene.heroes) if for_each else 1)
        # With no Health, the tracker counts the first Vital as its life.
        full = {vital: figures[vital] for vital in ("health", "outlast", "energy") if figures[vital]}
        (fighter,) = scene.fight.add(opponent.name, full, side=HEROES if opponent.kind == "Ally" else FOES)
        opponent.fighter = fighter.name
        if opponent.kind == "Ally":
            record = ctx.state.allies.setdefault(opponent.name, Ally())
            record.full = {vital: record.full.get(vital, figures[vital]) for vital in VITALS}
            load(fighter, record)
        elif opponent.vitals:
            ctx.note(f"{fighter}: {', '.join(f'{vital.title()} {value}' for vital, value in full.items())}")
        else:
            ctx.cards.show(card.name, kind=card.kind)
            ctx.cards.show(*filter(None, [opponent.mutation]), kind=MUTATION)
        if keywords.unknown:
            scene.round.halt = (
                f"I cannot apply {fighter}'s {listed(keywords.unknown)}. Tap More to apply that yourself."
            )


@step("combat.card")
def pick_name(ctx: Ctx, name: str, place: int, what: str) -> Reply:
    opponent, battle = _at(ctx, place), Scene(ctx).battle
    if what == "mutation":
        opponent.mutation = _spelling(ctx, MUTATION, name)
        return Reply(f"{opponent.name} Mutates: {opponent.mutation}.")
    opponent.name = _spelling(ctx, kind_of(opponent), name)
    if len(battle.opponents) == 1:
        battle.title = ctx.fight.title = opponent.name
    return Reply(ctx.recap(sentence(f"The party faces {opponent.name}")))


@step("combat.new_card")
def type_name(ctx: Ctx, form: dict[str, str], place: int, what: str) -> Reply:
    return pick_name(ctx, short_name(form["name"]), place, what)


@step("combat.blend")
def blend(ctx: Ctx, form: dict[str, str], place: int, what: str) -> Reply:
    opponent = _at(ctx, place)
    names = sorted(_spelling(ctx, ENCOUNTER, short_name(name, MAX_BLENDED)) for name in form.values())
    opponent.blend = " + ".join(names)
    ctx.cards.show(*names, kind=ENCOUNTER)
    return Reply(sentence(f"{opponent.name} blends {listed(names)}"), "Combine them as its placard says.")


@step("combat.figures")
def copy_card(ctx: Ctx, form: dict[str, Any], place: int, what: str) -> Reply:
    opponent = _at(ctx, place)
    card = ctx.cards.get(MUTATION, opponent.mutation) if what == "mutation" else card_of(ctx, opponent)
    values = dict(form)
    if "actions" in values:
        _check_key(values["actions"])
    check_stats(values.get("outlast_tests", ""))
    if values.get("keywords") and "type" not in card.fields:
        words = clauses(values["keywords"])
        values["type"] = next((word for word in words[:1] if read_keywords(word).unknown), None)
        values["keywords"] = ", ".join(words[bool(values["type"]) :]) or None
    card = ctx.cards.remember(card.kind, card.name, **values)
    actions = (
        read_action(line.words, "friend" if opponent.kind == "Ally" else "opponent")
        for line in read_key(values.get("actions", ""))
    )
    unknown = [words for action in actions for words in action.unknown]
    advice = f"I cannot read “{'; '.join(unknown)}”, so I will ask you to apply that." if unknown else ""
    return Reply(f"I have noted {card.name} for every game on this server.", advice)


@step("combat.work_out")
def work_out(ctx: Ctx, form: dict[str, int], place: int, what: str) -> Reply:
    opponent = _at(ctx, place)
    opponent.worked_out |= form
    return Reply(f"This time {opponent.name} has {listed(f'{n} {vital.title()}' for vital, n in form.items())}.")


def _questions(scene: Scene, place: int, opponent: Opponent) -> Iterator[Question]:
    """The next thing that is needed: a name, then the figures, and then the same for a Mutation."""
    ctx = scene.ctx

    def ask(then: Callable[..., Reply], what: str, prompt: str, *options: str, form: Sequence[Field] = ()) -> Question:
        arguments = {"place": place, "what": what}
        return Question(then, prompt, options, by=KEEPER, arguments=arguments, fields=form)

    def which(what: str, prompt: str, kind: CardKind, example: str) -> Iterator[Question]:
        typed = ask(type_name, what, prompt, "Name the card", form=[Field("name", "Its name", example=example)])
        if names := sorted(ctx.cards.names(kind))[:MAX_OFFERED]:
            yield ask(pick_name, what, prompt, *names)
            typed = replace(typed, prompt="If it is not in that list, type its name.", waits=False)
        yield typed

    if not opponent.name:
        yield from which("name", "Which card does the party fight?", kind_of(opponent), "Dune Stalker")
    elif opponent.name == MONSTROSITY and not (opponent.blend or opponent.vitals):
        two = [Field("first", "One", example="Desert Harpies"), Field("second", "The other", example="Vagabonds!")]
        yield ask(blend, "blend", "Which two Encounters are on its placard?", "Name the two", form=two)
    elif boxes := _missing(ctx, opponent, card := card_of(ctx, opponent)):
        prompt = f"What does {card.name} say? I ask only once."
        prompt += _WORDS if any(box.name == "actions" for box in boxes) else ""
        yield ask(copy_card, "card", prompt, enter_label(card.name), form=boxes)
    elif varying := [each for each in _FIGURES if each in card.varying and each not in opponent.worked_out]:
        says = listed(f"{vital.title()} “{card.varying[vital]}”" for vital in varying)
        boxes = [replace(box_for(card, vital), varies=False) for vital in varying]
        if varying[0] != "energy" and not (card.fields.get("health") or card.fields.get("outlast")):
            boxes[0] = replace(boxes[0], label=varying[0].title(), low=1)  # It needs something to lose.
        yield ask(work_out, "card", f"{card.name} has {says}. What does that come to this time?", _NOW, form=boxes)
    elif opponent.kind == "Mutant" and not opponent.mutation:
        yield from which("mutation", f"{opponent.name} Mutates. Which Mutation does it get?", MUTATION, "Vampiric")
    elif opponent.mutation and "gives" not in ctx.cards.get(MUTATION, opponent.mutation).fields:
        prompt = f"What does {opponent.mutation} give an opponent? I ask only once."
        yield ask(copy_card, "mutation", prompt, enter_label(opponent.mutation), form=MUTATION.fields)


def _missing(ctx: Ctx, opponent: Opponent, card: Card) -> list[Field]:
    """The boxes of its next form. Outlast has one of its own, since most cards have none."""
    if opponent.vitals:
        return []
    is_ally = opponent.kind == "Ally"
    needed = [*VITALS, "actions", *(["reward"] if opponent.gives_reward and not is_ally else [])]
    if boxes := [box_for(card, column) for column in needed if column not in card.entered]:
        return boxes if is_ally or "keywords" in card.fields else [*boxes, _TRAITS]
    values = {**card.fields, **card.varying}
    lasts = opponent.kind == "Guards" or profile_of(ctx, opponent).is_throng or not values["health"]
    if is_ally or not values.get("outlast", lasts):
        return []
    outlast = replace(box_for(card, "outlast"), low=int(not values["health"]), example="3")
    return [box for box in (outlast, box_for(card, "outlast_tests")) if box.name not in values]


def check_stats(text: str) -> None:
    if wrong := [stat for stat in clauses(text) if stat.casefold() not in STATS]:
        raise Refusal(f"“{wrong[0]}” is not a stat. Name stats with commas between them, or write none.")


def _check_key(text: str) -> None:
    lines = read_key(text)
    faces = [face for line in lines for face in line.faces]
    wrong = [D6.show(face) for face in range(1, D6.sides + 1) if faces.count(face) != 1]
    if len(lines) > MAX_KEY_LINES:
        raise Refusal(f"An Action Key has at most {MAX_KEY_LINES} lines, and that has {len(lines)}.")
    if wrong and (faces or not all(line.casefold().startswith("always") for line in clauses(text)[:1])):
        raise Refusal(
            f"Each face of the action die needs one line, which is not so for {listed(wrong)}. "
            "Write a line for each action, like this: 1-3 Bite: 2 health"
        )


def _spelling(ctx: Ctx, kind: CardKind, typed: str) -> str:
    return named(typed, ctx.cards.names(kind)) or typed


def _at(ctx: Ctx, place: int) -> Opponent:
    return dict(absent(Scene(ctx).battle))[place]
