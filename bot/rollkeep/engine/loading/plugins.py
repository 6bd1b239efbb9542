"""Finding expansions. Each is loaded on its own, so that a broken one is reported and the rest still run."""

import logging
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from importlib.metadata import entry_points

import pluggy

from rollkeep.engine.loading.catalog import Catalog
from rollkeep.model.expansion import Expansion
from rollkeep_tables.errors import Refusal

GROUP = "rollkeep"
log = logging.getLogger(__name__)
Loader = tuple[str, Callable[[], Expansion]]


class Hooks:
    @pluggy.HookspecMarker(GROUP)(firstresult=True)
    def rollkeep_expansion(self) -> None:
        """Return this plugin's Expansion."""


def expansion_of(plugin: object) -> Expansion:
    manager = pluggy.PluginManager(GROUP)
    manager.add_hookspecs(Hooks)
    manager.register(plugin)
    manager.check_pending()
    expansion = manager.hook.rollkeep_expansion()
    if not isinstance(expansion, Expansion):
        raise Refusal("it needs a @hookimpl called rollkeep_expansion that returns an Expansion")
    return expansion


def installed() -> Iterator[Loader]:
    for entry in sorted(entry_points(group=GROUP), key=lambda entry: entry.name):
        yield entry.name, partial(lambda load: expansion_of(load()), entry.load)


def load(core: Expansion, loaders: Iterable[Loader]) -> Catalog:
    catalog = Catalog(core)
    for name, loader in loaders:
        try:
            catalog.add(loader())
        except Refusal as error:
            catalog.failures[name] = str(error)
        except (Exception, SystemExit) as error:
            log.debug("The plugin %s failed to load.", name, exc_info=True)
            catalog.failures[name] = f"{type(error).__name__}: {error}"
    catalog.drop_broken_links()
    for name, cause in catalog.failures.items():
        log.warning("The expansion %s is left out: %s", name, cause)
    return catalog
