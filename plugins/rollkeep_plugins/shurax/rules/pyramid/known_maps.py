"""The Chamber Maps that a server knows: whole ones in its card library, and parts that its groups have come across."""

from rollkeep.api import Field, Refusal, did_you_mean, fold
from rollkeep_plugins.shurax.card_kinds import CHAMBER_MAP
from rollkeep_plugins.shurax.rules.basics.wording import short_name
from rollkeep_plugins.shurax.rules.pyramid.maps import (
    KEY,
    blank_map,
    is_a_name,
    read_map,
    read_reward,
    shown,
    write_codes,
    write_map,
)
from rollkeep_plugins.shurax.rules.pyramid.play import ask_keeper, fill_in_from_box
from rollkeep_plugins.shurax.settings import CHAMBERS
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.state.pyramid import Route

ANOTHER = "another"


def map_names(ctx: Ctx) -> list[str]:
    in_library = ctx.cards.names(CHAMBER_MAP)
    return [*in_library, *(name for name in ctx.kept_names() if name not in map(fold, in_library))]


def stored_names(ctx: Ctx) -> list[str]:
    return [name for name in map_names(ctx) if ctx.kept(name) or "layout" in ctx.cards.get(CHAMBER_MAP, name).fields]


def choose_map(ctx: Ctx, prompt: str, but: str = "") -> str:
    """In a step, the name of the Chamber Map that the group has drawn."""
    options = {f"map {name}": name for name in map_names(ctx) if fold(name) != fold(but)} | {ANOTHER: "Another map"}
    picked = ask_keeper(ctx, "map", prompt, options)
    if picked != ANOTHER:
        return options[picked]
    box = Field("name", "Its name, or its villain's", example="Amon Zu's Map")
    return short_name(fill_in_from_box(ctx, "new map", "Which map is it?", "Name the map", [box])["name"])


def find_map(ctx: Ctx, text: str, length: int) -> Route:
    """The map that the server has under this name, or else the one that these codes spell."""
    if "layout" in ctx.cards.get(CHAMBER_MAP, text).fields:
        return load_map(ctx, text)
    if kept := ctx.kept(text):
        return read_map(kept, length)
    if is_a_name(text):
        advice = did_you_mean(text, stored_names(ctx)) or f" To give a map's codes, use {KEY}"
        raise Refusal(f"This server keeps no map called “{shown(text)}”.{advice}")
    return read_map(text, length)


def load_map(ctx: Ctx, name: str) -> Route:
    """All that is known of a map. The library comes first."""
    card = ctx.cards.get(CHAMBER_MAP, name)
    printed, met = _read(ctx, name, str(card.fields.get("layout", ""))), _read(ctx, name, ctx.kept(name) or "")
    pairs = zip(printed.chambers, met.chambers, strict=True)
    chambers = [first if first.is_known or not second.kind else second for first, second in pairs]
    reward = " ".join(str(card.fields.get("vault_reward", "")).split()) or printed.vault_reward or met.vault_reward
    return Route(chambers, reward, card=card.name)


def remember_map(ctx: Ctx, route: Route) -> None:
    """A library value is hard to change, so only a whole map goes there."""
    if not route.card:
        return
    is_whole = all(chamber.is_known for chamber in route.chambers)
    layout = write_codes(route) if is_whole else None
    card = ctx.cards.remember(
        CHAMBER_MAP, route.card, layout=layout, vault_reward=read_reward(route.vault_reward) or None
    )
    if card.fields.get("layout") != write_codes(route):
        ctx.keep(route.card, write_map(route))


def _read(ctx: Ctx, name: str, codes: str) -> Route:
    length = ctx.setting(CHAMBERS)
    try:
        return read_map(codes, length) if codes else blank_map(length)
    except Refusal as fault:
        ctx.note(f"What is stored of {name} cannot be used. {fault} /cards set or /pyramid keep corrects it.")
        return blank_map(length)
