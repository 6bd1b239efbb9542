"""Bringing the campaigns of earlier releases up to date. No other module knows of them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from rollkeep.api import Hero, Question, SavedCampaign, listed, step, upgrade
from rollkeep_plugins.shurax.rules.combat import plans
from rollkeep_plugins.shurax.rules.menus import more
from rollkeep_plugins.shurax.rules.menus.hero import hero_menu
from rollkeep_plugins.shurax.rules.menus.party import party_menu
from rollkeep_plugins.shurax.state import Ctx

Json = dict[str, Any]

_FIRST_NAMES = {
    "wield": "loot.wielder",
    "choose_loot": "loot.choose",
    "give_stat": "hero.stat",
    "spice_mutation": "bazaar.spice_mutation",
    "look_ahead": "bazaar.spyglass",
    "drink_potion": "bazaar.potion",
    "choose_patient": "bazaar.patient",
    "treat_patient": "bazaar.treat",
    "revive_captive": "boss.revive_captive",
    "end_fight": "boss.end",
    "give_ally_vitals": "ally.adjust",
    "roll_tests": "hero.test",
    "roll_skills": "hero.skills",
    "serve_meal": "hero.eat",
    "name_trait_bonus": "trait.slot",
    "gain_trait_bonus": "trait.bonus",
    "crystal": "pyramid.harvest",
    "pyramid_answer": "pyramid.move",
    "go_on": "pyramid.walk_on",
    "pyramid_vault_reward": "pyramid.vault_reward",
    "add_sand_dice": "pyramid.sand_dice",
    "ravager_epic": "ravager.epic",
    "ravager_answer": "ravager.move",
    "name_city_stats": "exalted.stats",
    "try_for_ability": "exalted.test",
    "roll_for_idryil": "boss.idryil",
}
"""Release 0.1.0's names for steps, which 0.2.0 left in its campaigns."""
_FIRST_NAMES |= {
    name: f"pyramid.{name}"
    for name in (
        *("muster", "embalming", "take_passage", "fight", "fall_asleep", "stir"),
        *("gallery", "keystone", "spring_trap", "well_of_sorrow", "fight_grim", "fight_pilenkiknay"),
        *("feed_chimera", "mirrors", "seek", "match_dice", "wander", "doppelganger"),
        *("find_way", "meet_spirit", "drain_spirit", "spring", "camp_at_spring", "harrowing_trial"),
        *("hall", "cross_hall", "finish_chamber", "end_lone_chamber", "reward_gallery", "temple"),
        *("search_temple", "vault", "rush", "open_chest", "storm_vault", "enter_vault"),
    )
}
_HERO_ARGUMENTS = {"name": "hero", "names": "heroes"}
_SECOND_HALVES = {"heat_heroes": ("heat", {"who": "some"}), "encounter": ("circumstance", {"kind": "encounter"})}
_HARMS = {"health": "Health damage", "energy": "Energy damage", "drain": "Drain", "nonlethal": "Nonlethal damage"}
_KEPT_OPEN = {"End the game": "endings", "Mark a place": "mark"}
_ANSWERS = {
    ("ravager.effects", "effect"): {"fight": "bring_fight", "figure": "change_mat False", "cost": "change_mat True"},
    ("pyramid.arena", "bout"): {"boss": "bout True"},
}
"""The answers that a waiting step may hold, and the keys of the actions that they now are."""


def list_waiting_steps(state: Json) -> Json:
    """Release 0.1.0 kept what was waiting in `paused`, and in the Pyramid's `agenda`."""
    rolls = [pause["then"] for pause in state.pop("paused", []) if pause["then"]["step"] != "pyramid_go_on"]
    for roll in rolls:
        roll["arguments"] = {_HERO_ARGUMENTS.get(key, key): value for key, value in roll["arguments"].items()}
    pyramid = state.get("pyramid", {})
    agenda = [{"step": old.pop("name"), **old} for old in pyramid.pop("agenda", []) if old["name"] != "travel"]
    first: Json = agenda[0] if agenda else {"step": "", "arguments": {}}
    if expedition := pyramid.get("expedition"):
        route = (expedition["dream"] or expedition)["route"]
        route["camped"] = first["arguments"].pop("camped", False)
        route["stage"] = "arriving" if first["step"] == "arrive" else ""
    if first["step"] == "search_temple":
        first["arguments"] = {key: first["answers"].pop(key, {}) for key in ("picked", "won")}
    chamber = [old for old in agenda if old["step"] not in ("crossroads", "arrive")]
    return state | {"parked": {"rolls": rolls, "chamber": chamber}}


