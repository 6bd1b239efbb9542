"""The typed commands: shortcuts for the buttons, views and corrections."""
