"""The Bosses: what sets each one off, and what beating it earns."""
