name: road
die: 1d6
rows:
  1-3: 2d4 pedlars
  4-6: Geese
