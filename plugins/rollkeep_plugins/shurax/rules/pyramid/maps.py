"""Chamber Maps as a line of text, such as "T Hn He>6 Cx G4! V; 5 Gold"."""

import re

from rollkeep.api import Refusal, counted
from rollkeep_plugins.shurax.state.pyramid import GALLERIES, Chamber, Kind, Route, Skill

MAX_TEXT, MAX_REWARD = 4_000, 100
KINDS: dict[str, Kind] = {
    "T": "temple",
    "H": "hall",
    "C": "crystal",
    "E": "embalming",
    "V": "vault",
    "G": "gallery",
}
SKILLS: dict[str, Skill] = {"n": "navigate", "e": "explore", "s": "survival"}
KEY = (
    "T Temple, Hn He Hs Hall (Navigate, Explore, Survival), C Crystal, E Embalming, V Vault, G1 to G16 Gallery, "
    "? not known. Add x for a Secret Exit, ! for a Villain icon, >9 for a Hidden Passage to 9."
)
REWARD_KEY = "The vault reward follows a semicolon, as in: … V G16; 5 Gold, 1 Platinum"
_CODE = re.compile(r"(?:[tcev?]|h([nes])?|g([0-9]{1,2})?)((?:[x!]|>[0-9]{1,2}|>\?){0,3})")


def blank_map(length: int) -> Route:
    return Route([Chamber() for _ in range(length)])


def is_a_name(text: str) -> bool:
    """Whether it has words, and no code among them."""
    words = _split(text)[0]
    return bool(words) and not any(_CODE.fullmatch(word.lower()) for word in words)


def read_map(text: str, length: int) -> Route:
    """Codes separated by spaces, commas or lines, then the vault reward after a semicolon. A # begins a comment."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"A Chamber Map takes at most {MAX_TEXT:,} characters.")
    codes, reward = _split(text)
    chambers = [_read_code(code, number, length) for number, code in enumerate(codes, 1)]
    if len(chambers) != length:
        raise Refusal(
            f"That map has {counted(len(chambers), 'Chamber')}, and a Chamber Map has {length}. "
            "Put ? for one that you will name on arrival. If your maps differ in length, /campaign set changes that."
        )
    return Route(chambers, read_reward(reward))


def read_reward(text: str) -> str:
    reward = " ".join(text.split())
    if len(reward) > MAX_REWARD or not reward.isprintable():
        raise Refusal(f"Write the reward as plain text of at most {MAX_REWARD} characters, such as 5 Gold, 1 Platinum.")
    return reward


def write_map(route: Route) -> str:
    return f"{write_codes(route)}; {route.vault_reward}" if route.vault_reward else write_codes(route)


def write_codes(route: Route) -> str:
    return " ".join(map(code_of, route.chambers))


def _split(text: str) -> tuple[list[str], str]:
    layout, _, reward = re.sub("#.*", "", text).partition(";")
    return layout.replace(",", " ").split(), reward


def shown(text: str) -> str:
    return "".join(filter(str.isprintable, text[:40]))


def _read_code(code: str, number: int, length: int) -> Chamber:
    found = _CODE.fullmatch(code.lower())
    if not found:
        raise Refusal(f"Chamber {number} reads “{shown(code)}”, which is not a Chamber's code. Use {KEY}")
    skill, gallery, marks = found.groups("")
    kind = KINDS.get(code[0].upper())
    if gallery and not 1 <= int(gallery) <= GALLERIES:
        raise Refusal(f"Chamber {number} reads “{code}”, but the Galleries run from G1 to G{GALLERIES}.")
    chamber = Chamber(kind, SKILLS.get(skill), int(gallery) if gallery else None, "x" in marks, "!" in marks)
    if arrow := re.search(">([0-9]+)", marks):
        chamber.passage = int(arrow[1])
        if chamber.skill != "explore":
            raise Refusal(f"Chamber {number} reads “{code}”, but only an Explore Hall (He) has a Hidden Passage.")
        if not number < chamber.passage <= length:
            raise Refusal(f"Chamber {number}'s Hidden Passage must lead to a later Chamber, {length} at most.")
    elif chamber.skill and not (chamber.skill == "explore" and ">?" in marks):
        chamber.passage = 0
    return chamber


def code_of(chamber: Chamber) -> str:
    letter = chamber.kind[0].upper() if chamber.kind else "?"
    detail = chamber.skill[0] if chamber.skill else chamber.gallery or ""
    passage = f">{chamber.passage}" if chamber.passage else ">?" * (chamber.skill == "explore" and not chamber.is_known)
    return f"{letter}{detail}{passage}{'x' * chamber.exit}{'!' * chamber.villain}"
