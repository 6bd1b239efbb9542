"""/hero: ranks, Stat Tests, Vitals, meals, Mutations and Traits."""
