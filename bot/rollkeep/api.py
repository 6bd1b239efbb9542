"""All that a plugin may use. What a release lists in docs/api.md works in the next, unless CHANGELOG.md says not."""

from rollkeep.engine.context.context import Context
from rollkeep.engine.effects.heeding import heeds
from rollkeep.engine.effects.menu import APPLY_EFFECT, EFFECT_MENU
from rollkeep.engine.effects.people import Deed
from rollkeep.engine.effects.rules import Effects
from rollkeep.model.actions import Action
from rollkeep.model.blocks import Block, Button, Facts, Grid, Meter, Picture, Secret, Section
from rollkeep.model.cards import DIE_KIND, Card, CardKind, Needed, Placeholders
from rollkeep.model.chances import percent
from rollkeep.model.commands import Option, command, continuation, menu, modules_in, step
from rollkeep.model.effects.clauses import PARTY, Clause, Reading, walk
from rollkeep.model.effects.lasting import words_on
from rollkeep.model.effects.reading import read_effect
from rollkeep.model.effects.vocabulary import Verb, Vocabulary
from rollkeep.model.effects.wording import worded
from rollkeep.model.expansion import Expansion, hookimpl
from rollkeep.model.fighters import Fighter
from rollkeep.model.fights import Fight
from rollkeep.model.maps import Map
from rollkeep.model.names import fold, look_up, named
from rollkeep.model.party import Counter, Hero, Party
from rollkeep.model.questions import ANYONE, KEEPER, Progress, Question
from rollkeep.model.ranking import Ranking
from rollkeep.model.replies import Field, Reply
from rollkeep.model.settings import Setting
from rollkeep.model.text import bold, counted, did_you_mean, listed, singular, tally
from rollkeep.model.upgrades import SavedCampaign, upgrade
from rollkeep.model.values import Between, File, Internal, Seat
from rollkeep.pictures.cards import CardFace, hand_picture, tableau_picture
from rollkeep.pictures.maps import map_picture
from rollkeep.pictures.meters import meter_picture
from rollkeep_tables.card_lists import read_cards
from rollkeep_tables.decks import DISCARD, PILE, PLAY, REMOVED, SUPPLY, Deck, face_down, hand, holder
from rollkeep_tables.dice import Die
from rollkeep_tables.errors import Refusal
from rollkeep_tables.symbols import SymbolDie, pool_odds
from rollkeep_tables.tables import Result, Row, Table

__all__ = [
    "ANYONE",
    "APPLY_EFFECT",
    "DIE_KIND",
    "DISCARD",
    "EFFECT_MENU",
    "KEEPER",
    "PARTY",
    "PILE",
    "PLAY",
    "REMOVED",
    "SUPPLY",
    "Action",
    "Between",
    "Block",
    "Button",
    "Card",
    "CardFace",
    "CardKind",
    "Clause",
    "Context",
    "Counter",
    "Deck",
    "Deed",
    "Die",
    "Effects",
    "Expansion",
    "Facts",
    "Field",
    "Fight",
    "Fighter",
    "File",
    "Grid",
    "Hero",
    "Internal",
    "Map",
    "Meter",
    "Needed",
    "Option",
    "Party",
    "Picture",
    "Placeholders",
    "Progress",
    "Question",
    "Ranking",
    "Reading",
    "Refusal",
    "Reply",
    "Result",
    "Row",
    "SavedCampaign",
    "Seat",
    "Secret",
    "Section",
    "Setting",
    "SymbolDie",
    "Table",
    "Verb",
    "Vocabulary",
    "bold",
    "command",
    "continuation",
    "counted",
    "did_you_mean",
    "face_down",
    "fold",
    "hand",
    "hand_picture",
    "heeds",
    "holder",
    "hookimpl",
    "listed",
    "look_up",
    "map_picture",
    "menu",
    "meter_picture",
    "modules_in",
    "named",
    "percent",
    "pool_odds",
    "read_cards",
    "read_effect",
    "singular",
    "step",
    "tableau_picture",
    "tally",
    "upgrade",
    "walk",
    "worded",
    "words_on",
]
