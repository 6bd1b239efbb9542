"""The rewards that are printed in the box: a Chamber Map's for its vaults, and the Galleries'."""

import re

from rollkeep.api import ANYONE, Field, Reply, continuation, listed
from rollkeep_plugins.shurax.counters import CRYSTALS, FOOD, GOLD, PLATINUM
from rollkeep_plugins.shurax.pyramid.maps import read_reward
from rollkeep_plugins.shurax.pyramid.scene import Scene, step
from rollkeep_plugins.shurax.state import Ctx

VAULT = "vault"
_COUNTERS = {"gold": GOLD, "platinum": PLATINUM, "food": FOOD, "crystal": CRYSTALS}
_AMOUNT = re.compile(rf"([0-9]{{1,4}}) (?:ravager )?({'|'.join(_COUNTERS)})s?")


def pay(ctx: Ctx, reward: str, times: int = 1) -> str:
    """Put what the party counts on its sheet, and word the whole."""
    by_hand = []
    for part in filter(None, map(str.strip, re.split(r",| and ", reward))):
        if amount := _AMOUNT.fullmatch(part.lower()):
            ctx.party.adjust(_COUNTERS[amount[2]], int(amount[1]) * times)
        else:
            by_hand.append(part)
    wording = f"{reward}{f', {times} times over' if times > 1 else ''}."
    return f"{wording} Take {listed(by_hand)} by hand." if by_hand else wording


def gallery_reward(ctx: Ctx, gallery: int) -> str:
    """Empty if neither the book nor the group has given it."""
    printed = ctx.table("gallery").rows[gallery - 1].data.get("reward", "")
    return ctx.state.pyramid.rewards.get(str(gallery)) or str(printed)


def reward_line(ctx: Ctx, gallery: int) -> str:
    return f"Reward: {gallery_reward(ctx, gallery) or 'see the printed Galleries table'}."


@step
def reward_gallery(scene: Scene, gallery: int, times: int = 1) -> None:
    if reward := gallery_reward(scene.ctx, gallery):
        scene.say(f"Reward: {pay(scene.ctx, reward, times)}")
    else:
        often = f", {times} times over" if times > 1 else ""
        scene.say(
            f"Take Gallery {gallery}'s reward from the printed Galleries table{often}. /pyramid reward stores it."
        )


def reward_vault(scene: Scene) -> None:
    """An unknown reward is asked for on the side, so that play goes on."""
    ctx, pyramid = scene.ctx, scene.pyramid
    if reward := pyramid.route.vault_reward if pyramid.route else pyramid.rewards.get(VAULT):
        scene.say(f"Vault reward: {pay(ctx, reward)}")
        return
    scene.say("The party also earns the vault reward on its Chamber Map.")
    if pyramid.route is None:
        scene.say("Add it with /party adjust. Once /pyramid reward has stored it, I pay it for you.")
    elif not pyramid.dream:
        pyramid.vaults_unpaid += 1
        scene.asides.append(lambda: _ask_vault_reward(ctx))


def _ask_vault_reward(ctx: Ctx) -> None:
    if not ctx.waiting(pyramid_vault_reward):
        field = Field("reward", "Such as: 5 Gold. Empty: we take it by hand", required=False)
        prompt = "When you have a moment: what is the map's vault reward? I will pay it for every vault."
        ctx.ask_form(pyramid_vault_reward, prompt, "Enter the reward", [field], by=ANYONE)


def store_vault_reward(ctx: Ctx, reward: str) -> Reply:
    pyramid = ctx.state.pyramid
    if pyramid.expedition:
        pyramid.expedition.route.vault_reward = reward
    if pyramid.route is None:
        pyramid.rewards[VAULT] = reward
    paid = f"Paid now: {pay(ctx, reward, pyramid.vaults_unpaid)}" if pyramid.vaults_unpaid else ""
    drop_reward_question(ctx)
    return Reply(f"This map's vault reward is {reward}.", paid, data={"gained": []})


def drop_reward_question(ctx: Ctx) -> None:
    ctx.state.pyramid.vaults_unpaid = 0
    ctx.withdraw(pyramid_vault_reward)


@continuation
def pyramid_vault_reward(ctx: Ctx, values: dict[str, str]) -> Reply:
    if reward := read_reward(values.get("reward") or ""):
        return store_vault_reward(ctx, reward)
    drop_reward_question(ctx)
    return Reply("Take the vault reward from the Chamber Map, with /party adjust.", data={"gained": []})
