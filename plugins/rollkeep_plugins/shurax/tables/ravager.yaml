name: initial-ritual
title: Initial Ritual
description: The Ritual in the Ravager's first slot. Costs are given only where the rulebook prints them.
die: 1d4
faces: {hex: 4}
rows:
  1: {name: Sand Wave, data: {submerge: 1}}
  2: {name: Tower Amplification, data: {prepare: 1, perform: 2}}
  3: Irradiation
  hex: Destructive Emergence
---
name: ravager-reward
title: Ravager's Reward
die: 1d6
faces: {hex: 6}
rows:
  1: {name: A Mutant on a Remnant, data: {mutants: 1}}
  2: {name: Draw a card, data: {cards: 1}}
  3: {name: 5 RP, data: {rp: 5}}
  4: {name: +1 to one Ability, data: {chosen_rank: 1}}
  5: {name: An extra Villain phase, data: {phases: 1}}
  hex: {name: Any one Reward, choose: true}
---
name: critical-bonus
title: Critical Success bonuses
description: Never rolled. An Ambition's card shows which one it gives.
lookup: true
rows:
  1: {name: Each Health +4 per hero, data: {health_per_hero: 4}}
  2: {name: Each Energy +5 per hero, data: {energy_per_hero: 5}}
  3: {name: Outlast +2, data: {outlast: 2}}
  4: {name: 2 RP, data: {rp: 2}}
  5: {name: Draw a card, data: {cards: 1}}
  6: {name: A Reward roll, data: {rewards: 1}}
