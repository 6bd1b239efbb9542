name: augmentation
title: Augmentation
description: The Ravager rolls this before the game, once for every two heroes.
die: 1d10
faces: {hex: 1}
rows:
  hex: {links: [epic-augmentation]}
  2: {name: Might +1, data: {might: 1}}
  3: {name: Supremacy +1, data: {supremacy: 1}}
  4: {name: Prowess +1, data: {prowess: 1}}
  5: {name: 5 starting RP, data: {rp: 5}}
  6: {name: Each Health +2 per hero, data: {health_per_hero: 2}}
  7: {name: Each Energy +10, data: {energy: 10}}
  8: {name: Outlast +2, data: {outlast: 2}}
  9: {name: One more starting card, data: {cards: 1}}
  10:
    name: A Remnant on a new HOTtile
    note: Add a HOTtile to the map, and put the Remnant on a random spot of it.
    data: {remnants: 1}
---
name: epic-augmentation
title: Epic Augmentation
die: 1d6
faces: {hex: 6}
rows:
  1: {name: +3 to one Ability, choose: [Might, Supremacy, Prowess], data: {chosen_rank: 3}}
  2: {name: Might +2, data: {might: 2}}
  3: {name: Supremacy +2, data: {supremacy: 2}}
  4: {name: Prowess +2, data: {prowess: 2}}
  5: {name: 10 starting RP, data: {rp: 10}}
  hex:
    name: A Remnant on a Ravager Node
    note: Put the Remnant on any revealed Node that is not next to a City-State.
    data: {remnants: 1}
