"""Counting the public messages of a scripted group, by the Discord front end's own rules for growing one."""

from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import patch

from rollkeep.discord_bot import growing, layout
from rollkeep.engine.engine import Engine
from rollkeep.engine.requests import Press
from rollkeep.model.blocks import Picture
from rollkeep.model.values import File
from tests.games.group import Group


class Channel:
    """Nobody chats in it, and the bot may do all that it asks for."""

    def __init__(self):
        self.visit = None

    def take(self, request, response):
        """How many messages a response adds, with any status that it pins."""
        public = replace(response, messages=[_drawn(message) for message in response.messages if not message.private])
        grown = self.visit.grown_by(public) if self.visit and isinstance(request, Press) else None
        posts = [grown] if grown else layout.posts(public)
        if grown or (response.effects.in_play and growing.leads_on(posts[-1])):
            self.visit = growing.visit_after(response, 0, posts[-1])
        elif self.visit:
            self.visit.pass_over(response)
        return (0 if grown else len(posts)) + response.effects.post_board


def _drawn(message):
    """Only the place that a picture takes matters here."""
    blocks = [replace(b, file=File(f"{b.name}.png", b"png")) if isinstance(b, Picture) else b for b in message.blocks]
    return replace(message, blocks=blocks)


class _Tally:
    """One group's messages, put down to the round and the turn in which the request was made."""

    def __init__(self, group):
        self.group, self.channel = group, Channel()
        self.round, self.turn, self.in_turn = 0, None, 0

    def count(self, request, response):
        if getattr(request, "path", "") == "play":
            self.round = response.data["round"]
        if added := self.channel.take(request, response):
            self.group.costs[self.round].messages += added
            self.in_turn += added
        if response.event and (turn := self.group.table._tx().campaign.meta.turn) != self.turn:
            if self.turn and self.round:
                self.group.costs[self.round].turns.append(self.in_turn)
            self.turn, self.in_turn = turn, 0


@contextmanager
def counting_messages():
    """Fill in the `messages` and `turns` of the costs of each Group that is made meanwhile."""
    tallies, make_group, handle = {}, Group.__init__, Engine.handle

    def make(group, table, *arguments, **options):
        make_group(group, table, *arguments, **options)
        tallies.clear()
        tallies[table._session.engine] = _Tally(group)

    def counted(engine, request):
        response = handle(engine, request)
        if engine in tallies:
            tallies[engine].count(request, response)
        return response

    with patch.object(Group, "__init__", make), patch.object(Engine, "handle", counted):
        yield
