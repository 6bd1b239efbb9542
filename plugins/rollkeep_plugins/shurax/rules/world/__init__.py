"""The map, the party's standing, and how a Game Turn or the game ends."""
