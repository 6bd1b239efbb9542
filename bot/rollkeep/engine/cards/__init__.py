"""The card library as a command sees and changes it."""
