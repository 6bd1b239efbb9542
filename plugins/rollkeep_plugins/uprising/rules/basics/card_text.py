"""The moments at which a card plays its words. Only on the bot's map: at a real table, the players read their own."""

from rollkeep.api import PARTY, Card, Clause, worded
from rollkeep_plugins.uprising.card_kinds import BANE, EVENT, FEAT, ITEM
from rollkeep_plugins.uprising.state import Ctx, Enemy, Faction

START_OF_TURN, END_OF_TURN, NEW_CHAPTER, END_OF_CHAPTER = (
    "start of turn",
    "end of turn",
    "start of round",
    "end of round",
)


def play_event(ctx: Ctx, event: Card) -> None:
    """For every faction, with nobody's consent. Those who come later read what it did in their catch-up."""
    ctx.play_effect(card=event, hero=PARTY, when="immediate")
    reading = ctx.play_effect(card=event, hero=PARTY)
    if understood := [each for each in reading.sentences if each.plays]:
        ctx.recap(" ".join(worded(each.clauses) for each in understood))


def play_bane(ctx: Ctx, name: str, enemy: Enemy) -> None:
    """A plain order needs no heading. A Bane that has none is a standing ability, and waits for no Done."""
    card = ctx.cards.get(BANE, name)
    reading = ctx.play_effect(card=card, hero=enemy, when="immediate")
    if any(clause.verb != "when" for clause in reading.clauses):
        ctx.play_effect(card=card, hero=enemy)


def play_reward(ctx: Ctx, card: Card, faction: Faction) -> int:
    """Gives the VP that are still to be paid: the card's figure, unless its words repeat that."""
    reading, vp = ctx.play_effect(card=card, hero=faction, when="reward"), int(card.fields.get("vp", 0))
    rewards = [each for clause in reading.clauses if clause.what == "reward" for each in clause.then]
    rewards += [part for each in rewards if each.who == "each player" for part in each.parts]
    return 0 if Clause("gain", str(vp), "vp") in rewards else vp


def play_moment(ctx: Ctx, moment: str, whose: Faction | None = None) -> None:
    """What waits for a phase, a chapter's edge or one faction's turn, and what the Event and held cards say of it."""
    ctx.trigger(moment, whose)
    if ctx.state.event:
        ctx.play_effect(card=ctx.cards.get(EVENT, ctx.state.event), hero=whose or PARTY, when=moment)
    for faction in [whose] if whose else ctx.state.factions:
        for name in faction.cards:
            ctx.play_effect(card=held_card(ctx, name), hero=faction, when=moment)


def start_turn(ctx: Ctx) -> None:
    """For the faction that is up, if any."""
    for faction in ctx.state.owing_factions[:1] if ctx.state.phase == "actions" else ():
        play_moment(ctx, START_OF_TURN, faction)


def held_card(ctx: Ctx, name: str) -> Card:
    feat = ctx.cards.get(FEAT, name)
    return feat if feat.fields else ctx.cards.get(ITEM, name)
