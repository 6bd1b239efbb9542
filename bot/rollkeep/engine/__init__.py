"""Runs a command: gate, campaign, command function, one transaction, response."""
