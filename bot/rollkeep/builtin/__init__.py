"""The commands that every server has. They are declared just as a plugin's are."""

from rollkeep.builtin import (
    campaign,
    expansions,
    fair,
    help,
    hidden,
    kit,
    log,
    party,
    places,
    post,
    privacy,
    roll,
    settings,
    status,
    turns,
    undo,
)
from rollkeep.model.expansion import API_VERSION, Expansion
from rollkeep.model.party import Counter
from rollkeep.model.settings import ENTERED_DICE, JOINING

CORE = Expansion(
    name="campaign",
    title="Rollkeep",
    api=API_VERSION,
    commands=[
        roll,
        hidden,
        post,
        *kit.COMMANDS,
        party,
        campaign,
        status,
        settings,
        places,
        turns,
        undo,
        log,
        fair,
        privacy,
        expansions,
        help,
    ],
    groups={
        "campaign": "The campaign in this channel: its GM, settings and status.",
        "deck": "Decks and bags of cards.",
        "dice": "Dice thrown at a real table, and dice with symbols.",
        "expansions": "Turn games on and off for this server.",
        "fair": "Check that the dice are fair.",
        "macro": "Saved rolls.",
        "party": "The heroes and what they carry.",
        "privacy": "See or erase what is stored about you.",
        "server": "Get or erase this server's data.",
        "table": "Roll tables: the games' and your own.",
        "turn": "Whose move it is.",
    },
    settings=[JOINING, ENTERED_DICE],
    counters=[Counter("health", vital=True), Counter("energy", vital=True)],
)
