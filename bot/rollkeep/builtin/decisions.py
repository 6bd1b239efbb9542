"""/campaign decide: how the group settles a question that is put to several players."""

from typing import Annotated

from rollkeep.engine.context.core import CoreContext
from rollkeep.model.commands import Option, command
from rollkeep.model.replies import Button, Reply
from rollkeep.model.started import Fallback, Rule
from rollkeep.model.text import counted, listed
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

RULES: dict[Rule, str] = {
    "first": "First tap",
    "leader": "The leader",
    "majority": "A majority",
    "everyone": "Everyone",
}


def _term(name: str, value: object) -> str:
    """One change to the rules, to follow "so that"."""
    who = {"first": "the first tap", "leader": "the leader", "majority": "a majority", "everyone": "everyone together"}
    late = {"most votes": "goes to the option with most votes", "leader": "goes the leader's way"}
    return {
        "by": f"{who.get(str(value))} decides",
        "hours": f"a vote runs for {value} hours" if value != 1 else "a vote runs for an hour",
        "fallback": f"a vote at its deadline {late.get(str(value), 'stays open')}",
        "sealed": f"votes are {'secret until the result' if value else 'open'}",
        "leader": f"{value} is the leader",
    }[name]


@command("campaign decide", access="gm")
def decide(
    ctx: CoreContext,
    by: Annotated[Rule | None, "The first tap, the leader, a majority, or everyone in agreement."] = None,
    hours: Annotated[int | None, Option("How long a vote runs after its first vote.", low=1, high=720)] = None,
    fallback: Annotated[Fallback | None, "What settles a vote at its deadline."] = None,
    sealed: Annotated[bool | None, "Keep each vote secret until the result."] = None,
    leader: Annotated[Seat | None, "The leader, if not whoever began the campaign."] = None,
) -> Reply:
    """Choose how the group makes its decisions."""
    rules = ctx.decisions
    if leader is not None and leader not in ctx.players:
        raise Refusal(f"{leader} is not a player here, so they cannot lead. They can join with /play.")
    if sealed is False and rules.sealed and any(question.votes for question in ctx.questions):
        raise Refusal("A sealed vote is under way. Votes can be opened once it is decided.")
    given = {"by": by, "hours": hours, "fallback": fallback, "sealed": sealed, "leader": leader}
    changes = {name: value for name, value in given.items() if value not in (None, vars(rules)[name])}
    is_set_up = ctx.started.game and not ctx.started.begun and ctx.started.by == ctx.seat
    takes_a_say_away = rules.by != "first" or by == "leader"
    if changes and takes_a_say_away and not is_set_up:
        terms = listed(_term(name, value) for name, value in changes.items())
        ctx.require_consent(f"change how the group decides, so that {terms}")
    vars(rules).update(changes)
    if by is None:
        ctx.button(*(Button(text, "campaign decide", {"by": rule}) for rule, text in RULES.items() if rule != rules.by))
    if rules.by == "first":
        return Reply("The first tap decides for the group.")
    headline = {
        "leader": f"{ctx.leader() or 'The leader'} decides for the group, and the others' taps are advice.",
        "majority": "A majority decides for the group.",
        "everyone": "The group decides once everyone agrees.",
    }[rules.by]
    late = {
        "most votes": "the option with most votes wins",
        "leader": "the leader's vote wins, or else the option with most votes",
    }.get(rules.fallback)
    return Reply(
        headline,
        f"{counted(rules.hours, 'hour')} after the first vote, {late}. A tie goes to the earliest vote."
        if late
        else "A vote has no deadline.",
        "Votes are sealed until the result." if rules.sealed else "",
        ctx.bot_obstacle("post", "close a vote at its deadline") if late else "",
    )
