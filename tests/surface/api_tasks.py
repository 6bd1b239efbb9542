"""How docs/api.md is grouped: for each task, the members of `ctx` and the names that serve it, the most used first."""

TASKS = {
    "Declaring an expansion": (
        "expansion state setting configure keep kept kept_names offload",
        "Expansion hookimpl modules_in Context Between Internal Setting upgrade SavedCampaign",
    ),
    "Beginning and ending": ("begin keeps_board in_lobby require_restart end_game", "Ranking Progress"),
    "Commands": ("", "command Option File Refusal look_up named fold did_you_mean"),
    "Questions and actions": (
        "act answer require_question show_questions",
        "Question ANYONE KEEPER menu Action Field",
    ),
    "Steps": (
        "start then skip_to running stop step_name choose choose_each choose_action given confirm fill_in ask_all "
        "ask_any consenting wait_while ask ask_form waiting withdraw",
        "step continuation",
    ),
    "Players and heroes": (
        "seat players gms keeper may_correct require require_consent party my_hero heroes_of require_hero turns",
        "Seat Party Hero Counter Turns",
    ),
    "Replies and boards": (
        "say tell note changed recap whisper button",
        "Reply Block Facts Meter Grid Section Secret Button bold counted singular listed tally",
    ),
    "Dice and tables": (
        "roll_dice roll pick chance roll_table table own_tables roll_pool pool ask_pool",
        "Die Table Row Result SymbolDie PoolRoll pool_odds percent DIE_KIND",
    ),
    "Decks and hands": (
        "new_deck deck decks choose_from_hands pass_hands",
        "Deck hand holder face_down PILE DISCARD PLAY REMOVED SUPPLY read_cards",
    ),
    "The card library": ("cards", "CardLibrary CardKind Card Needed Placeholders"),
    "Effects": (
        "play_effect read_effect can_pay trigger modifier expire",
        "Effects Vocabulary Verb Deed heeds PARTY EFFECT_MENU APPLY_EFFECT "
        "read_effect Reading Clause worded walk words_on",
    ),
    "Maps and pictures": (
        "new_map map maps",
        "Map Token map_picture tableau_picture hand_picture meter_picture CardFace Picture",
    ),
    "Fights": ("new_fight fight in_fight end_fight", "Fight Fighter"),
}
