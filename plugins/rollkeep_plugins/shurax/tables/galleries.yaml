name: gallery
title: Galleries
description: The Chamber Map says which Gallery a Chamber is. A reward that is not given here is on the printed table.
lookup: true
rows:
  1:
    name: Scarabs!
    note: Fight the Swarm “Scarabs!”
    data: {foe: the Scarabs, card: Scarabs!, swarm: true, reward: 4 Gold}
  2:
    name: Vagabonds!
    note: Fight the Encounter “Vagabonds!” as Undead.
    data: {foe: the Vagabonds, card: Vagabonds!, type: Undead}
  3:
    name: Clockwork Scyrpenes!
    note: Fight the Swarm “Clockwork Scyrpene!” Every hero adds 2 to its Outlast, not the usual 1.
    data:
      foe: the Clockwork Scyrpenes
      card: Clockwork Scyrpene!
      swarm: true
      keywords: 2 Outlast per hero
      reward: "8 Gold, 3 silver coins (probably Platinum)"
  4:
    name: Tar Pit
    note: >-
      Fight the Swarm “Tar Jelly!” Explore tests are at +1, and Survival tests against it have Size Matters (-).
      If the fight reaches round 3, everyone gives up their costliest Gear Upgrade, and one more at round 5.
    data:
      foe: the Tar Jelly
      card: Tar Jelly!
      swarm: true
      keywords: Explore tests +1, Survival tests size -
      reward: 14 Gold
  5:
    name: Trapped Keystone
    note: One hero springs a trap and is hurt twice as badly. Everyone makes three Skill tests to get clear.
    data: {reward: a Secret Exit, exit: true}
  6:
    name: Lost Spirit
    note: >-
      Draw a Caravan Master: its ghost joins you at full Vitals, with no Special Abilities or bonuses, and sells
      its wares and any Gear Upgrade. Every later Chamber drains it. Bring it to Gallery 7 for twice its Reward.
  7:
    name: Spring of Rahm na'et
    note: This is an Oasis with a Secret Exit. Camping here Heals 3 Health, and may uncover the Harrowing Trial.
    data: {exit: true}
  8:
    name: Chamber of Bones
    note: >-
      Fight the Skeletal Dragon. Its Health Regen matches its current Energy. Killed with Energy left, it Revives
      at full Health and that Energy is halved. Its Mutations come from the Legendary table, and Undying gives
      only its Vitals and its reward.
    data: {foe: the Skeletal Dragon, card: Skeletal Dragon}
  9:
    name: Bleak Arena
    note: >-
      Fight the first tier of Tarri's Deadly Arena, at Legendary Fame. Later tiers are optional. A Boss here is
      Pilenkiknay on Magnus Grim's map, and the Phoenix on Pilenkiknay's.
    data: {foe: the Arena's challengers}
  10:
    name: Hall of Reflection
    note: >-
      Mirrors split the party. Heroes who roll the same on a d6 find each other, and anyone left alone tests Energy.
      Reuniting in one round triples the reward.
  11:
    name: Aahotep's Chamber
    note: >-
      The party falls asleep and walks a second Chamber Map. After each of its Chambers, sleepers gain a Power
      Up's bonus and test both Masteries to wake, losing ranks when they fail.
  12:
    name: Amon Zu
    note: Fight the Scorpion King, even if you have beaten him before.
    data:
      foe: Amon Zu
      boss: true
      last: The Amber Scorpion Swarm fights beside him, and keeps all its Outlast until he falls.
      beside: {name: Amber Scorpion, swarm: true, minion: true, keywords: Immune Outlast}
  13:
    name: Idryil
    note: Fight the Undying Swarm, even if you have beaten her before.
    data:
      foe: Idryil
      boss: true
      last: The Desert Harpies fight beside her, with Vampiric as their first Mutation.
      beside: {name: Desert Harpies, mutation: Vampiric}
  14:
    name: Ahm'hinachep
    note: Fight the Mummy, even if you have beaten it before.
    data:
      foe: Ahm'hinachep
      boss: true
      last: The Sand Corpses Horde fights beside it, and keeps all its Outlast until the Mummy falls.
      beside: {name: Sand Corpses, minion: true, keywords: Immune Outlast}
  15:
    name: Well of Sorrow
    note: Play the Discovery card of that name. If it is on the map already, this is a second copy.
    data:
      foe: Magnus Grim
      boss: true
      last: The Breath Stealer fights beside him, with Psionic as its first Mutation.
      beside: {name: Breath Stealer, mutation: Psionic}
  16:
    name: Pilenkiknay
    note: >-
      Fight the Chaos Bearer. After every Opponent phase, 3d10 Teleports the fight to that Chamber.
      Victory takes you to the last Chamber.
    data: {foe: Pilenkiknay, boss: true}
---
name: keystone
title: Trapped Keystone
die: 1d6
faces: {hex: 6}
rows:
  1-2:
    name: Rolling Boulder
    note: Test Explore three times. Each failure costs 4 Health. A Belt of Many Pouches gives its holder -3 a roll.
    data: {skill: explore, harm: health, amount: 4, aid: Belt of Many Pouches}
  3-4:
    name: False Floor
    note: Test Navigate three times. Each failure costs 7 Energy. The Living Rope gives everyone -3 a roll.
    data: {skill: navigate, harm: energy, amount: 7, aid: Living Rope, shared: true}
  5-hex:
    name: Spiked Walls
    note: Test Survival three times. Each failure deals 4 Energy Drain. A Survival Kit gives its holder -3 a roll.
    data: {skill: survival, harm: drain, amount: 4, aid: Survival Kit}
