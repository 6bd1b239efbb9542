"""The games that ship with Rollkeep, one package each."""
