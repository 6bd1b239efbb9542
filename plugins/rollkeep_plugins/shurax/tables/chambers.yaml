name: embalming
title: Embalming Room
die: 1d4
faces: {hex: 4}
rows:
  1: {name: The Guards, note: The party must fight them., data: {guards: true}}
  2: {name: A trap, note: Every hero takes 2 Energy Drain., data: {drain: 2}}
  3: {name: A quiet way through, note: Every hero gets back 2 Health and 2 Energy., data: {heal: 2}}
  hex: {name: An escape shaft, note: This Chamber is now a Secret Exit., data: {exit: true}}
---
name: vault
title: Treasure Vault
die: 1d6
faces: {hex: 6}
rows:
  1: {name: A blind rush, note: Every hero loses half of the Energy that they have left., data: {rush: true}}
  2: {name: A small chest, note: It holds one random item., data: {chest: true}}
  3:
    name: A guarded vault
    note: Beat the Guards first. Then whoever goes in takes 1 Energy Drain and a random item.
    data: {guards: true, drain: 1}
  4:
    name: An open vault
    note: Whoever goes in takes 1 Energy Drain and a random item.
    data: {drain: 1}
  5:
    name: A vault with a Treasure
    note: Whoever goes in takes 3 Energy Drain. One of them gets the Treasure, and the others a random item.
    data: {drain: 3, prize: treasure}
  hex:
    name: A vault with a Legendary
    note: Whoever goes in takes 6 Energy Drain. One of them gets the Legendary, and the others a random item.
    data: {drain: 6, prize: legendary}
---
name: hall
title: Treacherous Hall
description: The Chamber Map says which Skill a Hall tests. Food Rating is added to the die.
lookup: true
rows:
  1:
    name: Navigate
    note: Failure deals 4 Nonlethal Health damage, and any Critical Success Raises everyone's Health by 2.
    data: {vitals: [health], damage: 4, raise: 2}
  2:
    name: Explore
    note: >-
      Failure deals 4 Nonlethal Energy damage, and any Critical Success Raises everyone's Energy by 2
      and uncovers a Hidden Passage.
    data: {vitals: [energy], damage: 4, raise: 2}
  3:
    name: Survival
    note: Failure deals 2 Nonlethal damage to both Vitals, and any Critical Success Raises everyone's by 1.
    data: {vitals: [health, energy], damage: 2, raise: 1}
---
name: guards
title: Guards' type (even odds)
die: 1d3
rows: [Magical Nature, Spirit, Undead]
