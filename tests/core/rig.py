"""The real engine with keyed dice, for tests that need to choose interaction ids or reopen the database."""

import itertools

from rollkeep.builtin import CORE
from rollkeep.data_expansions import build
from rollkeep.engine.engine import Engine
from rollkeep.engine.loading import plugins
from rollkeep.engine.loading.added import AddedExpansions
from rollkeep.engine.requests import Invoke, Origin, Person, Press
from rollkeep.engine.transaction import Environment
from rollkeep.terminal.plain_text import text_of
from rollkeep.testing.playtest import new_store
from rollkeep.testing.uploads import examine
from rollkeep_storage.store import Store
from tests.core import toy

ANN, BO = Person(11, "ann"), Person(12, "bo")
_ids = itertools.count(1)


def engine_at(path, *expansions, **world):
    expansions = expansions or [plugins.expansion_of(toy)]
    catalog = plugins.load(CORE, [(each.name, lambda each=each: each) for each in expansions])
    store = Store(path, durable=False) if path.exists() else new_store(path)
    return Engine(
        Environment(catalog, **{"on_by_default": True, "added": AddedExpansions(build, examine), **world}), store
    )


def origin(person=ANN, server=1, channel=5):
    return Origin(str(next(_ids)), server, channel, person)


def invoke(path, person=ANN, **options):
    return Invoke(origin(person), path, options)


def press(response, pick=0, person=ANN, **where):
    return Press(origin(person, **where), response.messages[-1].offers[0].control, (pick,))


def said(engine, request):
    return text_of(engine.handle(request))
