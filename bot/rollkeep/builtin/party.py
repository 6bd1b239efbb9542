"""/party: heroes, counters, items, conditions and notes."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated

from rollkeep.builtin import sheets
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.dice.rolls import read_amount
from rollkeep.engine.journal.events import digest
from rollkeep.engine.saved.documents import NOTES
from rollkeep.model.commands import Option, command
from rollkeep.model.names import fold, named
from rollkeep.model.party import MAX_COPIES, MAX_COUNTERS, Hero, Party, Sheet, apply_rules, counters_of, label, reading
from rollkeep.model.replies import Button, Reply
from rollkeep.model.text import counted, did_you_mean, listed, quoted, without_bold
from rollkeep.model.values import Seat
from rollkeep_storage.seats import personal_document
from rollkeep_tables import notation
from rollkeep_tables.errors import Refusal

MAX_NOTES = 20


def _sheets(ctx: CoreContext) -> list[Sheet]:
    return [ctx.party, *ctx.party.heroes]


def _counter_names(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return [name for sheet in _sheets(ctx) for name in (*counters_of(sheet), *sheet.texts)]


def _item_names(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return [item for sheet in _sheets(ctx) for item in sheet.items]


def _known_items(ctx: CoreContext, given: Mapping[str, str]) -> Iterable[str]:
    """What is held, and the unique things of the games' tables, which must be spelled right to count as owned."""
    tables = [table for expansion in ctx.expansions.values() for table in expansion.tables.values() if table.unique]
    return [
        *_item_names(ctx, given),
        *(row.name for table in tables for row in table.rows if row.name and not row.choose),
    ]


def _conditions(ctx: CoreContext, _: Mapping[str, str]) -> Iterable[str]:
    return [condition for hero in ctx.party.heroes for condition in hero.conditions]


CounterName = Annotated[str, Option("The counter, such as health or gold.", length=32, suggest=_counter_names)]
Whose = Annotated[Hero | None, "Whose. Left out, it is the party's if the party has one, or else your hero's."]
Mine = Annotated[Hero | None, "Which hero, if you have several."]
Copies = Annotated[int, Option("How many.", low=1, high=MAX_COPIES)]
Vital = Annotated[int | None, Option("Its full value, from the hero's card.", low=0)]


@command("party join", joins=True)
def join(
    ctx: CoreContext,
    hero: Annotated[str, Option("The hero's name. You may run several.", length=40)],
    health: Vital = None,
    energy: Vital = None,
) -> Reply:
    """Add a hero of yours to the party."""
    own = next((each for each in ctx.heroes_of(ctx.seat) if each.is_nameless), None)
    joined = _give_a_name(ctx, own, hero) if own else ctx.party.add_hero(hero, ctx.seat)
    for name, value in (("health", health), ("energy", energy)):
        if value is not None:
            joined.set(name, value)
    return Reply(f"{joined} joins the party, played by {ctx.seat}.", *sheets.sheet_lines(ctx, joined))


@command("party leave")
def leave(ctx: CoreContext, hero: Mine = None) -> Reply:
    """Take a hero out of the party. Their backpack stays with the others."""
    hero = hero or ctx.my_hero()
    if hero.is_nameless and ctx.is_plain and hero.seat in ctx.players:
        raise Refusal(f"That is {hero}'s own sheet, which stays while they play. /campaign leave leaves the game.")
    if (game := ctx.game) and game.declared.stays:
        for why in ctx.hook_texts(game, "check of a hero", game.declared.stays, hero):
            raise Refusal(why)
    if len(ctx.party.heroes) == 1:
        ctx.require_consent_in_play(f"take {hero.name}, the last hero, out of the game")
    for item, count in hero.items.items():
        ctx.party.give(item, count)
    for kept in sheets.notes_on(ctx, hero):
        ctx.documents.open(NOTES, kept.document).pop(hero.name, None)
    ctx.party.heroes.remove(hero)
    ctx.turns.reseat(hero.name, None)
    return Reply(f"{hero} leaves the party.")


@command("party show")
def show(ctx: CoreContext, hero: Annotated[Hero | None, Option("Just this hero.", any_hero=True)] = None) -> Reply:
    """Show the party's sheets."""
    data = sheets.party_data(ctx)
    if hero:
        return Reply(without_bold(sheets.heading(hero)), *sheets.sheet_lines(ctx, hero), data=data)
    heroes = ctx.party.heroes
    headline = f"The party: {counted(len(heroes), 'hero', 'heroes')}" if heroes else "The party has no heroes yet."
    return Reply(headline, *sheets.party_lines(ctx), "" if heroes else "Add one with /party join.", data=data)


