name: action
title: Actions
description: Primal Lore costs 2 AP, Raid none and the rest 1.
# A row without `ap` has no cost in the book, and takes the default. Those marked `on_table` have a button that
# only pays the AP, where the group keeps the map. `did` follows the name of a faction that took the action.
lookup: true
rows:
  1:
    name: Move
    data: {did: moved their Hero, on_table: true, ap: 1, standard: true, titans: true, pirates: true}
  2:
    name: Command
    data: {did: commanded Units, on_table: true, standard: true, pirates: true}
  3:
    name: Explore
    data: {did: explored a hex, on_table: true, ap: 1, standard: true, pirates: true}
  4:
    name: Primal Lore
    note: Explore a neighbouring hex, or any hex if you stand on a Sea Tower.
    data: {did: used Primal Lore to explore a hex, on_table: true, ap: 2, titans: true}
  5:
    name: Devour
    note: Put your hex on your board. It must be free of Curses, Havens, enemy Units and the no-Haven icon.
    data: {did: devoured a hex, on_table: true, titans: true}
  6:
    name: Feast
    data: {did: feasted, titans: true}
  7:
    name: Sail
    note: Make three Bladeship moves, shared out as you like, onto Ice Waste or by way of Sea Towers.
    data: {did: set sail, on_table: true, ap: 1, pirates: true}
  8:
    name: Raid
    note: Ferry your Hero and Units along neighbouring Bladeships.
    data: {did: made a Raid, on_table: true, ap: 0, pirates: true}
  9:
    name: Other action
    data: {did: took some other action, standard: true, titans: true, pirates: true}
  10:
    name: Haven
    data: {did: founded a Haven, standard: true}
  11:
    name: Buy an Item
    data: {did: bought, standard: true, titans: true, pirates: true}
  12:
    name: Quest
    data: {did: set out on the Quest, standard: true, titans: true, pirates: true}
