"""The rewards that are printed in the box: a Chamber Map's for its vaults, and the Galleries'."""

import re
from collections.abc import Iterator

from rollkeep.api import Field, Question, Reply, listed, step
from rollkeep_plugins.shurax.card_kinds import GALLERY
from rollkeep_plugins.shurax.rules.basics.roster import box_seats
from rollkeep_plugins.shurax.rules.combat import spoils
from rollkeep_plugins.shurax.rules.pyramid.known_maps import remember_map
from rollkeep_plugins.shurax.rules.pyramid.maps import read_reward
from rollkeep_plugins.shurax.rules.pyramid.play import fill_in_from_box
from rollkeep_plugins.shurax.rules.world.land import has_map
from rollkeep_plugins.shurax.state import Ctx

VAULT, _STORE = "vault", "Once /pyramid reward has stored it, I pay it for you."


def pay(ctx: Ctx, reward: str, times: int = 1) -> str:
    """Put what the party counts on its sheet, and word the whole."""
    parts = (part.strip() for part in re.split(r",| and ", reward))
    amounts, by_hand = spoils.read(ctx, (part for part in parts if part.lower() not in ("", "none")))
    for counter, amount in amounts.items():
        ctx.party.adjust(counter, amount * times)
    wording = f"{reward}{_often(times)}."
    return f"{wording} I do not count {listed(by_hand)}, so note that yourselves." if by_hand else wording


def _often(times: int) -> str:
    return {1: "", 2: ", doubled", 3: ", tripled"}.get(times, f", {times} times")


def gallery_reward(ctx: Ctx, gallery: int) -> str:
    """Empty if neither the book nor the group has given it."""
    printed = ctx.table("gallery").rows[gallery - 1].data.get("reward", "")
    entered = ctx.cards.get(GALLERY, _name(ctx, gallery)).fields.get("reward", "")
    return ctx.state.pyramid.rewards.get(str(gallery)) or str(entered or printed)


def _name(ctx: Ctx, gallery: int) -> str:
    return ctx.table("gallery").rows[gallery - 1].name


@step("pyramid.reward_gallery")
def reward_gallery(ctx: Ctx, gallery: int, times: int = 1) -> None:
    if has_map(ctx) and not gallery_reward(ctx, gallery):
        box = Field("reward", "Its reward, or none", example="5 Gold")
        prompt = f"What is Gallery {gallery}'s reward, in the rulebook's table? This server is asked only once."
        typed = fill_in_from_box(ctx, "reward", prompt, "Enter the reward", [box])["reward"]
        ctx.cards.remember(GALLERY, _name(ctx, gallery), reward=read_reward(typed))
    if reward := gallery_reward(ctx, gallery):
        ctx.tell(f"The Gallery's reward is {pay(ctx, reward, times)}")
    else:
        ctx.tell(f"Take Gallery {gallery}'s reward from the rulebook's table{_often(times)}. {_STORE}")


def reward_vault(ctx: Ctx) -> None:
    """An unknown reward is asked for on the side, so that play goes on."""
    pyramid = ctx.state.pyramid
    if reward := pyramid.route.vault_reward if pyramid.route else pyramid.rewards.get(VAULT):
        ctx.tell(f"The party also earns the map's vault reward: {pay(ctx, reward)}")
        return
    ctx.tell("The party also earns the vault reward on its Chamber Map.")
    if pyramid.route is None:
        ctx.tell(f"Add it with /party adjust. {_STORE}")
    elif not pyramid.dream:
        pyramid.vaults_unpaid += 1


def questions(ctx: Ctx) -> Iterator[Question]:
    if ctx.state.pyramid.vaults_unpaid:
        field = Field("reward", "The reward (leave empty to count it by hand)", required=False, example="5 Gold")
        prompt = "When you have a moment, what is the map's vault reward? I will pay it for every vault."
        by = box_seats(ctx)
        yield Question(enter_vault_reward, prompt, ["Enter the reward"], fields=[field], by=by, waits=False, fact=True)


def store_vault_reward(ctx: Ctx, reward: str) -> Reply:
    pyramid = ctx.state.pyramid
    if pyramid.expedition:
        pyramid.expedition.route.vault_reward = reward
        remember_map(ctx, pyramid.expedition.route)
    if pyramid.route is None:
        pyramid.rewards[VAULT] = reward
    unpaid, pyramid.vaults_unpaid = pyramid.vaults_unpaid, 0
    paid = f"For the vaults so far, the party gains {pay(ctx, reward, unpaid)}" if unpaid else ""
    return Reply(f"This map's vault reward is {reward}.", paid)


@step("pyramid.vault_reward")
def enter_vault_reward(ctx: Ctx, values: dict[str, str]) -> Reply:
    if reward := read_reward(values.get("reward") or ""):
        return store_vault_reward(ctx, reward)
    ctx.state.pyramid.vaults_unpaid = 0
    return Reply("Take the vault reward from the Chamber Map, with /party adjust.")
