"""Runs the engine for many channels at once, keeping everything slow off the event loop."""
