name: scenarios
title: Scenarios
rows:
  - name: Goron's Den
    data:
      board: Wilderness
      hero: Forcemage, Skinshifter, Spellsword, Tuath
      village: >-
        Bloodhound, Charm of Venery, Filigree Amulet (ToR), Innkeeper (ToR), Longsword (ToR), Mass Teleport (ToR),
        Seedbomb, Thorn Caltrops
      monster: Chiroptid • Humanoid, Troll • Humanoid, Humanoid • Ogre (ToR)
      bearer: Goron Singlemind
      treasures: false
  - name: Ichor Pit
    data:
      board: Dungeon
      hero: Caliginite (ToR), Disowned, Skinshifter, Sternnkin (ToR)
      # The book's table stops two piles short.
      village: Animal Talisman, Castellan, Dancing Sword (ToR), Dwarven Ale, Historian, Owl Eyes
      monster: Ooze • Cavern, Undead • Soulstolen (ToR), Worm • Vermin
      bearer: Xobmokt Ichor King
      treasures: true
  - name: Halls of Black Flame
    data:
      board: Dungeon
      hero: Disowned, Patternmage, Rapparee, Spellsword
      village: >-
        Animal Talisman, Battle-scarred Soldier (ToR), Bloodhound, Dwarven Ale, Force Blast, Liveoak Staff,
        Reckless Conjure, Taproot Blade
      monster: Elemental • Salamander, Djinni • Efreet (ToR), Doomknight • Undead
      bearer: Mowtil Djinni Lich
      treasures: false
