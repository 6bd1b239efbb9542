name: infamy
title: Banneki's reward
description: By Infamy. The book prints these columns as icons, and the card counts are on its page 35.
lookup: true
rows:
  1-20: {name: "silver coin 3, gold hex 5, grey hex 10", data: {silver_coin: 3, gold_hex: 5, grey_hex: 10}}
  21-30: {name: "silver coin 6, gold hex 8, grey hex 6", data: {silver_coin: 6, gold_hex: 8, grey_hex: 6}}
  31-40: {name: "silver coin 12, gold hex 12, grey hex 4", data: {silver_coin: 12, gold_hex: 12, grey_hex: 4}}
  41+: {name: "silver coin 24, gold hex 16, grey hex 2", data: {silver_coin: 24, gold_hex: 16, grey_hex: 2}}
