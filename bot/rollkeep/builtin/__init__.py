"""The commands that every server has. They are declared just as a plugin's are."""

from rollkeep.builtin import (
    absence,
    campaign,
    channels,
    decisions,
    effects,
    fair,
    going_on,
    help,
    hidden,
    keeper,
    log,
    orders,
    party,
    play,
    post,
    privacy,
    proposals,
    questions,
    reminders,
    settings,
    start,
    status,
    turns,
    undo,
)
from rollkeep.builtin.cards import browse as card_browse
from rollkeep.builtin.cards import edit, history, importing, matching, readings, renaming, transfer
from rollkeep.builtin.cards.scans import correcting, sending
from rollkeep.builtin.cards.scans import pages as scan_pages
from rollkeep.builtin.decks import building, card_text, moves, piles
from rollkeep.builtin.decks import manage as deck_manage
from rollkeep.builtin.decks import odds as deck_odds
from rollkeep.builtin.decks import views as deck_views
from rollkeep.builtin.dice import macros, odds, roll, symbols
from rollkeep.builtin.expansions import adding as expansion_adding
from rollkeep.builtin.expansions import export as expansion_export
from rollkeep.builtin.expansions import switches
from rollkeep.builtin.fights import commands as fight_commands
from rollkeep.builtin.fights import panel as fight_panel
from rollkeep.builtin.fix import menu as fix_menu
from rollkeep.builtin.fix import typed as typed_fix
from rollkeep.builtin.gm import asking, secrets
from rollkeep.builtin.maps import manage as map_manage
from rollkeep.builtin.maps import photo as table_photo
from rollkeep.builtin.maps import tokens
from rollkeep.builtin.plain import menu as plain_menu
from rollkeep.builtin.tables import adding, browse, editing
from rollkeep.builtin.tables import manage as table_manage
from rollkeep.builtin.tables import roll as table_roll
from rollkeep.engine.context.core import CoreContext
from rollkeep.engine.effects import by_hand, playing
from rollkeep.engine.effects import menu as effect_menu
from rollkeep.model.expansion import API_VERSION, Expansion
from rollkeep.model.party import Counter
from rollkeep.model.settings import CURRENCY, ENTERED_DICE, JOINING, PASS_AT_DEADLINE

QUESTIONS = [start.questions, fight_panel.questions, plain_menu.questions]


def _advance(ctx: CoreContext) -> None:
    if ctx.is_plain and (ctx.party.starting or any(hero.is_nameless for hero in ctx.party.heroes)):
        ctx.give_sheets()  # To whoever has just joined.
    fight_panel.advance(ctx)
    effects.follow_turns(ctx)


CORE = Expansion(
    name="campaign",
    title="Rollkeep",
    api=API_VERSION,
    commands=[
        start,
        play,
        roll,
        hidden,
        post,
        odds,
        macros,
        table_roll,
        browse,
        adding,
        editing,
        table_manage,
        deck_manage,
        deck_views,
        deck_odds,
        moves,
        card_text,
        building,
        piles,
        map_manage,
        tokens,
        fight_commands,
        fight_panel,
        sending,
        scan_pages,
        correcting,
        card_browse,
        edit,
        history,
        importing,
        readings,
        effects,
        playing,
        by_hand,
        effect_menu,
        plain_menu,
        matching,
        renaming,
        transfer,
        table_photo,
        symbols,
        party,
        campaign,
        status,
        questions,
        proposals,
        settings,
        typed_fix,
        channels,
        turns,
        asking,
        secrets,
        reminders,
        absence,
        going_on,
        keeper,
        decisions,
        orders,
        undo,
        fix_menu,
        log,
        fair,
        privacy,
        switches,
        expansion_adding,
        expansion_export,
        help,
    ],
    groups={
        "campaign": "The campaign in this channel: its GM, settings and status.",
        "cards": "The text and numbers of your cards, entered once for the server.",
        "deck": "Decks and bags of cards.",
        "dice": "Dice thrown at a real table, and dice with symbols.",
        "expansions": "Choose this server's games and toolkits.",
        "fair": "Check that the dice are fair.",
        "fight": "A fight: opponents, turns, damage and conditions.",
        "gm": "For the GM: secret notes, whispers, and questions to the players.",
        "macro": "Saved rolls.",
        "map": "Maps, and the tokens on them.",
        "orders": "Standing orders: your answers, given ahead.",
        "party": "The heroes and what they carry.",
        "privacy": "See or erase what is stored about you.",
        "server": "Get or erase this server's data.",
        "table": "Roll tables: the games' and your own.",
        "turn": "Whose move it is.",
    },
    questions=lambda ctx: (question for questions_of in QUESTIONS for question in questions_of(ctx)),
    advance=_advance,
    effects=effects.PlainEffects,
    settings=[JOINING, ENTERED_DICE, PASS_AT_DEADLINE, CURRENCY],
    pictures={plain_menu.MAP: plain_menu.picture},
    counters=[Counter("health", vital=True), Counter("energy", vital=True)],
)
