"""The log: its events, their hash chain, and what each keeps for undo."""
