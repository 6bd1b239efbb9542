"""Putting the parts together."""

import logging
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path

from rollkeep.builtin import CORE
from rollkeep.config import Config
from rollkeep.data_expansions import build, in_folder
from rollkeep.engine.engine import Engine
from rollkeep.engine.loading import plugins
from rollkeep.engine.loading.added import AddedExpansions
from rollkeep.engine.loading.catalog import Catalog
from rollkeep.engine.transaction import Environment
from rollkeep.service.workers import Workers
from rollkeep.testing.uploads import examine
from rollkeep_storage.store import Store
from rollkeep_tables.errors import Refusal


def start_logging(config: Config) -> None:
    if config.log_level not in logging.getLevelNamesMapping():
        raise Refusal(f"ROLLKEEP_LOG must be DEBUG, INFO, WARNING or ERROR, not {config.log_level}.")
    # The libraries stay at warnings: below that, discord.py logs tokens and players' messages.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("rollkeep").setLevel(config.log_level)


def load_catalog(config: Config) -> Catalog:
    return plugins.load(CORE, chain(plugins.installed(), in_folder(config.expansions, Catalog(CORE).core.roots)))


@contextmanager
def open_engine(config: Config, database: Path, *, on_by_default: bool, durable: bool = True) -> Iterator[Engine]:
    with closing(Store(database, durable=durable)) as store, closing(Workers()) as workers:
        added = AddedExpansions(build, examine)
        yield Engine(
            Environment(
                load_catalog(config), on_by_default, offload=workers.call, offload_alone=workers.call_alone, added=added
            ),
            store,
        )
