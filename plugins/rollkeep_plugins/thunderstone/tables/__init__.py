"""The book's lists, and reading them."""
