"""/expansions export: what a group has built in a channel, as a zip that another server can add."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

import yaml

from rollkeep.builtin.cards.sheet_writer import write_csv
from rollkeep.builtin.expansions import pieces
from rollkeep.builtin.tables.lookup import finder, own_tables
from rollkeep.builtin.tables.saving import some
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.loading.added import zipped
from rollkeep.model.cards import PLAIN, Card, CardKind
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold
from rollkeep.model.replies import Reply
from rollkeep.model.text import counted, listed
from rollkeep.model.values import File
from rollkeep_tables.errors import Refusal
from rollkeep_tables.tables import Table, dump_yaml
from rollkeep_tables.tables.limits import MAX_LINKED_ROWS
from rollkeep_tables.tables.links import linked_names, renamed
from rollkeep_tables.tables.text import slug

CARDS, LONGEST_NAME, MOST_TABLE_FILES = "cards.csv", 32, 100


@command("expansions export", access="admin", costly=True)
def export(
    ctx: CoreContext,
    name: Annotated[str | None, Option("What to call it. Left out, as this channel is.", length=80)] = None,
) -> Reply:
    """Get this channel's tables, decks, cards, dice, counters and maps as an expansion."""
    notes: list[str] = []
    tables, decks = _tables(ctx, notes), pieces.decks(ctx, notes)
    cards = _cards(ctx, decks, notes)
    parts: dict[str, Any] = {
        "counters": pieces.counters(ctx, notes),
        "cards": CARDS if cards else "",
        "decks": decks,
        "dice": pieces.dice(ctx),
        "maps": pieces.maps(ctx, notes),
    }
    if not (tables or any(parts.values())):
        nothing = "This channel has no tables, decks, cards, dice, counters or maps of its own that I can export."
        raise Refusal("\n".join([nothing, *notes]))
    if rules := _rules_left_out(ctx):
        notes.append(f"It leaves out the {listed(rules)} of {ctx.title(ctx.started.game)}.")
    name, title = _name(ctx, name, may_replace=not rules)
    manifest = {"name": name, "title": title} | {key: part for key, part in parts.items() if part}
    files = ctx.offload(_files, manifest, tables, cards)
    archive = File(f"{name}.zip", zipped(files))
    counts = {"table": len(tables), "card": len(cards), "deck": len(parts["decks"]), "map": len(parts["maps"])}
    held = [counted(count, what) for what, count in counts.items() if count]
    held += [counted(len(parts["dice"]), "die", "dice")] * bool(parts["dice"])
    held += [counted(sum(map(len, parts["counters"].values())), "counter")] * bool(parts["counters"])
    return Reply(
        f"{title} has {listed(held)}.",
        *notes,
        "Nothing secret is in it: every deck is whole again, and whatever is hidden or under fog is left out.",
        _verdict(ctx, archive),
        files=[archive],
        data={"name": name, "files": sorted(files)},
        private=True,
    )


@command("_export", access="gm", costly=True)
def share(ctx: CoreContext) -> Reply:
    """The same for a GM, who is not shown /expansions."""
    ctx.require_player()
    return export(ctx)


def _rules_left_out(ctx: CoreContext) -> list[str]:
    """What the channel's game has that cannot be built by taps."""
    if (game := pieces.data_game(ctx)) is None:
        return ["rules"] if ctx.game else []
    held = {
        "help": game.help,
        "commands": game.commands,
        "set-up": game.setup,
        "fights": game.fight,
        "lists of items and conditions": game.items or game.conditions,
        "map rules": any(rule.start or rule.enter or rule.explore for rule in game.maps.values()),
    }
    return [what for what, has in held.items() if has]


def _verdict(ctx: CoreContext, archive: File) -> str:
    """A channel may hold more than an expansion can. The file is given all the same, to be cut down."""
    try:
        ctx.examine(archive)
    except Refusal as faults:
        return "Before /expansions add takes it, this must be mended:\n" + str(faults).partition("\n")[2]
    return "An admin of any server can add it with /expansions add."