@command("party set")
def set_counter(
    ctx: CoreContext,
    name: CounterName,
    value: Annotated[str, "Its new value: a number, dice such as 3d6, or text such as Fighter."],
    hero: Whose = None,
    maximum: Annotated[int | None, "Its new maximum."] = None,
    each: Annotated[bool, "Give every player their own, and whoever joins later too."] = False,
) -> Reply:
    """Set a counter or a text, or make a new one."""
    name, text = fold(name), _as_text(ctx, fold(name), value)
    if text and (each or maximum is not None):
        raise Refusal(f"“{text}” is text, and each: and maximum: need a number.")
    if text:
        has_a_sheet = ctx.heroes_of(ctx.seat) or (ctx.is_plain and ctx.seat in ctx.players)
        (hero or (ctx.my_hero() if has_a_sheet and name not in ctx.party.texts else ctx.party)).set_text(name, text)
        return _what_changed(ctx, f"{label(name)} is already “{text}”.")
    try:
        number = ctx.event.input["value"] = read_amount(ctx._tx, value, "value", None, None)
    except Refusal as mistake:
        if any(name in counters_of(sheet) for sheet in _sheets(ctx)) or value.isdecimal():
            raise
        raise Refusal(f'{mistake}\nTo keep it as text, put it in quotes: value:"{value}"') from None
    if each and hero:
        raise Refusal("Give hero: or each:, but not both.")
    if each:
        return _for_each(ctx, name, number, maximum)
    sheet = _holder(ctx, name, hero)
    if maximum is None and number > sheet.maximums.get(name, number):
        raise Refusal(f"{label(name)} has a maximum of {sheet.maximums[name]}. To raise that too, add maximum:{number}")
    is_new_and_shared = sheet is ctx.party and sheet[name] is None and ("party", name) not in ctx.counters
    sheet.set(name, number, maximum=maximum)
    remark = _offer_heroes(ctx, name) if is_new_and_shared and (ctx.party.heroes or ctx.is_plain) else ""
    return _what_changed(ctx, f"{label(name)} is already {reading(sheet, name)}.", remark)


@command("_to_each")
def share_out(ctx: CoreContext, counter: Annotated[str, "Its handle."]) -> Reply:
    """Turn a counter of the party's into one that each player has."""
    if (name := next((name for name in ctx.party.values if _handle(name) == counter), None)) is None:
        raise Refusal("That counter has been moved or cleared. /party show has the sheets.")
    ctx.event.command, ctx.event.input = "party set", {"name": name, "value": ctx.party[name], "each": True}
    return _for_each(ctx, name, ctx.party.values[name], ctx.party.maximums.get(name))


@command("_to_hero")
def move_counter(
    ctx: CoreContext, counter: Annotated[str, "Its handle."], hero: Annotated[str, "Its handle."]
) -> Reply:
    """Move a counter from the party's sheet to a hero's."""
    party = ctx.party
    name = next((name for name in party.values if _handle(name) == counter), None)
    owner = next((other for other in party.heroes if _handle(other.name) == hero), None)
    if name is None or owner is None:
        raise Refusal("That counter has been moved or cleared, or the hero has left. /party show has the sheets.")
    ctx.require_hero(owner)
    owner.set(name, party.values.pop(name), maximum=party.maximums.pop(name, None))
    ctx.event.command, ctx.event.input = "party set", {"name": name, "value": owner[name], "hero": owner.name}
    return Reply(f"{label(name)} is now on the sheet of {owner}.")


@command("party adjust")
def adjust(
    ctx: CoreContext,
    name: CounterName,
    by: Annotated[int, Option("How much to add, or to take off: 2, -3 or -1d6.", dice=True)],
    hero: Whose = None,
) -> Reply:
    """Raise or lower a counter."""
    sheet, name = _existing(ctx, name, hero)
    held, moved = sheet[name], sheet.adjust(name, by)
    if moved != by and name not in sheet.maximums:
        raise Refusal(f"{label(name)} is {held} and cannot go {'below' if by < 0 else 'above'} {sheet[name]}.")
    stopped = f"It stops at {sheet[name]}, so {abs(by - moved)} had no effect." if moved != by else ""
    return _what_changed(ctx, f"{label(name)} stays at {reading(sheet, name)}.", stopped)


@command("party clear")
def clear(ctx: CoreContext, name: CounterName, hero: Whose = None) -> Reply:
    """Drop a counter, or put a game's counter back as it began."""
    sheet, name = _existing(ctx, name, hero)
    for held in (sheet.values, sheet.maximums, sheet.texts):
        held.pop(name, None)
    if not any(name in other.values for other in ctx.party.heroes):
        ctx.party.starting.pop(name, None)
    return _what_changed(ctx, f"{label(name)} is back at its starting value.")