@upgrade
def put_on_actions(saved: SavedCampaign) -> None:
    """Release 0.3.0 has menus of actions, and leaves it to the core to hold who keeps the board."""
    state = saved.state
    stage, ravager = state.get("overland", {}).pop("stage", ""), state.get("ravager", {})
    saved.keeps_board = bool(stage)
    state["stage"] = stage or ("playing" if ravager.get("seat") and not ravager.get("outcome") else "")
    if any(question["then"] == "menu.party" for question in saved.questions):
        state["upgraded_on_turn"] = state.get("turn", 1)
    for battle in state.get("combat", {}).get("owed", [])[:1]:
        battle.setdefault("round", {})["asks_apart"] = True
    _close_changed_sub_menus(saved)
    _start_first_release_steps(saved)
    saved.rename_steps(_FIRST_NAMES)
    for procedure in saved.procedures:
        procedure["frames"] = [new for frame in procedure["frames"] for new in _frames(frame)]


def with_posted_menus(ctx: Ctx, questions: Iterable[Question]) -> Iterator[Question]:
    """Release 0.2.0 had the hero's and the party's menus in /play itself. Those buttons last until the turn ends."""
    is_due = ctx.state.upgraded_on_turn == ctx.state.turn and ctx.state.stage == "playing"
    for question in questions:
        if not (is_due and question.step is more.more):
            yield question
        elif more.speaks_for_the_party(ctx, question.arguments["seat"]):
            yield replace(question, step=hero_menu, prompt=more.HERO_PROMPT)
            yield replace(question, step=party_menu, prompt=more.PARTY_PROMPT)
    yield from plans.questions(ctx) if is_due else ()


@step("effect.suffer")
def suffer(ctx: Ctx, heroes: list[Hero], harm: dict[str, int]) -> None:
    """Damage from release 0.2.0's own menu of effects, which waits for its heroes' players."""
    dealt = {key: f"{harm[key]} {name}" for key, name in _HARMS.items() if harm[key]}
    words = " ".join(f"Suffer {dealt[key]}." for key in ("energy", "nonlethal", "drain", "health") if key in dealt)
    for hero in ctx.consenting(heroes, f"suffer {listed(dealt.values())}"):
        ctx.play_effect(words, hero=hero)


@step("effect.ranks")
def gain_ranks(ctx: Ctx, heroes: list[Hero], stat: str, by: int) -> None:
    """The same for a change of rank."""
    for hero in ctx.consenting(heroes, f"lose {-by} {stat.title()} for good") if by < 0 else heroes:
        ctx.play_effect(f"{by:+} {stat} rank", hero=hero)


def _close_changed_sub_menus(saved: SavedCampaign) -> None:
    """Two of the party's menu ask just what they did, and so stay open."""
    kept = {
        each["id"]: each
        for each in saved.procedures
        if each["frames"][0]["step"] == "menu.party" and each["answered"]["answer"] in _KEPT_OPEN
    }
    asked = [question for question in saved.questions if question.get("procedure") in kept]
    saved.close_sub_menus()
    for each in kept.values():
        each["answered"]["answer"] = _KEPT_OPEN[each["answered"]["answer"]]
    saved.procedures += kept.values()
    saved.questions += asked


def _start_first_release_steps(saved: SavedCampaign) -> None:
    state, seat = saved.state, next((owner for question in saved.questions for owner in question["owners"]), 0)
    parked, ravager = state.pop("parked", {}), state.get("ravager", {})
    for roll in parked.get("rolls", []):
        saved.start(seat, roll)
    if parked.get("chamber"):
        saved.start(seat, *parked["chamber"])
    if owed := ravager.pop("owed", []):
        saved.start(ravager["seat"], *map(_owed_step, owed))
    for question in saved.questions:
        if question["then"] == "roll_for_idryil":  # Only the open button recorded that this roll was owed.
            bosses = state.setdefault("bosses", {})
            bosses["idryil_rolls"] = bosses.get("idryil_rolls", 0) + 1
    # Where 0.2.0 had begun to ask one of the Ravager's again, its own question now does.
    saved.procedures[:] = [each for each in saved.procedures if each["frames"][0]["step"] != "ravager.legacy"]


def _owed_step(owed: Json) -> Json:
    name, answers = _SECOND_HALVES.get(owed["question"], (owed["question"], {}))
    arguments = {"ability": owed["ability"]} if name == "difficulty" else {}
    return {"step": f"ravager.{name}", "arguments": arguments, "answers": dict(answers)}


def _frames(frame: Json) -> Iterator[Json]:
    name, answers = frame["step"], frame.get("answers", {})
    for slot, answer in answers.items():
        if (name, slot) in _ANSWERS:
            answers[slot] = _ANSWERS[name, slot].get(answer)
    if name == "combat.make_plan" and answers.get("plan"):
        answers["plan"] = f"set_limits {frame['arguments']['hero']} {answers['plan']}"
    if name == "pyramid.after_fight":
        frame["arguments"] = {}
    if name == "ravager.circumstance":  # Its player was left to roll the die.
        frame["arguments"] = {"where": "that your roll of a d6 picks"}
    if name == "pyramid.walk_on":
        yield {"step": "pyramid.chamber_over"}
    yield frame
