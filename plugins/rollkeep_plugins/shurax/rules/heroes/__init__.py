"""A hero's ranks, rolls, Mutations, Trait and Legendary cards."""
