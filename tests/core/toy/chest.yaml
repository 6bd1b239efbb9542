name: chest
title: Chest
die: 1d4
faces: {hex: 4}
unique: true
rows:
  1: Lamp
  2: Key
  3: Ring
  hex: {name: Choose one, choose: true}
