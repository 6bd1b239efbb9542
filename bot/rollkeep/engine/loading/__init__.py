"""Finding the plugins, and checking and indexing their expansions."""
