name: bazaar
title: New Bazaar items
description: What the expansion adds to the markets. /shurax bazaar list shows the prices and limits.
lookup: true
rows:
  1:
    name: Shuraxian Spice
    note: Eaten with a meal, it adds 2 to your attacks' damage for the turn, and may double a Mutation.
    data: {gold: 2}
  2:
    name: Territory Map
    note: Pick a HOTtile or HEXtile to draw and place.
    data: {gold: 3}
  3:
    name: Explozinator
    note: Cuts a Swarm's or Horde's Outlast by a Pyramid roll. It may survive the blast.
    data: {gold: 5}
  4:
    name: Spyglass
    note: An Explore test as a Caravan Journey starts can show its Events.
    data: {gold: 6}
  5:
    name: Enhanced Potion
    note: Either 5 Health and an end to your Conditions, or all your Energy.
    data: {gold: 2, sold_in: Phorora and Dria}
  6:
    name: Physician's Supplies
    note: A Mastery test saves a dying ally, with 1 in each Vital.
    data: {gold: 3, sold_in: Phorora and Dria, one_per: hero}
  7:
    name: Monocle of Concentration
    note: Size Matters never counts against its wearer.
    data: {gold: 6, sold_in: Phorora and Dria, one_per: hero}
  8:
    name: Bronze Gauntlet
    note: Each 10 of spare healing adds 1 to that Vital for good. A Healer's Heals double; others get +3 from items.
    data: {gold: 10, coins: 1, sold_in: Phorora and Dria}
  9:
    name: Gladiator's Salve
    note: For one Arena Event, each source deals you 1 less Health damage, sacrifices aside.
    data: {gold: 5, sold_in: Tarri and Nemsynet}
  10:
    name: Shoplifter's Fez
    note: Pay 4 Energy to leave with two of what you buy, within its limits.
    data: {gold: 10, sold_in: Tarri and Nemsynet, one_per: hero}
  11:
    name: Canopic Jar
    note: Revives its carrier with a quarter of each Vital per Jar. Getting one risks a curse.
    data: {gold: 25, sold_in: Tarri and Nemsynet}
  12:
    name: Champion's Banner
    note: Fame lowers Arena Occurrence rolls, and 3 Energy Drain buys a reroll.
    data: {gold: 10, coins: 1, sold_in: Tarri and Nemsynet, one_per: game}
