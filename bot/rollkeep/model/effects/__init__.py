"""The language in which cards say what they do. It is pure: see docs/effects.md."""
