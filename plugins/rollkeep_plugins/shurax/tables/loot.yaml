name: item
title: Random Items
die: 1d6
faces: {hex: 6}
rows:
  1: Poultice
  2: Ironscale Potion
  3: King's Elixir
  4: Elixir of Souls
  5: Conqueror's Stone
  hex: Canopic Jar
---
name: treasure
title: Random Treasures
description: The Bamf Rings are rerolled unless the setting shurax.living_cards is on.
die: 1d10
faces: {hex: 1}
unique: true
rows:
  hex: {name: Choose a Treasure, choose: true}
  2: Lunar Blade
  3: Genie Lamp
  4: Magic Carpet
  5: Ankh of Mesn'ott
  6: Ring of Shadows
  7: Obsidian Keystone
  8: Regalia of Rahm'nei
  9: Ioune Crystal
  10: Bamf Rings
---
name: legendary
title: Legendary
die: 1d10
faces: {hex: 1}
rows:
  hex-7: {links: [legendary-treasure]}
  8-10: {links: [legendary-ally]}
---
name: legendary-treasure
title: Legendary Treasures
die: 1d6
faces: {hex: 6}
unique: true
fallback: legendary-ally
rows:
  1: Kelm's Crystal Warglaive
  2: The Rage Shard
  3: Assassin's Scroll
  4: Grim's Grimoire
  5: Idryil's Bone Torque
  hex: {name: Choose a Legendary Treasure, choose: true}
---
name: legendary-ally
title: Legendary Allies
description: An Ally who has died is rerolled too.
die: 1d4
faces: {hex: 4}
unique: true
fallback: legendary-treasure
rows:
  1: Feilo the Giant
  2: Kriq'itt
  3: Rehn'Vali
  hex: Astonal
