"""A small expansion to upload, and servers to upload it to."""

import itertools

from rollkeep.engine.loading.added import zipped

MINE = """\
name: {name}
title: {title}
players: 1-3
counters:
  party: {{Lamps: 3}}
  each: {{Ore: 0}}
commands:
  {command}:
    help: Look about.
    effect: Roll on seams.
turns:
  - phase: Shift
    actions:
      {action}: The party loses 1 Lamp. Gain {ore} Ore.
      Wait: Nothing.
end:
  when: Lamps = 0
  winner: most Ore
"""
_numbers = itertools.count()


def mine(name="mine", title=None, command="look", action="Dig", ore=1, seam="Tin"):
    text = MINE.format(name=name, title=title or f"The Old {name.title()}", command=command, action=action, ore=ore)
    return {"expansion.yaml": text.encode(), "tables/seams.csv": f"d2,Result\n1,{seam}\n2,{seam} dust\n".encode()}


def newer_mine():
    return mine(command="peer", action="Blast", ore=5, seam="Gold")


def upload(folder, files):
    """The line that adds these files."""
    (path := folder / f"upload{next(_numbers)}.zip").write_bytes(zipped(files))
    return f"/expansions add file:{path}"


def begin(table, name="mine", restart=False):
    table.do(f"/start game:{name} restart:{restart}")
    return table.do("click Begin")


def ore(table):
    return table.context("mine").party.heroes[0]["ore"]


def versions(table):
    return table._store.reader.execute("SELECT count(*) FROM added_expansions").fetchone()[0]
