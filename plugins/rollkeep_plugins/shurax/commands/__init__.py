"""The typed commands, by topic."""
