"""expansion.yaml, key by key."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rollkeep.data_expansions.reading import schema
from rollkeep.data_expansions.reading.cards import Cards
from rollkeep.data_expansions.reading.entries import Entry, Keys
from rollkeep.data_expansions.reading.faults import Faults, Findings
from rollkeep.data_expansions.reading.files import MANIFEST, check_size, find_manifest, name_from
from rollkeep.data_expansions.reading.maps import read_map
from rollkeep.data_expansions.reading.tables import Tables
from rollkeep.data_expansions.reading.turns import EndReader, read_actions, read_phases
from rollkeep.data_expansions.rules.commands import LONGEST_HELP, MAX_COMMANDS, NAME
from rollkeep.data_expansions.rules.game import HEALTH, CommandRule, CounterRule, Ending, FightRule, Game
from rollkeep.model.cards import PLAIN
from rollkeep.model.maps import MAX_MAPS
from rollkeep.model.names import fold
from rollkeep.model.party import MAX_CONDITIONS, MAX_HEROES, MAX_ITEMS
from rollkeep_tables.importers.decoding import decode
from rollkeep_tables.importers.origin import Origin
from rollkeep_tables.symbols import MAX_FACES, SymbolDie
from rollkeep_tables.tables.text import quote, shorten
from rollkeep_tables.tables.yaml_nodes import Node, read_documents

MAX_COUNTERS, MAX_DECKS, MAX_DICE, MAX_HELP, LONGEST_NAME, LONGEST_TITLE = 30, 20, 20, 1_000, 32, 80
_PLAYERS = re.compile(r"([0-9]{1,3})(?: ?(?:[-–—]|to) ?([0-9]{1,3})|( ?\+| or more))?(?: players?)?")
_VALUE = re.compile(r"(-?[0-9]{1,6})(?: ?/ ?([0-9]{1,6}))?")


def read_game(files: Mapping[str, bytes], folder: str = "") -> tuple[Game, Findings]:
    """A `folder` of that name needs no expansion.yaml, and then has no limits but those of each file."""
    findings = Findings(files)
    tables = Tables(findings)
    if path := find_manifest(files):
        check_size(files, "The expansion")
        game = _game(_top(findings, path), tables)
    elif folder:
        game = Game(name=folder.lower(), title=folder.replace("_", " ").title())
    else:
        raise Faults([f"There is no {MANIFEST}. Add one, with a line such as `name: crypt`."])
    tables.read_files(is_bare=not path)
    if not findings.faults:
        tables.check_links(game.name)
    findings.stop_if_any()
    if not (path or tables.found):
        unused = (f"{path} is not used: {why}" for path, why in findings.unused.items())
        raise Faults([f"This folder has no {MANIFEST} and no table. Add either.", *unused])
    return replace(game, tables=tuple(tables.found.values()), other_names=tables.other_names()), findings


def _top(findings: Findings, path: str) -> Keys:
    findings.used.add(path)
    first, *others = read_documents(decode(findings.files[path], Origin(path)), path) or [Node({}, 1)]
    if other := next((each for each in others if each.value), None):
        raise Faults([f"{path}, line {other.line}: a line of --- above this begins a second document. Remove it."])
    return Entry(findings, path, path, first).keys(schema.TOP, "an expansion")


def _game(keys: Keys, tables: Tables) -> Game:
    findings = keys["name"].findings
    if not keys["name"]:
        findings.add(str(keys["name"].fault("the expansion has no name. Add a line such as `name: crypt`.")))
    name, typed = keys["name"].read(_name, ("", ""))
    none: dict[str, CounterRule] = {}
    party, each = keys["counters"].read(_counters, (none, none))
    cards = Cards(findings, {**party, **each})
    keys["tables"].read(tables.read_written, None)
    keys["cards"].read(cards.read, None)
    decks = {fold(name): deck for name, deck in keys["decks"].each(cards.deck, MAX_DECKS, LONGEST_NAME).items()}
    game = Game(
        name=name,
        title=keys["title"].read(lambda entry: entry.text(LONGEST_TITLE), typed),
        help=keys["help"].read(lambda entry: entry.text(MAX_HELP), ""),
        players=keys["players"].read(_players, (1, MAX_HEROES)),
        party=party,
        each=each,
        items=keys["items"].read(lambda entry: tuple(entry.names(MAX_ITEMS, 80)), ()),
        conditions=keys["conditions"].read(lambda entry: tuple(entry.names(MAX_CONDITIONS, 40)), ()),
        decks=decks,
        dice=tuple(keys["dice"].each(_die, MAX_DICE, LONGEST_NAME).values()),
        maps={fold(name): rule for name, rule in keys["maps"].each(read_map, MAX_MAPS, LONGEST_NAME).items()},
        fight=keys["fight"].read(lambda entry: _fight(entry, cards, each), None),
        commands=dict(keys["commands"].each(_command, MAX_COMMANDS, LONGEST_NAME).values()),
        setup=keys["setup"].read(Entry.effect, ""),
        phases=keys["turns"].read(read_phases, ()),
        end=keys["end"].read(EndReader(party, each, decks).read, Ending()),
    )
    with findings.noting():
        game = replace(game, kinds=cards.kinds(are_played=bool(keys["turns"] or keys["commands"])))
    _check_together(game, keys)
    return game


def _check_together(game: Game, keys: Keys) -> None:
    """What is wrong only in view of another key."""
    hands = [name for name, deck in game.decks.items() if deck.each or deck.hand is not None]
    kept = [name for name, deck in game.decks.items() if deck.keep]
    walked = [name for name, rule in game.maps.items() if rule.start]
    is_played = bool(keys["turns"] or keys["commands"])
    checks = [
        ("end", keys["end"] and not keys["turns"], "only a game with `turns` can end by itself. Add them."),
        ("decks", is_played and hands[1:], "only one deck can have `hand` or `each`. Take it off the others."),
        ("decks", keys["turns"] and kept and not hands, "a kept card needs a hand. Give a deck `hand` or `each`."),
        ("maps", walked[1:], "only one map can have a `start`. Take it off the others."),
        *((key, any("/" in name or "|" in name for name in names), "a name cannot hold / or |. Rename it.")
          for key, names in (("decks", game.decks), ("maps", game.maps))),
    ]  # fmt: skip
    for key, is_wrong, message in checks:
        if is_wrong:
            keys[key].findings.add(str(keys[key].fault(message)))


def _name(entry: Entry) -> tuple[str, str]:
    """With the title that it has unless one is given."""
    typed = entry.text(LONGEST_TITLE)
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", name := name_from(typed)) or name == PLAIN:
        advice = "Write one such as `name: crypt`, in the letters a to z, and put the full name under `title`."
        raise entry.fault(f"{quote(typed)} cannot be the name of its slash command. {advice}")
    return name, re.sub("[-_]", " ", typed).title() if typed.islower() else typed


def _players(entry: Entry) -> tuple[int, int]:
    if found := _PLAYERS.fullmatch(fold(entry.text())):
        fewest, most = int(found[1]), MAX_HEROES if found[3] else int(found[2] or found[1])
        if 1 <= fewest <= most <= MAX_HEROES:
            return fewest, most
    raise entry.fault(
        f"`players` is a number or a range such as 2-4, from 1 to {MAX_HEROES}, not {quote(entry.text())}."
    )


def _counters(entry: Entry) -> tuple[dict[str, CounterRule], dict[str, CounterRule]]:
    keys = entry.keys(schema.COUNTERS, "`counters`")
    party, each = (
        {rule.name: rule for rule in keys[key].each(_counter, MAX_COUNTERS, LONGEST_NAME).values()} for key in keys
    )
    for name in party.keys() & each.keys():
        entry.findings.add(str(keys["each"].fault(f"the party has {each[name].title} too. Rename one.")))
    return party, each


def _counter(entry: Entry) -> CounterRule:
    """One with a fault is still declared, so that what names it is not reported too."""
    if "|" in entry.key or ":" in entry.key:
        raise entry.fault(f"{quote(entry.key)} cannot name a counter. Write it as `Gold: 2`, with the space.")
    found = _VALUE.fullmatch(entry.text())
    if not found or (found[2] and int(found[1]) > int(found[2])):
        advice = "Write a whole number, or 8/8 for a value and its maximum. For dice, use `setup`."
        entry.findings.add(str(entry.fault(f"{entry.key} cannot begin at {quote(entry.text())}. {advice}")))
        return CounterRule(fold(entry.key), entry.key, 1)
    title = entry.key.title() if entry.key.islower() else entry.key
    return CounterRule(fold(entry.key), title, int(found[1]), int(found[2]) if found[2] else None)


def _die(entry: Entry) -> SymbolDie:
    return SymbolDie.read(entry.key, ", ".join(each.text(2_000) for each in entry.items(MAX_FACES)))


def _fight(entry: Entry, cards: Cards, each: Mapping[str, CounterRule]) -> FightRule:
    keys = entry.keys(schema.FIGHT, "`fight`")
    foes: tuple[str, ...] = keys["foes"].read(cards.foes, ())
    if not (keys["foes"] and keys["actions"]):
        raise entry.fault("a fight needs `foes`, and `actions` such as `Strike: Deal 1d6 damage.` Add both.")
    if HEALTH not in each:
        raise entry.fault("the players need Health to fight. Add `Health: 8/8` under `counters` and `each`.")
    return FightRule(foes, keys["actions"].read(read_actions, {}), keys["lost"].read(Entry.effect, ""))


def _command(entry: Entry) -> tuple[str, CommandRule]:
    if not NAME.fullmatch(name := fold(entry.key).lower().removeprefix("/").replace(" ", "-")):
        raise entry.fault(f"{quote(entry.key)} cannot name a slash command. Use letters, digits, - or _.")
    if entry.is_text:
        return name, CommandRule(shorten(entry.text(1_000), LONGEST_HELP), entry.effect())
    keys = entry.keys(schema.COMMAND, "a command")
    if not keys["effect"]:
        raise entry.fault(f"the command {quote(name)} does nothing. Add a line such as `effect: Roll on finds.`")
    effect = keys["effect"].effect()
    return name, CommandRule(keys["help"].read(lambda e: e.text(LONGEST_HELP), shorten(effect, LONGEST_HELP)), effect)
