name: regions
title: Regions
description: In the order of the map and of the faction stacks.
rows: [Lamosians, Atlanteans, Pluto's Refugees, New Argonauts, Vesuvians, Amazons, Parthians, Kunlun]
---
name: scions
title: The scions of Faces of Evil
rows:
  - {name: The Chaos Dragon, note: Take its unit chip and three Centaurs.}
  - {name: Set, note: Take its ten unit chips.}
  - {name: Crom Dubh, note: Take its two unit chips.}
  - {name: Hundun, note: Take its unit chip.}
---
name: difficulty
title: Difficulty
lookup: true
rows:
  1: {name: Chosen, note: Ten blessings with Mercury's Boots., data: {blessings: 10}}
  2: {name: Valiant, note: Eight blessings with Mercury's Boots., data: {blessings: 8}}
  3: {name: Fearless, note: Six blessings with Mercury's Boots., data: {blessings: 6}}
