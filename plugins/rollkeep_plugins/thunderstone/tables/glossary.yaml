name: glossary
title: Card glossary
rows:
  - name: Curse of War
    note: This box's curse, in four copies. It has no randomizer, and the book adds nothing to its text.
  - name: Darkling
    note: A card that it reveals stays out of your hand and is never present. Unless destroyed, it is discarded at once.
  - name: Disowned Berserker
    note: It cannot pick itself as the hero that is destroyed.
  - name: Disowned Bloodrager
    note: Extra weapons that other effects allow come on top of its own two.
  - name: Disowned Reaver
    note: Her Dungeon ability may destroy the Reaver herself. The other Disowned levels reach other heroes only.
  - name: Dusk Hunter
    note: A card that it reveals stays out of your hand and is never present. Unless destroyed, it is discarded at once.
  - name: Dwarven Ale
    note: Its Dungeon ability can go ahead of its Trophy effect, which applies on village and dungeon turns alike.
  - name: Geyser Salamander
    note: On a tie for the greatest Strength, you pick which one hero is destroyed.
  - name: Liveoak Staff
    note: Its Physical Attack bonus is 6 less the wielder's Strength, so Strength 2 gives +4.
  - name: Owl Eyes
    note: >-
      The Darkness is still there, though you take no penalty, so whatever needs Light still needs it. A Light penalty,
      like Smokeplume Drake's, does not touch Owl Eyes.
  - name: Rot Grub
    note: Count a hero's weapons, and every ability or effect on its attack, in its Attack Value.
  - name: Skinshifter Terror
    note: You get one extra bonus at most, for no more than +8 Physical Attack and +6 Strength in all.
  - name: Tuath Banisher
    note: The Darkness is still there, though you take no penalty, so whatever needs Light still needs it.
  - name: Present
    note: >-
      In your hand when the effect happens, counting cards drawn or added earlier in the turn. An effect that names no
      place for a card means one that is present.
  - name: Reveal from your deck
    note: Turn up your top card, do what the effect says, then discard it. It never joins your hand and does nothing else.
  - name: This card
    note: The card that carries the text.
  - name: Dividers
    note: The Bearers and Curse of War go behind the dividers that came with Towers of Ruin.
  - name: Regular
    note: A Regular is a hero, as its blue frame shows, although it lacks the Hero keyword.
  - name: Trophy effects
    note: None triggers on a Prepare or Rest turn, when you need not show your hand.
  - name: Treasures
    note: >-
      In a hoard, the traits, Battle and Aftermath above the bold line belong to the monster. Beat it and both go to your
      discard pile; from your hand, use the text under the line. A lost fight, or any other exit, loses the hoard for good.
