"""A small game of our own, and ways to pack it and play it."""

import io
import zipfile
from contextlib import contextmanager

from rollkeep.data_expansions import Plugin, build
from rollkeep.testing import Playtest

MANIFEST = """\
name: mine
title: The Tin Mine
players: 1-3
counters:
  party: {Candles: 3}
  each: {Health: 6/6, Coins: 1, Ore: 0}
decks:
  shop: {cards: shop.csv, market: 2}
commands:
  dig: {help: Dig once., effect: Roll on seams.}
  rest: Heal 1 Health.
turns:
  - phase: Below
    actions:
      Dig: The party loses 1 Candle. Roll on seams.
      Blast: Pay 3 Coins. Gain 2 Ore.
  - phase: Above
    actions:
      Buy: Buy a card from shop.
      Sleep: Nothing.
end:
  when: Candles = 0
  winner: most Ore
"""
SHOP = "name,copies,cost,text\nCart,2,4 Coins,Gain 3 Ore.\nWax,1,2 Coins,The party gains 1 Candle.\n"
SEAMS = "d4,Result,Effect\n1,Falling rock,Take 2 damage.\n2,A lost purse,Gain 3 Coins.\n3,Tin,Gain 1 Ore.\n"
SEAMS += "4,A narrow crack,You may lose 1 Health to gain 2 Ore.\n"


def mine(old="", new="", **others):
    """Its files, with one change to expansion.yaml. In `others`, __ stands for a slash and _ for a dot."""
    assert old in MANIFEST
    files = {"expansion.yaml": MANIFEST.replace(old, new, 1), "shop.csv": SHOP, "tables/seams.csv": SEAMS}
    return encoded(files | {name.replace("__", "/").replace("_", "."): text for name, text in others.items()})


def encoded(files):
    return {name: text.encode() if isinstance(text, str) else text for name, text in files.items() if text is not None}


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


@contextmanager
def begun(files, *others, begin="Begin"):
    """Ann is to move. Unscripted draws take the first card by name."""
    expansion = build(encoded({"expansion.yaml": files}) if isinstance(files, str) else files)
    with Playtest(Plugin(expansion)) as table:
        table.do("as ann")
        table.do(f"/start game:{expansion.name}")
        for name in others:
            table.do(f"as {name}")
            table.do("click Join")
        table.do("as ann")
        table.do(f"click {begin}")
        yield table


def counters(table):
    """The party's under "", and each player's under their name."""
    party = table.do("/party show").data
    return {"": party["counters"], **{hero["player"]: hero["counters"] for hero in party["heroes"]}}
