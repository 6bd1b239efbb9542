"""Roll tables: their YAML and stored forms, rolling them to the end, and their exact odds."""

from rollkeep_tables.tables.chances import table_odds
from rollkeep_tables.tables.links import check_links, qualified
from rollkeep_tables.tables.model import Finder, Outcome, Result, Row, Step, Table
from rollkeep_tables.tables.rolling import roll_table
from rollkeep_tables.tables.schema import json_schema
from rollkeep_tables.tables.stored import from_json, to_json
from rollkeep_tables.tables.yaml_reader import load_yaml
from rollkeep_tables.tables.yaml_writer import dump_yaml

__all__ = [
    "Finder",
    "Outcome",
    "Result",
    "Row",
    "Step",
    "Table",
    "check_links",
    "dump_yaml",
    "from_json",
    "json_schema",
    "load_yaml",
    "qualified",
    "roll_table",
    "table_odds",
    "to_json",
]
