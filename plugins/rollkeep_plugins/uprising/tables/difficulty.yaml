name: difficulty
title: Components by difficulty
description: All use Æther. Veteran adds Mercenaries, and the two hardest also Banes and an Advanced Capital.
lookup: true
rows:
  1:
    name: Rebel
    note: Advanced Druids, and the new Items and hexes.
    data: {head_start: true}
  2:
    name: Veteran
    note: Advanced Druids, and the new Items, hexes, Quests and Events.
    data: {mercenaries: true}
  3:
    name: Nightmare
    note: Advanced Druids, and the new Items, hexes, Quests and Events.
    data: {mercenaries: true, banes: true, advanced_capital: true}
  4:
    name: Apocalypse
    note: Advanced Druids, and the new Items, hexes, Quests and Events.
    data: {mercenaries: true, banes: true, advanced_capital: true}
