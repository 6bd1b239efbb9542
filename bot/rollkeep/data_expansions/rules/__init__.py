"""Playing what an expansion's files declare. It uses `rollkeep.api` alone, as a plugin does."""
