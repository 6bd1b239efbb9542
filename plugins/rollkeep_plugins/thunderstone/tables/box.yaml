name: heroes
title: Heroes
description: A pile has six cards of level 1, four of level 2 and two of level 3.
rows: [Disowned, Forcemage, Patternmage, Rapparee, Skinshifter, Spellsword, Tuath]
---
name: village
title: Village cards
description: A pile has eight cards.
rows:
  - Animal Talisman
  - Bloodhound
  - Castellan
  - Charm of Venery
  - Dwarven Ale
  - Force Blast
  - Historian
  - Liveoak Staff
  - Owl Eyes
  - Reckless Conjure
  - Seedbomb
  - Taproot Blade
  - Thorn Caltrops
---
name: monsters
title: Monster groups
rows:
  - name: Chiroptid • Humanoid
    note: 2x Darkling, 2x Desmodic, 2x Dusk Hunter, 2x Life Drinker, 2x Tenebrate
  - name: Doomknight • Undead
    note: Legion General, 3x Legion Necromancer, 3x Legion Sorcerer, 3x Legion Warrior
  - name: Elemental • Salamander
    note: 2x Fume Salamander, 2x Geyser Salamander, 2x Molten Salamander, 2x Steam Salamander, 2x Sulphur Salamander
  - name: Ooze • Cavern
    note: >-
      Black Viscoid, Blue Viscoid, Gelatinous Cube, Greater Viscoid, Green Viscoid, Jelly Blebs, Mucilaginous Mass,
      Red Viscoid, Slithering Ooze, Stalking Stalactite
  - name: Troll • Humanoid
    note: 2x Troll Bonebreaker, 2x Troll Marrowgaunt, 2x Troll Osteomancer, 2x Troll Skullcracker, 2x Troll Spinecutter
  - name: Worm • Vermin
    note: 2x Albino Worm, Cavernmaw, 3x Mancatcher Worm, 2x Purple Worm, 2x Rot Grub
---
name: bearers
title: Thunderstone Bearers
rows: [Goron Singlemind, Mowtil Djinni Lich, Xobmokt Ichor King]
---
name: treasures
title: Treasures
description: A row's weight is its number of copies.
rows:
  - {name: Bracers of Defense, weight: 2}
  - {name: Edgewalker's Blade, weight: 1}
  - {name: Ring of Spell Storing, weight: 1}
  - {name: Treasure Hoard, weight: 2}
---
name: not-solo
title: Cards to leave out of a solo game
description: They change the order of the hall or of the dungeon deck.
rows:
  - Bhoidwood (ToR)
  - Deepstrider (ToR)
  - Ranger's Wilderness Map (ToR)
  - Imp (ToR)
  - Dire Wolf (ToR)
  - Tuath
