"""Up to 0.2.0, a game had a stage only where the bot kept its board."""

RELABELLED = {
    "Gold, Food, Platinum": ("Gain",),
    "Heal or Raise": ("Heal",),
    "Stat Test": ("Test with a modifier",),
    "Ranks": ("Gain",),
    "Roll for loot": ("Roll on a table",),
    "Name them": ("Name it",),
    "Augment with Sand Wave (1 RP)": ("Augment: Sand Wave (1 RP)",),
    "Enter The Monstrosity (Desert Harpies + Vagabonds!)": ("Enter the card",),
    "Enhanced Potion: 5 Health, no Conditions": ("Potion: 5 Health and a cure",),
    "Enhanced Potion: all Energy": ("Potion: all Energy",),
    "Enhanced Potion: 5 Health, no Conditions next round": ("Potion next round: 5 Health and a cure",),
    "Enhanced Potion: all Energy next round": ("Potion next round: all Energy",),
}


def moved(ctx):
    return {"overland": {"stage": ctx.state.stage if ctx.keeps_board else ""}}
