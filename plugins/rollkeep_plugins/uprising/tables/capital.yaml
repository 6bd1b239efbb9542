name: capital
title: Advanced Capital
description: Each also keeps the basic Capital's rule for a fourth Garrison.
die: 1d3
rows:
  1:
    name: Nethersea Capital
    note: >-
      A Legion that activates here goes by way of a Sea Tower, however near its Target is. As long as this Capital is
      face-up, Legions on Sea Towers, explored or not, border every hex.
    data: {key: nethersea, terrain: Ice Waste}
  2:
    name: Iron Capital
    note: >-
      A Legion placed here takes this Capital as its Target. On activating it steps to a neighbouring hex that has a
      Haven, Units or the fewest Imperial Units, and afterwards it heads back. Legions with other Targets act as usual.
    data: {key: iron, terrain: Woods}
  3:
    name: Capital of Storms
    note: >-
      A Legion placed here gets 1 Activation Token. As long as this Capital is face-up, players have no limit on
      Targets, and a Legion picks the nearest untargeted Haven with the fewest Units, never this Capital.
    data: {key: storms, terrain: Badlands}
