"""The rules that need the map, for a game in which the bot keeps it."""
