"""The typed commands."""