@command("party give")
def give(
    ctx: CoreContext,
    item: Annotated[str, Option("The item's name.", length=80, suggest=_known_items)],
    hero: Annotated[Hero | None, Option("Into this hero's backpack, not the party's stock.", any_hero=True)] = None,
    count: Copies = 1,
) -> Reply:
    """Add an item to the party's stock or a backpack."""
    (hero or ctx.party).give(named(item, _known_items(ctx, {})) or item, count)
    return _what_changed(ctx)


@command("party take")
def take(
    ctx: CoreContext,
    item: Annotated[str, Option("The item's name.", length=80, suggest=_item_names)],
    hero: Annotated[Hero | None, "From this hero's backpack. Left out, from wherever it is."] = None,
    count: Copies = 1,
    to: Annotated[Hero | None, Option("Hand it to this hero, so that it is not used up.", any_hero=True)] = None,
) -> Reply:
    """Use up an item, or hand it to a hero."""
    holder = hero or _carrier(ctx, item)
    if isinstance(holder, Hero) and not ctx.member.gm:
        _require_unlocked(ctx, holder)
    spelled = named(item, holder.items) or item
    holder.take(spelled, count)
    if to:
        to.give(spelled, count)
    return _what_changed(ctx, f"{to} has it already.")


@command("party condition")
def condition(
    ctx: CoreContext,
    name: Annotated[str, Option("The condition, such as Cursed.", length=40, suggest=_conditions)],
    hero: Mine = None,
    remove: Annotated[bool, "End the condition."] = False,
) -> Reply:
    """Give a hero a condition, or end one."""
    hero = hero or ctx.my_hero()
    if remove and fold(name) not in map(fold, hero.conditions):
        raise Refusal(f"{hero} is not “{name}”.{did_you_mean(name, hero.conditions)}")
    (hero.cure if remove else hero.afflict)(name)
    return _what_changed(ctx, f"{hero} is already {name}.")


@command("party note")
def note(
    ctx: CoreContext,
    text: Annotated[str | None, Option("A note to add.", length=300)] = None,
    hero: Annotated[Hero | None, "On this hero's sheet, not the party's."] = None,
    remove: Annotated[int | None, Option("The number of a note to delete.", low=1)] = None,
) -> Reply:
    """Add a note to a sheet, or delete one."""
    notes, subject = sheets.notes_on(ctx, hero), hero.name if hero else ""
    if text is None and remove is None:
        raise Refusal("Give text: to add a note, or remove: with a note's number from /party show.")
    if remove is not None:
        if remove > len(notes):
            raise Refusal(f"That sheet has {counted(len(notes), 'note')}. /party show numbers them.")
        old = notes.pop(remove - 1)
        del ctx.documents.open(NOTES, old.document)[subject][old.event]
    if text is None:
        return Reply(f"Note {remove} is deleted from the sheet of {hero or ctx.party}.")
    if len(notes) >= MAX_NOTES:
        raise Refusal(f"A sheet holds {MAX_NOTES} notes. Delete one with remove: first.")
    mine = ctx.documents.open(NOTES, personal_document(ctx.member.own_notes))
    mine.setdefault(subject, {})[ctx.event.number] = text
    return Reply(f"Noted for {hero or ctx.party}.", quoted(text))


@command("party assign")
def assign(
    ctx: CoreContext, hero: Annotated[Hero, "The hero."], player: Annotated[Seat, "Who plays them from now on."]
) -> Reply:
    """Hand a hero to another player."""
    if hero.is_nameless:
        raise Refusal(f"That is {hero}'s own sheet. They can make it a hero with /party join, and then hand it over.")
    ctx.add_player(player)
    old, hero.seat = hero.seat, player
    _hand_over_questions(ctx, hero, old)
    ctx.turns.reseat(hero.name, player)
    return Reply(f"{player} now plays {hero}.")


def _hand_over_questions(ctx: CoreContext, hero: Hero, old: Seat) -> None:
    """Derived questions follow a hero by themselves. What was asked of the old seat goes with the hero that it names,
    or with that seat's last hero. A secret stays with whoever was told it."""
    is_last = not ctx.heroes_of(old)
    for procedure in ctx.procedures:
        is_heroes = is_last or any(hero.name in frame.arguments.values() for frame in procedure.frames)
        if is_heroes and (asked := procedure.question) and not asked.secret:
            asked.owners = list(dict.fromkeys(hero.seat if owner == old else owner for owner in asked.owners))
        if is_heroes and procedure.started_by == old and not procedure.answered:
            procedure.started_by = procedure.seat = hero.seat


def _as_text(ctx: CoreContext, name: str, typed: str) -> str:
    """Gives "" for what is meant as a number, so that a slip in one is refused and not kept as text."""
    if found := re.fullmatch('["“”](.+)["“”]', typed):
        return found[1]
    if any(name in counters_of(sheet) for sheet in _sheets(ctx)) or ("hero", name) in ctx.counters:
        return ""
    if re.match(r"[-+−(]|\d|d[\d%]", typed, re.IGNORECASE):
        return ""
    if any(name in sheet.texts for sheet in _sheets(ctx)):
        return typed
    try:
        return typed if notation.parse(typed, ctx.sheet_values).comment else ""
    except Refusal:
        return "" if re.search(r"[+*/]|\dd\d", typed) else typed


