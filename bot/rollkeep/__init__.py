"""Rollkeep: a Discord bot for board games played by post. Plugins use `rollkeep.api`."""
