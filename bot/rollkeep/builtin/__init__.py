"""The commands that every server has. They are declared just as a plugin's are."""

from rollkeep.builtin import campaign, expansions, help, kit, party, roll, settings, status
from rollkeep.model.expansion import API_VERSION, Expansion
from rollkeep.model.party import Counter
from rollkeep.model.settings import DEADLINE, ENTERED_DICE, JOINING

CORE = Expansion(
    name="campaign",
    title="Rollkeep",
    api=API_VERSION,
    commands=[roll, *kit.COMMANDS, party, campaign, status, settings, expansions, help],
    groups={
        "campaign": "The campaign in this channel: its GM, settings and status.",
        "deck": "Decks and bags of cards.",
        "dice": "Dice thrown at a real table, and dice with symbols.",
        "expansions": "Turn games on and off for this server.",
        "fair": "Check that the dice are fair.",
        "macro": "Saved rolls.",
        "party": "The heroes and what they carry.",
        "privacy": "See or erase what is stored about you.",
        "table": "Roll tables: the games' and your own.",
        "turn": "Whose move it is.",
    },
    settings=[JOINING, ENTERED_DICE, DEADLINE],
    counters=[Counter("health", vital=True), Counter("energy", vital=True)],
)
