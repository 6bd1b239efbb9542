"""The one place that decides who may do what: for commands, buttons, menus, forms and autocomplete alike."""

from collections.abc import Collection

from rollkeep.engine.access import consent
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.loading.toolkits import turned_off
from rollkeep.engine.requests import SYSTEM
from rollkeep.engine.saved.documents import PROCEDURES, QUESTIONS
from rollkeep.engine.transaction import Transaction
from rollkeep.model.commands import Access, Command
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.party import Hero
from rollkeep.model.settings import JOINING
from rollkeep.model.text import listed, mark
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal


def admit_command(tx: Transaction, path: str) -> tuple[LoadedExpansion, Command]:
    found = tx.installed.command(path) or tx.catalog_with(path.partition(" ")[0]).command(path)
    if found is None:
        raise Refusal(f"There is no command /{path} here. /help lists them.")
    expansion, command = found
    admit_expansion(tx, expansion.name)
    if expansion is not tx.env.catalog.core and expansion.name not in tx.expansions:
        raise Refusal(
            f"This channel plays another game. For {expansion.title}, use /start in another channel or thread."
        )
    require(tx, command.access)
    return found


def admit_typed(tx: Transaction, path: str) -> None:
    """A toolkit that is off still runs from buttons, since a game may rest on it."""
    for toolkit in turned_off(tx.rows.switches):
        if toolkit.has(path):
            raise Refusal(
                f"The {toolkit.name} toolkit is off in this server. "
                f"An admin can turn it on: /expansions enable name:{toolkit.name}"
            )


def admit_expansion(tx: Transaction, name: str) -> LoadedExpansion:
    expansion = tx.catalog_with(name).expansion(name)
    if expansion is None and name in tx.added_names:
        raise Refusal(f"The expansion {name} is not running in this server. An admin sees why with /expansions list.")
    if expansion is None:
        raise Refusal(f"The expansion {name} is not running on this bot. Ask the bot's host about it.")
    if expansion is not tx.env.catalog.core and not tx.is_on(expansion):
        raise Refusal(
            f"{expansion.title} is off in this server. An admin can turn it on: /expansions enable name:{name}"
        )
    return expansion


def require(tx: Transaction, access: Access) -> None:
    if access == "admin" and not tx.origin.person.admin:
        raise Refusal("You need the Manage Server permission for that. Ask one of this server's admins.")
    if access in ("gm", "seated_gm") and not tx.may_correct:
        raise Refusal(f"Only the GM can do that. Ask {listed(tx.campaign.gms, 'or')}.")
    if access == "seated_gm" and not tx.member.gm:
        raise Refusal("Only a GM can do that, and this campaign has none. To become its GM, use /campaign start.")


def admit_answer(tx: Transaction, question: OpenQuestion) -> None:
    """The owner answers. So may a GM or stand-in, unless it is secret or a double click would answer for another."""
    step = admit_expansion(tx, question.expansion).steps.get(question.then)
    if step and step.joins and not question.slot:
        join(tx, tx.seat)
    if not question.owners or question.is_open_to_all:
        require_player(tx)
    elif tx.member.seat in question.owners and tx.seat not in question.owners:
        tx.seat, tx.acted_for = tx.member.seat, None
    elif tx.seat not in question.owners:
        absent = _may_act_for(tx, question)
        if question.is_hidden or question.each or not absent:
            how = "stand in with /campaign act" if tx.member.gm else "tap their button in /play"
            advice = f" To answer for someone, {how}." if absent else ""
            raise Refusal(
                f"That question is for {listed(question.owners, 'and' if question.each else 'or')} to answer.{advice}"
            )
        tx.seat = tx.acted_for = absent[0]
        tx.member.player = tx.was_player  # A command that joins its caller was not for them after all.


def may_answer(tx: Transaction, question: OpenQuestion) -> bool:
    """Whether `admit_answer` would let the caller."""
    if not question.owners or question.is_open_to_all:
        return is_player(tx)
    is_owner = any(seat in question.owners for seat in tx.viewers)
    return is_owner or (bool(_may_act_for(tx, question)) and not (question.is_hidden or question.each))


def _may_act_for(tx: Transaction, question: OpenQuestion) -> list[Seat]:
    return [seat for seat in question.owners if tx.member.gm or tx.stands_in_for(seat)]


def admit_hero(tx: Transaction, hero: Hero) -> None:
    otherwise = f"{hero.name} is {hero.seat}'s hero. Only they or the GM can do that."
    what = f"do this with {hero.seat}'s hero, {hero.name}"
    if hero.is_nameless:
        what, otherwise = f"do this with {hero}'s sheet", f"That is {hero}'s sheet. Only they or the GM can do that."
    act_on(tx, hero.seat, what, otherwise)


def act_on(tx: Transaction, owner: Seat, what: str, otherwise: str) -> None:
    """Let the caller change what is another's. Where there is a GM, that is not for the other players to propose."""
    if tx.campaign.gms and not (consent.is_gm(tx) or consent.plays(tx, owner)):
        raise Refusal(otherwise)
    consent.require(tx, what, owner)


def join(tx: Transaction, seat: Seat) -> None:
    member = tx.campaign.member(seat)
    if not member.player:
        if not tx.may_correct and not tx.setting(JOINING):
            raise Refusal(f"This campaign is closed to new players. Ask {listed(tx.campaign.gms, 'or')} to open it.")
        member.player = tx.event.logged = True
        member.left, member.retired = 0, False
        tx.joined.append(seat)


def admit_changes(tx: Transaction, documents: Collection[str]) -> None:
    """Anyone may roll, and choose for their own roll. Changing the game takes a player."""
    if any(name not in (QUESTIONS.name, PROCEDURES.name) for name in documents):
        require_player(tx)


def require_witnesses(tx: Transaction, also: int | None = None) -> None:
    """The GM's look at a secret is announced, which means nothing in a channel that the players cannot see."""
    if tx.origin.channel not in (tx.campaign.home, also):
        raise Refusal(
            f"Do that in the campaign's own channel ({mark('channel', tx.campaign.home)}), so that everyone sees it."
        )


def is_player(tx: Transaction) -> bool:
    """Or as good as one. Until it has a GM, a game or a second player, a campaign is anyone's."""
    member = tx.member
    if tx.was_player or member.player or member.gm or tx.origin.person is SYSTEM:
        return True
    players = tx.campaign.players
    if tx.may_correct and (tx.origin.person.admin or len(players) < (1 if tx.started.game else 2)):
        return True
    was_typed = tx.started.is_gathering or not tx.started.game  # A set-up command may name a seat that has not joined.
    is_dealt_in = tx.may_correct and was_typed and not member.left and member.seat in consent.dealt_in(tx)
    return is_dealt_in or any(map(tx.stands_in_for, players))


def require_player(tx: Transaction) -> None:
    if not is_player(tx):
        how = "/play" if tx.started.game else "/party join or /campaign join"
        raise Refusal(f"Only this campaign's players can do that. Join with {how}.")
