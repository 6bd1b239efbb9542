"""The five phases of a Game Turn on the map."""
