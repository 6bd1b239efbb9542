"""The Bazaar's new items."""
