"""Each game's lobby, turn, fight and panel on a phone's screen, as a simulator draws them. See docs/architecture.md.

A scripted group plays each game, and a scene is reached by the game's state, never by its wording.
"""

import argparse
import asyncio
import io
import itertools
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw

from rollkeep.testing import Playtest
from rollkeep_plugins import hoplomachus, nexus, shurax, thunderstone, uprising
from tests.games.hoplomachus import costs as hoplomachus_costs
from tests.games.hoplomachus import made_up as hoplomachus_cards
from tests.games.nexus import players as nexus_players
from tests.games.shurax import costs as shurax_costs
from tests.games.shurax import made_up as shurax_cards
from tests.games.thunderstone import costs as thunderstone_costs
from tests.games.uprising import costs as uprising_costs
from tests.games.uprising import made_up as uprising_cards
from tests.screenshots.phones import HEIGHT, chromium, on_phones

MEMBERS = ("ann", "bo", "cy", "lea")
CAVEAT = "Drawn by a simulator (simcord), not by Discord. Made-up cards."
LEAD_IN = 10
"""The taps before a scene that go through Discord. That fills a screen, and the others are far quicker without."""
SAND_CAT = {"kind": "encounter", "name": "Sand Cat", "health": 40, "energy": 4, "actions": "1-6 Claw: 1 health"}


class Script(NamedTuple):
    plugin: object
    gather: Callable
    """Given the table and a folder for card files, the group in its lobby."""
    has_had_a_turn: Callable
    is_fighting: Callable
    """Both are given a Context."""


def _shurax(table, folder):
    cards = shurax_cards.library(folder, [*shurax_cards.ROWS, SAND_CAT])
    assert table.do(f"/cards import game:shurax file:{cards}").data["skipped"] == 0
    group = shurax_costs.Travellers(table, "shurax")
    group.typed = {"food": 200, "win": 999}
    return group.start()


def _hoplomachus(table, folder):
    hoplomachus_cards.import_into(table, folder)
    return hoplomachus_costs.Traveller(table, arena=True).start()


def _uprising(table, _):
    uprising_cards.import_into(table)
    return uprising_costs.Rebels(table, actions_a_turn=2).start()


def _thunderstone(table, _):
    thunderstone_costs.import_made_up_cards(table)
    return thunderstone_costs.Players(table, "thunderstone").start()


SCRIPTS = {
    "shurax": Script(shurax, _shurax, lambda ctx: ctx.state.turn > 1, lambda ctx: ctx.in_fight and ctx.fight.round > 1),
    "hoplomachus": Script(
        hoplomachus,
        _hoplomachus,
        lambda ctx: ctx.state.week > 1,
        lambda ctx: ctx.in_fight and len(ctx.map("arena").tokens) > 1,
    ),
    "nexus": Script(
        nexus,
        lambda table, _: nexus_players.Players(table, cards=True, passing=True),
        lambda ctx: ctx.state.round > 1,
        lambda ctx: ctx.state.stack and ctx.state.pieces,
    ),
    "uprising": Script(
        uprising,
        _uprising,
        lambda ctx: sum(bool(tile.card) for tile in ctx.state.hexes.values()) > 6,
        lambda ctx: ctx.state.battle,
    ),
    "thunderstone": Script(
        thunderstone,
        _thunderstone,
        lambda ctx: ctx.state.turns_taken,
        lambda ctx: ctx.state.turn.place == "dungeon",
    ),
}


def gathered(script, table):
    with tempfile.TemporaryDirectory() as folder:
        return script.gather(table, Path(folder))


def rehearse(script):
    """Play without Discord, and give the moment of each scene. A moment is one look at the game between taps."""
    moments, found = itertools.count(), {}

    def look(group):
        now, ctx = next(moments), group.ctx
        own = [question for question in ctx._tx.questions if ctx.seat in question.owners or not question.owners]
        if script.has_had_a_turn(ctx):
            found.setdefault("turn", now)
            if any(question.waits for question in own) and not any(question.follows_up for question in own):
                found.setdefault("panel", now)
        if script.is_fighting(ctx) and any(question.waits for question in own):
            found.setdefault("fight", now)
            found.setdefault("fight-panel", now)
        if group.panel()["round"] and any(question.picture and len(question.options) > 2 for question in own):
            found.setdefault("where", now)
        return {"panel", "fight"} <= found.keys()

    with Playtest(script.plugin, seed=0) as table:
        gathered(script, table).play(until=look, most_waves=200)
    assert {"panel", "fight"} <= found.keys(), f"the game ended with only these scenes: {found}"
    return found


def perform(script, table, phones, scenes, prefix):
    """The same game again, with its scenes photographed."""
    moments, group = itertools.count(), gathered(script, table)
    save(phones.channel_png(), f"{prefix}-lobby.png")

    def look(_):
        now = next(moments)
        for scene in (scene for scene, moment in scenes.items() if moment == now):
            png = phones.panel_png() if "panel" in scene else phones.channel_png()
            save(png, f"{prefix}-{scene}.png")
            if "panel" in scene:
                save(png, f"{prefix}-{scene}-whole.png", whole=True)
        phones.is_live = any(0 < moment - now <= LEAD_IN for scene, moment in scenes.items() if "panel" not in scene)
        return now >= max(scenes.values())

    group.play(until=look)


def save(png, path, *, whole=False):
    """The caveat stands under the screen, so that it goes wherever the picture does."""
    screen = Image.open(io.BytesIO(png)).convert("RGB")
    height = screen.height if whole else HEIGHT
    sheet = Image.new("RGB", (screen.width, height + 20), screen.getpixel((0, screen.height - 1)))
    sheet.paste(screen)
    pen = ImageDraw.Draw(sheet)
    pen.rectangle((0, height, *sheet.size), "black")
    pen.text((sheet.width / 2, height + 10), CAVEAT, "white", anchor="mm", font_size=12)
    sheet.save(path)
    print(path)


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=SCRIPTS, help="Just this one.")
    parser.add_argument("--into", type=Path, default=Path("screenshots"), help="The folder.")
    arguments = parser.parse_args()
    arguments.into.mkdir(parents=True, exist_ok=True)
    async with chromium() as browser:
        for game in [arguments.game] if arguments.game else SCRIPTS:
            script = SCRIPTS[game]
            scenes = await asyncio.to_thread(rehearse, script)
            with Playtest(script.plugin, seed=0) as table:
                async with on_phones(table, MEMBERS, browser) as phones:
                    await asyncio.to_thread(perform, script, table, phones, scenes, arguments.into / game)


if __name__ == "__main__":
    asyncio.run(main())
