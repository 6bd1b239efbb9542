"""The sixteen Galleries."""
