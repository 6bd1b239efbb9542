"""The commands, each beside the buttons that do the same job."""
