"""A plain game: the group's own sheets, decks, map and tables, played from /play."""
