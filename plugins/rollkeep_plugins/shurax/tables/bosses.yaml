name: infamy
title: Banneki's reward
description: By Infamy. The book prints these columns as icons, and the card counts are on its page 35.
lookup: true
rows:
  1-20: {name: "3 silver coins, 5 gold hexes, 10 grey hexes", data: {silver_coin: 3, gold_hex: 5, grey_hex: 10}}
  21-30: {name: "6 silver coins, 8 gold hexes, 6 grey hexes", data: {silver_coin: 6, gold_hex: 8, grey_hex: 6}}
  31-40: {name: "12 silver coins, 12 gold hexes, 4 grey hexes", data: {silver_coin: 12, gold_hex: 12, grey_hex: 4}}
  41+: {name: "24 silver coins, 16 gold hexes, 2 grey hexes", data: {silver_coin: 24, gold_hex: 16, grey_hex: 2}}
