"""The rules, in layers: each sub-package uses only those below it, in the order that pyproject.toml gives."""
