"""Mutants: the Encounters that they bring, and the locations that they Nuke."""

from rollkeep.api import DISCARD, Field, Question, Refusal, Reply, listed, named, step
from rollkeep_plugins.shurax.card_kinds import ENCOUNTER
from rollkeep_plugins.shurax.rules.basics.vitals import living
from rollkeep_plugins.shurax.rules.basics.wording import MAX_NAME, short_name
from rollkeep_plugins.shurax.rules.bosses.record import MONSTROSITY
from rollkeep_plugins.shurax.rules.combat.entering import MAX_BLENDED, MAX_OFFERED
from rollkeep_plugins.shurax.rules.combat.start import begin_fight, is_fight_owed
from rollkeep_plugins.shurax.rules.events.encounters import after_fight
from rollkeep_plugins.shurax.rules.pyramid.journey import walk_on
from rollkeep_plugins.shurax.rules.ravager import cards, sheet, tokens
from rollkeep_plugins.shurax.rules.world import land
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.combat import Opponent
from rollkeep_plugins.shurax.state.ravager import Phase

MONSTROSITY_RANK = 6


def encounters(ctx: Ctx) -> list[str]:
    """The Encounter pile, then the cards of the hand that may be Encounters."""
    return [*ctx.state.ravager.encounters, *cards.fitting(ctx, cards.held(ctx), "encounter")]


def check_meeting(ctx: Ctx) -> None:
    """A Mutant meets the heroes when either moves onto the other, so in any phase."""
    if not ctx.state.ravager.mutants:
        raise Refusal("There is no Mutant on the map. One is placed each time the Ravager Submerges from it.")
    if land.has_map(ctx) and not can_attack(ctx):
        raise Refusal("The heroes are in the middle of a fight, a Chamber or a dream. A Mutant can meet them after it.")


def can_attack(ctx: Ctx) -> bool:
    is_inside_chamber = ctx.state.pyramid.dream or ctx.running(walk_on)
    is_busy = ctx.state.ravager.battle or is_inside_chamber or is_fight_owed(ctx)
    return bool(living(ctx)) and not is_busy


def advance(ctx: Ctx) -> None:
    """A Mutant on the party's hex cannot get at it inside the Black Pyramid."""
    if _on_the_party(ctx) and can_attack(ctx) and not ctx.state.pyramid.route:
        ctx.start(confront)


@step("ravager.confront")
def confront(ctx: Ctx) -> Reply | None:
    if not (_on_the_party(ctx) and can_attack(ctx)):
        return None
    return choose_encounters(ctx) if cards.hand_size(ctx) or ctx.state.ravager.encounters else _meet(ctx, [], [])


def _on_the_party(ctx: Ctx) -> str | None:
    return next((name for name, cell in tokens.mutants(ctx).items() if cell == land.party_hex(ctx)), None)


def _meet(ctx: Ctx, chosen: list[str], names: list[str]) -> Reply:
    """`names` are the chosen cards' real ones, where some are placeholders."""
    for card in chosen:
        _spend(ctx, card)
    played = listed(names)
    tokens.lose_mutant(ctx, _on_the_party(ctx))
    if not chosen:
        return Reply(ctx.recap("A Mutant meets the heroes with no Encounter, and leaves the map."))
    if land.has_map(ctx):
        attack(ctx, names, as_mutant=True)
    foe = f"{played} as the Monstrosity" if len(chosen) > 1 else f"“{played}”, which Mutates as the fight opens"
    return Reply(ctx.recap(f"A Mutant makes the heroes fight {foe}."), "The Mutant leaves the map (our ruling).")


def attack(ctx: Ctx, names: list[str], *, as_mutant: bool) -> None:
    if len(names) > 1:
        opponent = Opponent(MONSTROSITY, "Boss", blend=" + ".join(sorted(names)))
    else:
        opponent = Opponent(names[0], "Mutant" if as_mutant else "Encounter")
    begin_fight(ctx, opponent.name, [opponent], then=after_fight)


def encounter_options(ctx: Ctx) -> dict[str, str]:
    return cards.options(encounters(ctx)[: cards.MAX_MENU - 1])


