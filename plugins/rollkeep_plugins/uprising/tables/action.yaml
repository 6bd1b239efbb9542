name: action
title: Actions
description: Primal Lore costs 2 AP, Raid none and the rest 1.
# A row without `ap` has no cost in the book, and takes the default. Those marked `on_table` have a button that
# only pays the AP, where the group keeps the map.
lookup: true
rows:
  1:
    name: Move
    data: {on_table: true, ap: 1, standard: true, titans: true, pirates: true}
  2:
    name: Command
    data: {on_table: true, standard: true, pirates: true}
  3:
    name: Explore
    data: {on_table: true, ap: 1, standard: true, pirates: true}
  4:
    name: Primal Lore
    note: Explore a neighbouring hex, or any hex if you stand on a Sea Tower.
    data: {on_table: true, ap: 2, titans: true}
  5:
    name: Devour
    note: Put your hex on your board. It must be free of Curses, Havens, enemy Units and the no-Haven icon.
    data: {on_table: true, titans: true}
  6:
    name: Feast
    data: {titans: true}
  7:
    name: Sail
    note: Make three Bladeship moves, shared out as you like, onto Ice Waste or by way of Sea Towers.
    data: {on_table: true, ap: 1, pirates: true}
  8:
    name: Raid
    note: Ferry your Hero and Units along neighbouring Bladeships.
    data: {on_table: true, ap: 0, pirates: true}
  9:
    name: Other action
    data: {standard: true, titans: true, pirates: true}
  10:
    name: Haven
    data: {standard: true}
  11:
    name: Buy an Item
    data: {standard: true, titans: true, pirates: true}
  12:
    name: Quest
    data: {standard: true, titans: true, pirates: true}
