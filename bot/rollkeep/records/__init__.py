"""A campaign's journal outside the bot: exports, checking them, and what the dice look like in bulk."""
