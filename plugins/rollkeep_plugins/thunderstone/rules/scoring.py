"""The end of the game, and the count of Victory Points in each player's deck."""

import re
from collections import Counter

from rollkeep.api import KEEPER, Card, Field, Question, Ranking, Reply, Seat, bold, listed, step
from rollkeep_plugins.thunderstone import card_kinds
from rollkeep_plugins.thunderstone.rules import decks, views
from rollkeep_plugins.thunderstone.state import Ctx, player_or_anyone

_ABOUT_POINTS = re.compile(r"(?<![a-z])vps?\b|victory", re.IGNORECASE)


def end_now(ctx: Ctx) -> Reply:
    ctx.require_consent("end the game now, and count the score")
    return begin(ctx, "The game is over.")


def begin(ctx: Ctx, headline: str) -> Reply:
    ctx.stop()
    ctx.state.phase = "scoring" if ctx.keeps_board else "over"
    if ctx.keeps_board:
        return Reply(headline)
    ctx.turns.stop()
    return Reply(headline, *views.claim_lines(ctx), "Add up the Victory Points in your decks to find the winner.")


@step("scoring.count")
def count(ctx: Ctx) -> Reply:
    state = ctx.state
    owned = {seat: Counter(decks.owned(ctx, seat)) for seat in state.playing}
    cards = {name: card_kinds.ask(ctx, name, "vp") for name in sorted(set().union(*owned.values()))}
    theirs = {
        seat: [ctx.cards.this_time(cards[name], "vp", by=player_or_anyone(ctx, seat), whose=seat) for name in names]
        for seat, names in owned.items()
    }
    from_text = _ask_for_points_from_text(ctx, {seat: [cards[name] for name in owned[seat]] for seat in owned})
    state.phase = "over"
    for seat, copies in owned.items():
        extra, worth = from_text.get(seat, 0), dict(zip(copies, (c.number("vp") for c in theirs[seat]), strict=True))
        state.scores[seat] = sum(worth[name] * n for name, n in copies.items()) + extra
        parts = [f"{n * worth[name]} from {name}{f' ×{n}' * (n > 1)}" for name, n in copies.items() if worth[name]]
        parts += [f"{extra} from card text"] if extra else []
        ctx.note(f"{bold(seat)} scores {listed(parts) or 'nothing'}.")
    return ctx.end_game(Ranking.by_score({seat: state.scores[seat] for seat in owned}, "VP"))


def _ask_for_points_from_text(ctx: Ctx, owned: dict[Seat, list[Card]]) -> dict[Seat, int]:
    """Only those whose cards may give any are asked, and all at once."""
    has_unread = [seat for seat, cards in owned.items() if not all(card.text for card in cards)]
    prompt = "The bot lacks the text of some cards. Does any card's text give or cost its owner Victory Points?"
    asked = has_unread if has_unread and ctx.choose("unread", prompt, ["No", "Yes"], by=KEEPER) == "Yes" else []
    box = Field("points", "Points to add (a minus sign takes away)", "0", low=-99, high=99)
    forms = {}
    for seat, cards in owned.items():
        scoring = [card.name for card in cards if _ABOUT_POINTS.search(card.text) and "vp" not in card.varying]
        if scoring or seat in asked:
            such_as = f", such as {listed(scoring[:3])}" if scoring else ""
            prompt = f"Printed Victory Points are counted. What does the text of {seat}'s cards add{such_as}?"
            by = player_or_anyone(ctx, seat)
            forms[seat] = Question(f"text {int(seat)}", prompt, ["Enter the points"], fields=[box], by=by, fact=True)
    answers = ctx.ask_all(*forms.values())
    return {seat: answers[f"text {int(seat)}"]["points"] for seat in forms}
