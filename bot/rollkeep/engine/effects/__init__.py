"""Playing what `model/effects/` has read."""
