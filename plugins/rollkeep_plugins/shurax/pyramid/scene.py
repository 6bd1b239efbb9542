"""Playing the agenda: a list of small steps, run in order until one needs an answer.

A step that waits is run again from its top after each answer, so it asks first and changes things last. That way it
always sees the party as it is now, however many days the answer took.
"""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Concatenate, ParamSpec

from rollkeep.api import ANYONE, Field, Hero, Refusal, Reply, Seat, continuation, listed
from rollkeep_plugins.shurax.loot import Kind, roll_loot
from rollkeep_plugins.shurax.missing import ask_missing, drop_pauses
from rollkeep_plugins.shurax.pyramid.state import Step
from rollkeep_plugins.shurax.ravager.calling import PYRAMID_TASK, awaits_the_pyramid, require_heroes
from rollkeep_plugins.shurax.resuming import Register, later, resumable
from rollkeep_plugins.shurax.state import Ctx
from rollkeep_plugins.shurax.vitals import living

P = ParamSpec("P")
Options = Iterable[str] | Mapping[str, str]
NO_HEROES = "No hero has joined, so roll this one yourselves. After /party join, I roll it for you."
BY_HAND = "Play it by hand"

step = Register[None]()
"""Declares `function(scene, **arguments)` as a step."""


class Waiting(Exception):
    """The step cannot go on until someone answers."""