def _for_each(ctx: CoreContext, name: str, value: int, maximum: int | None) -> Reply:
    if ("party", name) in ctx.counters:
        raise Refusal(f"{label(name)} is shared by the whole party in this game.")
    ctx.give_sheets()
    for hero in ctx.party.heroes:
        if hero[name] not in (None, value):
            ctx.require_hero(hero)
        hero.set(name, value, maximum=maximum)
    if ctx.party.values.pop(name, None) is not None:
        ctx.party.maximums.pop(name, None)
    apply_rules(trial := Party(starting={name: (value, maximum)}), ctx.counters)
    trial.add_hero("", ctx.seat)  # It refuses now what would be refused when someone joins.
    ctx.party.starting |= trial.starting
    if len(ctx.party.starting) > MAX_COUNTERS:
        raise Refusal(f"A sheet holds at most {MAX_COUNTERS} counters. Drop one with /party clear.")
    return Reply(f"Each player has their own {label(name)}, starting at {value}.")


def _give_a_name(ctx: CoreContext, own: Hero, name: str) -> Hero:
    """A player's own sheet becomes their first hero, with all that is on it."""
    if named(name, ctx.party.heroes):
        raise Refusal(f"The party already has a hero called {name}. Choose another name.")
    if ctx.fights or ctx._lasting("", own) or own.name in (slot.hero for slot in ctx.turns.slots):
        raise Refusal("Your sheet cannot take a hero's name during a fight, or while an effect or a turn names it.")
    for document in {kept.document for kept in sheets.notes_on(ctx, own)}:
        notes = ctx.documents.open(NOTES, document)
        notes[name] = notes.pop(own.name)
    own.name = name
    return own


def _offer_heroes(ctx: CoreContext, counter: str) -> str:
    if ctx.is_plain:
        ctx.button(Button("Give each player their own", "_to_each", {"counter": _handle(counter)}))
    for hero in ctx.heroes_of(ctx.seat):
        whose = "my sheet" if hero.is_nameless else hero
        ctx.button(Button(f"Move to {whose}", "_to_hero", {"counter": _handle(counter), "hero": _handle(hero.name)}))
    return f"{label(counter)} is on the sheet that the whole party shares. For one hero's own, add hero:"


def _handle(name: str) -> str:
    """What a button calls a counter or hero, since its id has no room for long names."""
    return digest(name)[:12]


def _holder(ctx: CoreContext, counter: str, hero: Hero | None) -> Sheet:
    """The sheet that a counter's name means. A new name with no hero is the party's."""
    name = fold(counter)
    on_party = name in (*counters_of(ctx.party), *ctx.party.texts)
    on_heroes = ("hero", name) in ctx.counters or any(name in (*each.values, *each.texts) for each in ctx.party.heroes)
    if hero and ("party", name) in ctx.counters and not on_heroes:
        raise Refusal(f"{label(name)} is shared by the whole party. Leave hero: out.")
    return hero or (ctx.my_hero() if on_heroes and not on_party else ctx.party)


def _existing(ctx: CoreContext, counter: str, hero: Hero | None) -> tuple[Sheet, str]:
    sheet = _holder(ctx, counter, hero)
    if fold(counter) not in (*counters_of(sheet), *sheet.texts):
        advice = did_you_mean(counter, _counter_names(ctx, {}))
        raise Refusal(f"There is no counter “{counter}” for {sheet}.{advice} /party set makes a new one.")
    return sheet, fold(counter)


def _carrier(ctx: CoreContext, item: str) -> Sheet:
    carriers = [hero for hero in ctx.party.heroes if hero.count(item)]
    if ctx.party.count(item):
        return ctx.party
    if not carriers:
        raise Refusal(f"Nobody has “{item}”.{did_you_mean(item, _item_names(ctx, {}))}")
    carriers = [hero for hero in carriers if hero.seat == ctx.seat] or carriers
    if len(carriers) > 1:
        raise Refusal(f"Say whose, with hero: {listed(carriers, 'or')}.")
    ctx.require_hero(carriers[0])
    return carriers[0]


def _require_unlocked(ctx: CoreContext, hero: Hero) -> None:
    for expansion in ctx.expansions.values():
        if expansion.declared.locked:
            for why in ctx.hook_texts(expansion, "check of a backpack", expansion.declared.locked, hero):
                raise Refusal(why)


def _what_changed(ctx: CoreContext, if_nothing: str = "", remark: str = "") -> Reply:
    return Reply(next(iter(ctx.party_changes()), if_nothing), remark)
