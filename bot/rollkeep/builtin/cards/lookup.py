"""Which library and card a command means, and who may change what is there."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from difflib import get_close_matches
from typing import Annotated, NamedTuple

from rollkeep.engine.cards.library import CardLibrary
from rollkeep.engine.context.core import CoreContext
from rollkeep.model.cards import PLAIN, Card, CardKind
from rollkeep.model.commands import Option
from rollkeep.model.names import UnknownName, fold, named
from rollkeep_storage import cards, photos
from rollkeep_storage.cards import PHOTO, CardKey
from rollkeep_tables.errors import Refusal

NOT_YOURS = "was entered by someone else. While nobody plays this game, only they or an admin can change it"


class Found(NamedTuple):
    library: CardLibrary
    kind: CardKind
    name: str

    @property
    def card(self) -> Card:
        return self.library.get(self.kind, self.name)

    @property
    def key(self) -> CardKey:
        return CardKey(self.library.game, self.kind.name, fold(self.name))


def game_names(ctx: CoreContext) -> list[str]:
    return [*ctx.enabled, PLAIN]


def find_library(ctx: CoreContext, game: str) -> CardLibrary:
    if name := named(game, [PLAIN, *ctx.catalog.expansions]):
        return ctx.card_library(name)
    raise UnknownName(f"There is no game “{game}” here.", game, game_names(ctx))


def find_cards(
    ctx: CoreContext, name: str, game: str | None, kind: str | None, *, forgiving: bool = False
) -> list[Found]:
    """The cards of this name, those that are filled in first. `forgiving` takes the one name that is nearly it."""
    known = list(_called(ctx, name, game, kind)) or list(every_card(ctx, game, kind))
    names = {fold(found.name): found.name for found in known}
    wanted = fold(name)
    if forgiving and wanted not in names:
        near = [other for other in names if wanted in other] or get_close_matches(wanted, names, cutoff=0.75)
        wanted = near[0] if len(near) == 1 else wanted
    if wanted not in names:
        raise UnknownName(f"The library has no card “{name}”.", name, names.values())
    return sorted((found for found in known if fold(found.name) == wanted), key=lambda found: not found.card.entered)


def find_card(ctx: CoreContext, name: str, game: str | None, kind: str | None) -> Found:
    first, *others = find_cards(ctx, name, game, kind)
    if others:
        which = " or ".join(f"game:{found.library.game} kind:{found.kind.name}" for found in (first, *others))
        raise Refusal(f"Several cards are called {first.name}. Add {which}.")
    return first


def every_card(ctx: CoreContext, game: str | None, kind: str | None) -> Iterator[Found]:
    for library in (find_library(ctx, name) for name in ([game] if game else game_names(ctx))):
        for each, names in library.names_by_kind():
            if not kind or fold(kind) == each.name:
                yield from (Found(library, each, name) for name in names)


def _called(ctx: CoreContext, name: str, game: str | None, kind: str | None) -> Iterator[Found]:
    """The cards of exactly this name, found without reading any other entered card."""
    for library in (find_library(ctx, each) for each in ([game] if game else game_names(ctx))):
        spellings = {card.kind.name: card.name for card in library.called(name)}
        for each in map(library.kind, dict.fromkeys((*library.declared, *spellings))):
            spelled = named(name, library.printed(each)) or spellings.get(each.name)
            if spelled and (not kind or fold(kind) == each.name):
                yield Found(library, each, spelled)


def authors(ctx: CoreContext, key: CardKey) -> dict[str, int | None]:
    """Who entered each of a card's values, and its photo."""
    rows, photo = cards.called(ctx.db, ctx.server, key.game, key.card), photos.of_card(ctx.db, ctx.server, key)
    return {row.field: row.user for row in rows if row.kind == key.kind} | ({PHOTO: photo.user} if photo else {})


def require_rights(ctx: CoreContext, found: Found, fields: Collection[str]) -> None:
    """Refuse unless the caller may change these fields."""
    if not ctx.require_card_changer(found.library.game):
        require_author(ctx, found, fields)


def require_author(ctx: CoreContext, found: Found, fields: Collection[str]) -> None:
    for field, user in authors(ctx, found.key).items():
        if field in fields and user != ctx.person.id:
            raise Refusal(f"{found.name}'s {field or 'photo'} {NOT_YOURS}.")


def suggest_names(ctx: CoreContext, given: Mapping[str, str]) -> Iterable[str]:
    game = named(given.get("game", ""), game_names(ctx))
    return (found.name for found in every_card(ctx, game, given.get("kind")))


def suggest_kinds(ctx: CoreContext, given: Mapping[str, str]) -> Iterable[str]:
    game = named(given.get("game", ""), game_names(ctx))
    libraries = map(ctx.card_library, [game] if game else game_names(ctx))
    return (kind.name for library in libraries for kind, _ in library.names_by_kind())


GameName = Annotated[
    str, Option("An expansion, or plain for a game that has none.", suggest=lambda c, _: game_names(c))
]
AnyGame = Annotated[str | None, Option("Its game, if the name is not enough.", suggest=lambda c, _: game_names(c))]
AnyKind = Annotated[str | None, Option("Its kind of card, if the name is not enough.", suggest=suggest_kinds)]
Handle = Annotated[str, "A card, by its `handle`."]
CardName = Annotated[str, Option("The card.", length=80, suggest=suggest_names)]