class Scene:
    """One command's run through the agenda."""

    def __init__(self, ctx: Ctx) -> None:
        self.ctx = ctx
        self.pyramid = ctx.state.pyramid
        self.gained: list[str] = []
        self._news: list[str] = []
        self._planned: list[Step] = []
        self._awaited: list[Seat] = []
        self.asides: list[Callable[[], None]] = []
        """Each asks a question that holds nothing up, so it is put after the one that does."""

    # Telling

    def say(self, news: str) -> None:
        """Add to the outcome, which stands above the dice. The first thing said is the headline."""
        self._news.append(news)

    def announce(self, title: str, news: str = "") -> None:
        """Say which Chamber this is, and what it holds."""
        route = self.pyramid.route
        place = f"{'Dream ' if self.pyramid.dream else ''}Chamber {route.position}, " if route else ""
        self.say(f"{place}{title}{f': {news}' if news else ''}")

    def loot(self, kind: Kind, hero: Hero | None) -> None:
        haul = roll_loot(self.ctx, kind, hero)
        self.gained += haul.gained
        self.say(haul.news)

    # Planning

    def then(self, function: Callable[Concatenate["Scene", P], None], /, *args: P.args, **kwargs: P.kwargs) -> None:
        """Play a step once this one is over, ahead of the rest of the agenda. Arguments are JSON values."""
        arguments = inspect.signature(function).bind(self, *args, **kwargs).arguments
        self._planned.append(Step(function.__name__, dict(list(arguments.items())[1:])))

    def cut_short(self) -> None:
        """Drop what is left of this Chamber. In an expedition, the agenda's last step is the way on, and stays."""
        agenda = self.pyramid.agenda
        agenda[1:] = agenda[-1:] if self.pyramid.route else []

    def clear(self) -> None:
        self.pyramid.agenda.clear()
        self._close_questions()

    # Asking

    @property
    def answers(self) -> dict[str, Any]:
        """The present step's answers by question, where it may also keep its progress."""
        return self.pyramid.agenda[0].answers

    @property
    def is_new(self) -> bool:
        """Whether the present step has yet to ask anything."""
        return not (self.pyramid.agenda[0].asked or self.answers)

    def is_at(self, name: str) -> bool:
        """Whether the step of this name is the one that waits."""
        return bool(self.pyramid.agenda) and self.pyramid.agenda[0].name == name

    def heroes(self, names: Iterable[str] | None = None) -> list[Hero]:
        """The living heroes, or those of them with these names."""
        wanted = None if names is None else set(names)
        return [hero for hero in living(self.ctx) if wanted is None or hero.name in wanted]

    def offer(
        self, key: str, prompt: str, options: Options, by: Sequence[Seat] = ANYONE, picks: tuple[int, int] | None = None
    ) -> Any:
        """Ask once. Gives the answer, or None until there is one that is still legal."""
        labels = dict(options) if isinstance(options, Mapping) else {option: option for option in options}
        answer = self.answers.get(key)
        if answer is not None and all(value in labels for value in (answer if isinstance(answer, list) else [answer])):
            return answer
        if self._must_ask(key, by):
            self.ctx.ask(pyramid_answer, prompt, labels, by=by, picks=picks, key=key)
        return None

    def offer_form(
        self, key: str, prompt: str, button: str, fields: Sequence[Field], by: Sequence[Seat] = ANYONE
    ) -> dict[str, Any] | None:
        if key not in self.answers and self._must_ask(key, by):
            self.ctx.ask_form(pyramid_answer, prompt, button, fields, by=by, key=key)
        return self.answers.get(key)

    def choose(
        self, key: str, prompt: str, options: Options, by: Sequence[Seat] = ANYONE, picks: tuple[int, int] | None = None
    ) -> Any:
        """As `offer`, but the step waits here for the answer."""
        answer = self.offer(key, prompt, options, by, picks)
        if answer is None:
            raise Waiting
        return answer

    def read_card(self, prompt: str, button: str, fields: Sequence[Field]) -> dict[str, Any] | None:
        """Wait for a form about a card. None if the group would rather run this Gallery itself."""
        if self.offer("by hand", prompt, [BY_HAND]):
            self.say("The group plays this Gallery by hand.")
            return None
        card = self.offer_form("card", "Or I run it for you:", button, fields)
        if card is None:
            raise Waiting
        return card

    def settle(self, seat: Seat, *keys: str) -> None:
        """Close a player's questions, once they have answered one of several alternatives."""
        self.ctx.withdraw(pyramid_answer, by=seat)
        current = self.pyramid.agenda[0]
        current.asked = [key for key in current.asked if key not in keys]

    def lacks(self, heroes: Sequence[Hero], *stats: str) -> bool:
        """Whether any of these stats is not on a sheet yet. If so, its player is asked."""
        lacking = [hero for hero in heroes if any(hero[stat] is None for stat in stats)]
        then = later(pyramid_go_on)
        asked = {name for pause in self.ctx.state.paused if pause.then == then for name in pause.heroes}
        if unasked := [hero for hero in lacking if hero.name not in asked]:
            ask_missing(self.ctx, unasked, stats, then)
            self.say(f"I need a number for {listed(unasked)}, just this once. /hero ranks takes a whole card.")
        self._awaited += [hero.seat for hero in lacking]
        return bool(lacking)

    def need(self, heroes: Sequence[Hero], *stats: str) -> None:
        """Wait here until these heroes have these stats on their sheets."""
        if self.lacks(heroes, *stats):
            raise Waiting

    # Running

    def play(self) -> Reply:
        """Run what is planned, then the agenda, until a step waits or none is left."""
        agenda = self.pyramid.agenda
        agenda[:0] = self._planned
        while agenda:
            self._planned, self._awaited = [], []
            try:
                self._run(agenda[0])
            except Waiting:
                break
            self._close_questions()
            agenda[:1], self._awaited = self._planned, []
        for ask in self.asides:
            ask()
        self._pass_the_move()
        awaited = listed(dict.fromkeys(self._awaited))
        news = self._news or [f"Noted. The next answer is for {awaited} to give." if awaited else "Noted."]
        return Reply(*news, data={"gained": self.gained})

    def ask_again(self) -> None:
        """Close the open questions, so that `play` asks them afresh."""
        self._close_questions()
        self.pyramid.agenda[0].asked.clear()

    def _run(self, current: Step) -> None:
        function = step.find(current.name, current.arguments)
        if function is None:
            raise Refusal("The stored Chamber cannot be played. Use /undo, or else /pyramid abandon.")
        function(self, **current.arguments)

    def _must_ask(self, key: str, by: Sequence[Seat]) -> bool:
        self._awaited += by
        asked = self.pyramid.agenda[0].asked
        if key in asked:
            return False
        asked.append(key)
        return True

    def _close_questions(self) -> None:
        self.ctx.withdraw(pyramid_answer)
        drop_pauses(self.ctx, pyramid_go_on.__name__)

    def _pass_the_move(self) -> None:
        turns, awaited = self.ctx.turns, self._awaited
        if awaits_the_pyramid(self.ctx) and turns.task != PYRAMID_TASK:
            turns.stop()  # The heroes' turn outside is over.
        if turns.order and turns.task != PYRAMID_TASK:
            return  # The Ravager has the move, or the group runs its own turns.
        if set(awaited) - {self.ctx.seat, *turns.waiting}:
            turns.hand_to(*awaited, task=PYRAMID_TASK)
        elif set(awaited) & set(turns.waiting):
            for seat in set(turns.waiting) - set(awaited):
                turns.finish(seat)
        elif turns.order:
            turns.stop()


@continuation
def pyramid_answer(ctx: Ctx, answer: Any, key: str) -> Reply:
    require_heroes(ctx, "decide for the party")
    agenda = ctx.state.pyramid.agenda
    if not agenda or key not in agenda[0].asked:
        return Reply(
            "The party has moved on from that question. /pyramid resume asks the present one.", data={"gained": []}
        )
    agenda[0].asked.remove(key)
    agenda[0].answers[key] = answer
    return Scene(ctx).play()


@resumable
def pyramid_go_on(ctx: Ctx) -> Reply:
    return Scene(ctx).play()