def _name(ctx: CoreContext, typed: str | None, *, may_replace: bool) -> tuple[str, str]:
    """With its title. It becomes a slash command, so it cannot be one that every server has."""
    installed = ctx.installed
    taken = {PLAIN, *installed.roots, *installed.expansions, *(fold(e.title) for e in installed.expansions.values())}
    if ctx.game and ctx.game.version and not typed:
        if may_replace:
            return ctx.game.name, ctx.game.title
        taken |= {ctx.game.name, fold(ctx.game.title)}  # Or adding it would replace the whole with a part.
    for title in [typed] if typed else [ctx.campaign.meta.name, ctx.channel_name, "Our game"]:
        name = slug(title)[:LONGEST_NAME].rstrip("-")
        if re.fullmatch("[a-z][a-z0-9_-]*", name) and not {name, fold(title)} & taken:
            return name, re.sub("[-_]", " ", title).title() if title.islower() else title
    raise Refusal(
        f"“{typed}” cannot name an expansion. Begin with a letter from a to z, and avoid my own commands and games."
    )


def _tables(ctx: CoreContext, notes: list[str]) -> list[Table]:
    """Those that the channel rolls, less any that lead to a table which the zip will not have."""
    game, tables, rows = ctx.game if ctx.is_plain else None, {}, 0
    if game:
        own = (renamed(table, lambda name: name.removeprefix(f"{game.name}/")) for table in game.tables.values())
        tables = {table.name: table for table in own}
    for table in filter(None, map(finder(ctx), own_tables(ctx))):
        tables[table.name] = renamed(table, lambda name: name.removeprefix(f"{game.name}/")) if game else table
        if (rows := rows + len(table.rows)) > MAX_LINKED_ROWS:
            raise Refusal(f"The tables here have over {MAX_LINKED_ROWS:,} rows, which is too many. Use /table export.")
    links, left_out = {name: set(linked_names(table)) for name, table in tables.items()}, []
    while loose := [name for name, targets in links.items() if not targets <= links.keys()]:
        left_out += loose
        links = {name: targets for name, targets in links.items() if name not in loose}
    if left_out:
        notes.append(f"I left out {some(left_out)}, for linking to a table that is secret, missing or another game's.")
    return [tables[name] for name in links]


def _cards(ctx: CoreContext, decks: pieces.Keys, notes: list[str]) -> list[Card]:
    """The library's rows hold nothing of a hidden card. All channels share `plain`, so only foes go without a deck."""
    in_decks = {fold(card) for deck in decks.values() for key in ("cards", "supply") for card in deck.get(key, ())}
    found: list[Card] = []
    for library in map(ctx.card_library, [ctx.game.name, PLAIN] if ctx.game and ctx.is_plain else [PLAIN]):
        found += [Card(kind, *printed) for kind in library.declared.values() for printed in kind.printed.items()]
        entered = list(library.from_rows(library.rows()))
        own = [
            c for c in entered if library.game != PLAIN or fold(c.name) in in_decks or {"health", "hp"} & {*c.fields}
        ]
        found += own
        if others := len(entered) - len(own):
            notes.append(f"I left out {counted(others, 'card')} of the server's library that no deck here has.")
    cards: dict[str, Card] = {}
    for card in found:
        earlier = cards.setdefault(fold(card.name), Card(CardKind(card.kind.name), card.name))
        if earlier.kind.name == card.kind.name:
            cards[fold(card.name)] = replace(earlier, fields={**earlier.fields, **card.entered})
    if twins := [f"the {c.kind.name} {c.name}" for c in found if cards[fold(c.name)].kind.name != c.kind.name]:
        notes.append(f"I left out {some(twins)}, since an expansion has only one card of each name.")
    return list(cards.values())


def _files(manifest: Mapping[str, Any], tables: list[Table], cards: list[Card]) -> dict[str, bytes]:
    """It runs in a worker process."""
    files = {"expansion.yaml": yaml.safe_dump(manifest, sort_keys=False, allow_unicode=True, width=1 << 30).encode()}
    if cards:
        files[CARDS] = write_csv([(card.kind, [card]) for card in cards])
    if len(tables) > MOST_TABLE_FILES:
        return files | {"tables/all.yaml": dump_yaml(tables).encode()}
    return files | {f"tables/{table.name}.yaml": dump_yaml([table]).encode() for table in tables}
