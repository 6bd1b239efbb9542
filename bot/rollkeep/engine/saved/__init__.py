"""A campaign as it is stored: its seats, its documents, and upgrading them."""
