"""The part of a Context that asks players things, and runs procedures of several steps."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Any

from rollkeep.engine.access import consent, gate
from rollkeep.engine.loading.catalog import LoadedExpansion
from rollkeep.engine.questions import menus, procedures, votes, whose_move
from rollkeep.engine.questions.asking import as_json, as_open_question, asked_by, find_step, fits, owners
from rollkeep.engine.questions.procedures import NeedsAnswer
from rollkeep.engine.questions.whose_move import what_is_awaited
from rollkeep.engine.transaction import Running, Transaction
from rollkeep.model.actions import Action, key_of
from rollkeep.model.open_questions import OpenQuestion
from rollkeep.model.party import Hero
from rollkeep.model.procedures import Frame, Procedure
from rollkeep.model.questions import Options, Owners, Question
from rollkeep.model.replies import Field, Reply
from rollkeep.model.text import listed, unmarked
from rollkeep.model.values import Seat
from rollkeep_tables.errors import Refusal

Then = Callable[..., Reply]
Step = Callable[..., Reply | None]
Answers = Mapping[str, Any]
YES, NO = "Yes", "No"


class Flows:
    def __init__(self, tx: Transaction, expansion: LoadedExpansion) -> None:
        self._tx, self._expansion = tx, expansion

    # Typed shortcuts

    def act(self, function: Callable[..., Any], /, *arguments: Any, answers: Answers | None = None) -> Reply:
        """Take the Action with this function as its buttons would, through any sub-menus, or refuse with its reason.

        `arguments` are its first ones, where they pick among several. `answers` are for what it goes on to ask.
        """
        tx, key, questions = self._tx, key_of(function, *arguments), asked_by(self._tx, self._expansion, self)
        ways = [
            (question, path, menus.why_barred(self, path))
            for question in questions
            for path in menus.paths_to(self, menus.actions_of(self, question), function, *arguments)
        ]
        if not ways:  # A waiting step may offer it.
            offered = (c for c in tx.questions if c.expansion == self._expansion.name and c.slot and key in c.options)
            return self.answer(next((stored.slot for stored in offered), key), key, answers=answers)
        question, path, why = min(ways, key=lambda way: (tx.seat not in (owners(way[0]) or [tx.seat]), bool(way[2])))
        if why:
            gate.admit_answer(tx, as_open_question(self._expansion, replace(question, options=[key])))
            raise Refusal(why)
        picked = {find_step(self._expansion, menu.function).name: inner.key for menu, inner in pairwise(path)}
        return self.answer(question.step, path[0].key, answers={**picked, **(answers or {})}, **question.arguments)

    def answer(self, step: Step | str, answer: Any, /, *, answers: Answers | None = None, **arguments: Any) -> Reply:
        """Answer one of this expansion's questions as its button would, once the command has returned this Reply.

        `arguments` pick among several questions for one step. `answers` are for what the step goes on to ask.
        """
        question = self._question(step, arguments, answer)
        if not question.accepts(answer):
            legal = listed(map(unmarked, question.options.values()), "or")
            raise Refusal(f"That is not possible now. The options are {legal}.")
        if not votes.cast(self._tx, question, answer):
            procedures.take_answer(self._tx, question, answer, answers)
        return Reply("")

    def require_question(self, step: Callable[..., Any] | str, /, **arguments: Any) -> None:
        """Refuse unless the acting seat may answer such a question now, for a command that does more than a button."""
        if whose_move.voters(self._tx, self._question(step, arguments)) and not self._tx.member.gm:
            raise Refusal("The group decides that by a vote. /play has the buttons.")

    def show_questions(self) -> None:
        """Put this expansion's open questions under the reply again."""
        self._tx.draft.shows_questions_of, self._tx.must_settle = self._expansion.name, True

    # Procedures

    def start(self, step: Step | str, /, *, answers: Answers | None = None, **arguments: Any) -> Reply:
        """Begin a procedure with `step(ctx, **arguments)`, once the running function has returned.

        A command may return this Reply, which the steps' own replies fill. Arguments are JSON values, Seats or Heroes.
        """
        frame = procedures.new_frame(find_step(self._expansion, step), arguments, answers)
        procedures.start(self._tx, self._expansion.name, frame)
        return Reply("")

    def then(self, step: Step | str, /, *, answers: Answers | None = None, **arguments: Any) -> None:
        """Run a step after this one, ahead of the rest of its procedure. A command's all make one procedure."""
        frame, tx = procedures.new_frame(find_step(self._expansion, step), arguments, answers), self._tx
        if tx.running and tx.running.procedure.expansion == self._expansion.name:
            tx.running.planned.append(frame)
        elif tx.planned and tx.planned.frames and tx.planned.expansion == self._expansion.name:
            tx.planned.frames.append(frame)
        else:
            tx.planned = procedures.start(tx, self._expansion.name, frame)

    def skip_to(self, step: Step | str | None = None) -> None:
        """Drop the later steps of this procedure, up to the next of this kind, or else all of them."""
        frames, name = self._running.procedure.frames, step and find_step(self._expansion, step).name
        while frames[1:] and frames[1].step != name:
            del frames[1]

    def running(self, *steps: Step | str, **arguments: Any) -> bool:
        """Whether one of these steps, or any of this expansion's, is waiting or planned with these `arguments`."""
        return bool(self._procedures(steps, **arguments))

    def stop(self, *steps: Step) -> None:
        """Abandon the procedures that `running` would find, but for the one that calls this."""
        tx, stopped = self._tx, self._procedures(steps)
        tx.procedures[:] = [p for p in tx.procedures if p not in stopped or (tx.running and p is tx.running.procedure)]

    def step_name(self, step: Step | str) -> str:
        """A step's name, to keep in the state and give to `start` or `then` later."""
        return find_step(self._expansion, step).name

    # Asking from a step. The step waits, and is run again from its top with the answer.

    def choose(
        self,
        name: str,
        prompt: str,
        options: Options,
        *,
        by: Owners | None = None,
        picks: tuple[int, int] | None = None,
        secret: bool = False,
        fact: bool = False,
        chances: Mapping[str, Fraction] | None = None,
        harmless: str = "",
        picture: str = "",
        says: str | Mapping[str, str] = "",
    ) -> Any:
        """In a step, the value that is picked. `by` is whoever began the procedure unless given; see Question.

        A lone option is taken without asking, unless the question is secret.
        """
        asked = Question(
            name, prompt, options, picks=picks, secret=secret, fact=fact, chances=chances or {}, harmless=harmless
        )
        asked = replace(asked, by=self._or_starter(by), picture=picture, says=says)
        question = as_open_question(self._expansion, asked)
        if len(question.options) == 1 and not secret and name not in self._answers:
            return list(question.options) if picks else next(iter(question.options))
        return self._all([question])[name]

    def choose_action(
        self,
        name: str,
        prompt: str,
        actions: Iterable[Action],
        *,
        by: Owners | None = None,
        secret: bool = False,
        fact: bool = False,
        picture: str = "",
        says: str | Mapping[str, str] = "",
    ) -> Reply | None:
        """In a step, offer the legal ones of these actions as `choose` would, and take the one that is picked."""
        if not (legal := menus.legal(self, actions)):
            raise Refusal(menus.NOTHING_TO_DO)
        asked = menus.offering(Question(name, prompt), legal)
        choose = partial(self.choose, by=by, secret=secret, fact=fact, picture=picture, says=says)
        return self._perform(legal[choose(name, prompt, asked.options, chances=asked.chances, harmless=asked.harmless)])

    def given(self, name: str, default: Any = None) -> Any:
        """In a step, one of a shortcut's `answers` that no button asks for, such as a name of the player's own."""
        answer = self._answers.get(name)
        return default if answer is None else answer

    def confirm(self, name: str, prompt: str, *, by: Owners | None = None, harmless: bool | None = None) -> bool:
        """In a step, yes or no."""
        absent = "" if harmless is None else YES if harmless else NO
        return bool(self.choose(name, prompt, [YES, NO], by=by, harmless=absent) == YES)

    def fill_in(
        self, name: str, prompt: str, button: str, fields: Sequence[Field], *, by: Owners | None = None, says: str = ""
    ) -> dict[str, Any]:
        """In a step, a form's values by their names."""
        form = Question(name, prompt, [button], by=self._or_starter(by), fields=fields, says=says)
        return dict(self.ask_all(form)[name])

    def choose_each(
        self,
        name: str,
        prompt: str,
        options: Options | Callable[[Seat], Options],
        *,
        by: Sequence[Seat],
        sealed: bool = False,
        in_turn: bool = False,
        harmless: str = "",
    ) -> dict[Seat, str]:
        """In a step, the value that each of these seats picks: all at once, or `in_turn`.

        Given a function, each seat has options of its own, such as its hand. If `sealed`, it alone sees them.
        """
        if callable(options):
            own = [
                Question(f"{name} {int(seat)}", prompt, options(seat), by=seat, secret=sealed, harmless=harmless)
                for seat in by
            ]
            for together in [[question] for question in own] if in_turn else [own]:
                self.ask_all(*together)
            return {seat: str(self._answers[f"{name} {int(seat)}"]) for seat in by}
        stored = as_open_question(
            self._expansion, Question(name, prompt, options, by=by, each=True, sealed=sealed, harmless=harmless)
        )
        picked = {seat: self._answers.get(stored.slot_of(seat)) for seat in stored.owners}
        if left := [seat for seat, answer in picked.items() if not stored.accepts(answer)]:
            turn = replace(stored, owners=left[:1], key=f"{stored.key} {int(left[0])}")
            raise NeedsAnswer([turn if in_turn else replace(stored, owners=left)])
        return {seat: str(answer) for seat, answer in picked.items()}

    def ask_all(self, *questions: Question) -> dict[str, Any]:
        """In a step, ask these at once, and give their answers by name when all are in.

        One that goes to a step of its own has no name: this step waits for as long as it keeps asking that.
        """
        return self._all(
            [as_open_question(self._expansion, question) for question in menus.with_buttons(self, questions)]
        )

    def ask_any(self, *questions: Question) -> tuple[str, Any]:
        """In a step, ask these at once, and give the name and answer of the first to be answered."""
        asked = [as_open_question(self._expansion, question) for question in menus.with_buttons(self, questions)]
        for question in asked:
            if question.accepts(self._answers.get(question.slot)):
                return question.slot, self._answers[question.slot]
        raise NeedsAnswer(asked)

    def wait_while(self, is_busy: object) -> None:
        """In a planned step, wait without asking for as long as this holds, as when a fight must end first."""
        if is_busy:
            raise NeedsAnswer([])

    def consenting(self, heroes: Sequence[Hero], what: str) -> list[Hero]:
        """In a step, those of these heroes whose players agree to a risk or cost. `what` completes "Will Kira …?".

        Nobody is asked about the acting seat's own heroes, or if the GM decides.
        """
        tx = self._tx
        exempt = self._answers.setdefault(
            f"who proposed to {what}", 0 if consent.is_gm(tx) or tx.has_consent else int(tx.seat)
        )
        asked = [hero for hero in heroes if exempt and hero.seat != exempt]
        questions = []
        for hero in asked:
            slot, says = f"{hero} may {what}", {YES: f"{hero} will {what}.", NO: f"{hero} will not {what}."}
            questions.append(Question(slot, f"Will {hero} {what}?", [YES, NO], by=hero.seat, harmless=NO, says=says))
        answers = self.ask_all(*questions)
        return [hero for hero in heroes if answers.get(f"{hero} may {what}", YES) == YES]

    # The short form of a procedure that asks one question

    def ask(
        self,
        then: Then,
        prompt: str,
        options: Options,
        *,
        by: Owners | None = None,
        each: bool = False,
        secret: bool = False,
        picks: tuple[int, int] | None = None,
        **arguments: Any,
    ) -> None:
        """Offer a question that stays open until it is answered, and then run `then(ctx, value, **arguments)`.

        `by` is the acting seat unless given. The rest is as for a Question.
        """
        self._ask(Question(then, prompt, options, arguments=arguments, each=each, secret=secret, picks=picks), by)

    def ask_form(
        self,
        then: Then,
        prompt: str,
        button: str,
        fields: Sequence[Field],
        *,
        by: Owners | None = None,
        **arguments: Any,
    ) -> None:
        """Offer a button that opens one to five boxes, and later run `then(ctx, values_by_name, **arguments)`."""
        if not fields:
            raise ValueError("a form has one to five fields")
        self._ask(Question(then, prompt, [button], arguments=arguments, fields=fields), by)

    def waiting(self, *thens: Then, by: Seat | None = None) -> bool:
        """Whether `ask` has a question open for these continuations, or any of this expansion's. `by` is its owner."""
        return bool(self._asked(thens, by))

    def withdraw(self, *thens: Then, by: Seat | None = None) -> None:
        """Close the questions that `waiting` would find."""
        gone = self._asked(thens, by)
        self._tx.procedures[:] = [procedure for procedure in self._tx.procedures if procedure not in gone]

    def _take(self, actions: Iterable[Action], key: str) -> Reply | None:
        """What a tap on a menu runs."""
        action = next((action for action in actions if action.key == key and not menus.refusal(self, action)), None)
        if action is None:
            raise Refusal("That is not possible any more.")
        return self._perform(action)

    def _perform(self, action: Action) -> Reply | None:
        if not menus.is_menu(action.function):
            return action.take(self)
        name, actions = find_step(self._expansion, action.function).name, action.function(self, *action.arguments)
        return self.choose_action(name, action.prompt or action.label, actions, picture=action.picture)

    @property
    def _running(self) -> Running:
        if self._tx.running is None:
            raise TypeError("only a @step can wait for an answer: begin one with ctx.start")
        return self._tx.running

    @property
    def _answers(self) -> dict[str, Any]:
        return self._running.procedure.frames[0].answers

    def _or_starter(self, by: Owners | None) -> Owners:
        return self._running.procedure.started_by if by is None else by

    def _all(self, questions: list[OpenQuestion]) -> dict[str, Any]:
        answers = self._answers
        if unanswered := [question for question in questions if not question.accepts(answers.get(question.slot))]:
            raise NeedsAnswer(unanswered)
        self._running.read.append(questions)
        return {question.slot: answers[question.slot] for question in questions}

    def _procedures(self, steps: Sequence[Step | str], /, **arguments: Any) -> list[Procedure]:
        """A follow-up has spent nothing yet, so it does not count."""
        if not self._tx.procedures:
            return []
        names = {find_step(self._expansion, step).name for step in steps}
        own = (p for p in self._tx.procedures if p.expansion == self._expansion.name and not (p.answered or p.question))

        def is_wanted(frame: Frame) -> bool:
            return (not names or frame.step in names) and as_json(arguments).items() <= frame.arguments.items()

        return [p for p in own if any(map(is_wanted, p.frames))]

    def _question(self, step: Step | str, arguments: Mapping[str, Any], answer: Any = None) -> OpenQuestion:
        """The question as it is derived now: the acting seat's own if there is one. Refused unless they may answer."""
        tx, expansion, wanted = self._tx, self._expansion, as_json(arguments).items()
        asked = [
            as_open_question(expansion, question)
            for question in menus.with_buttons(self, asked_by(tx, expansion, self))
        ]
        asked += [stored for stored in tx.questions if stored.expansion == expansion.name and stored.procedure]
        slot, then = (step, None) if isinstance(step, str) else ("", find_step(expansion, step).name)
        found = [c for c in asked if c.slot == slot and then in (None, c.then) and wanted <= c.arguments.items()]
        if not found:
            raise Refusal(f"That cannot be done now. {what_is_awaited(tx, asked)}".strip())
        stored = min(found, key=lambda c: (tx.seat not in (c.owners or [tx.seat]), not c.accepts(answer)))
        gate.admit_answer(tx, stored)
        held = next((held for held in tx.questions if held.key == stored.key and held.looks_like(stored)), stored)
        if not held.votes:  # An earlier release may have given the same buttons other values.
            held.options = stored.options
        return held

    def _ask(self, question: Question, by: Owners | None) -> None:
        step = find_step(self._expansion, question.step)
        if step.is_step or not fits(step, "", **question.arguments):
            raise TypeError(f"{step.name} is not a @continuation that takes {sorted(question.arguments)}")
        stored = as_open_question(self._expansion, replace(question, by=self._tx.seat if by is None else by))
        asked = replace(stored, key=step.name, slot=step.name, arguments={})
        procedures.start(self._tx, self._expansion.name, Frame(step.name, stored.arguments, question=asked))

    def _asked(self, thens: Sequence[Then], owner: Seat | None) -> list[Procedure]:
        """The procedures of `ask` that still wait for this seat, or for anyone."""
        names, found = {then.__name__ for then in thens}, []
        for procedure in self._tx.procedures:
            asked = procedure.question
            if asked and procedure.expansion == self._expansion.name and (not names or asked.then in names):
                answers = procedure.frames[0].answers
                seats = [seat for seat in asked.owners or [Seat(0)] if answers.get(asked.slot_of(seat)) is None]
                found += [procedure] if seats and owner in (None, *seats) else []
        return found
