"""Small helps for wording a reply."""

from rollkeep.api import Refusal, Reply
from rollkeep_plugins.shurax.state import Ctx

MAX_NAME = 40
APPLY_BY_HAND = "Apply it from /play: tap The party, then Apply an effect."


def sentence(words: str) -> str:
    """With its full stop, unless it ends in a name such as "Scarabs!"."""
    return words if words.endswith(("!", "?", ".")) else f"{words}."


def proposal(ctx: Ctx, what: str) -> Reply:
    """For a step whose next one asks the other heroes' players. It says nothing where nobody will be asked."""
    is_asked = ctx.seat not in ctx.gms and any(hero.seat != ctx.seat for hero in ctx.party.heroes)
    return Reply(sentence(f"{ctx.seat} wants the party to {what}") if is_asked else "")


def short_name(typed: str, most: int = MAX_NAME) -> str:
    if len(name := " ".join(typed.split())) > most:
        raise Refusal(f"A name here has at most {most} characters, and that has {len(name)}. Shorten it.")
    return name
