"""The rulings that a GM may change."""

from rollkeep.api import Setting

FALLEN_COUNT = Setting("nexus.fallen_give_actions", "Whether fallen Heroes still earn the Blight Lord an action.", True)
SPELLS_FIRST = Setting("nexus.spells_first", "Whether a Blight Lord's Spells must come before any Monster acts.", True)
ETHER_HERO = Setting("nexus.ether_hero", "The name of the Hero who gains Ether.", "Toa")
HEROES_AIM = Setting("nexus.heroes_aim_monsters", "Whether the game waits for the Heroes to aim each Monster.", False)

SETTINGS = (FALLEN_COUNT, SPELLS_FIRST, ETHER_HERO, HEROES_AIM)