def choose_encounters(ctx: Ctx) -> Reply:
    offered = encounter_options(ctx)
    picks = (1, 2) if ctx.state.ravager.prowess >= MONSTROSITY_RANK else None
    blend = " Pick two, and they face the Monstrosity." if picks else ""
    prompt = f"A Mutant meets the heroes. Which Encounter do they face?{blend}"
    options = offered | {"none": "No Encounter"}
    picked = ctx.choose("cards", prompt, options, by=sheet.seat(ctx), picks=picks, secret=True, harmless="none")
    chosen = [offered[option] for option in (picked if picks else [picked]) if option in offered]
    longest = MAX_BLENDED if len(chosen) > 1 else MAX_NAME
    names = [
        name_encounter(ctx, card, longest) if land.has_map(ctx) and cards.is_placeholder(card) else cards.title(card)
        for card in chosen
    ]
    return _meet(ctx, chosen, names)


def name_encounter(ctx: Ctx, card: str, longest: int = MAX_NAME) -> str:
    """In a step, the Encounter that a card stands for. Only the Ravager has seen it, so the heroes are not asked."""
    seat, known = sheet.seat(ctx), sorted(ctx.cards.names(ENCOUNTER))
    box = Field("name", "Its name", example="Dune Stalker")
    _, answer = ctx.ask_any(
        Question(f"known {card}", f"Which Encounter is {card}?", known[:MAX_OFFERED], by=seat, secret=True),
        Question(f"new {card}", "Or type its name.", ["Name the card"], by=seat, fields=[box], secret=True),
    )
    name = answer if isinstance(answer, str) else short_name(answer["name"], longest)
    return named(name, known) or name


def check_nuke(ctx: Ctx) -> Phase:
    phase = sheet.own_phase(ctx)
    check_meeting(ctx)
    if phase.nuked:
        raise Refusal("Only one location can be Nuked in a phase.")
    if phase.step != "mutants":
        raise Refusal("A location is Nuked while the Mutants move, which is before the Ravager's action.")
    if tokens.mutants(ctx) and not _over_locations(ctx):
        raise Refusal("No Mutant stands on a location that can be Nuked.")
    return phase


def _over_locations(ctx: Ctx) -> dict[str, str]:
    """The map has only the places that someone marked, so a Mutant on a blank hex may be on a location too."""
    spared = (*land.CITIES, land.OASIS, land.BLACK_PYRAMID, land.TOWER, land.REMNANT)
    return {name: cell for name, cell in tokens.mutants(ctx).items() if land.place_at(ctx, cell) not in spared}


def nuke(ctx: Ctx) -> Reply:
    encounter = cards.choose(ctx, "Which Encounter do you give up for the Nuke?", encounters(ctx))
    if not encounter:
        return Reply(cards.NOTHING_PLAYED, private=True)
    check_nuke(ctx).nuked = True
    spent = _spend(ctx, encounter)
    ctx.then(raze)
    return Reply(
        ctx.recap(f"A Mutant Nukes its location, and the Ravager gives up “{spent}”."),
        "Swap the Location Token under it for a hex token. City-States, Missions and Oases cannot be Nuked.",
    )


@step("ravager.raze")
def raze(ctx: Ctx) -> None:
    name = None
    if standing := _over_locations(ctx):
        name = tokens.choose_mutant(ctx, "Which Mutant Nukes its location?", standing)
        ctx.tell(f"{name} lays waste to {land.describe(ctx, standing[name])}.")
        land.mark(ctx, standing[name], "")
    tokens.lose_mutant(ctx, name)


def encounter_named(ctx: Ctx, typed: str) -> str:
    if card := cards.find(typed, ctx.state.ravager.encounters):
        return card
    if not cards.find(typed, cards.held(ctx)):
        raise Refusal(f"Neither the Encounter pile nor the hand has “{typed}”. /ravager hand shows both.")
    return cards.in_hand(ctx, typed, "encounter")


def _spend(ctx: Ctx, card: str) -> str:
    pile = ctx.state.ravager.encounters
    if card in pile:
        pile.remove(card)
        ctx.changed(f"Encounter pile {len(pile) + 1} → {len(pile)}")
    else:
        cards.leave_hand(ctx, [card], DISCARD)
    return cards.title(card)
