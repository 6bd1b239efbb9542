"""Who may do what: the gate, consent, and joining a game."""
