"""What every rule uses: dice, Vitals, Stat Tests, Food and loot."""
