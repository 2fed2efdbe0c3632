# Torlok's and Tharn's figures are the game's. The other sheets are ours.
torlok: {courage: 12, dexterity: 15, strength: 12, endurance: 42, life: 30}
tharn: {courage: 11, dexterity: 12, strength: 14, endurance: 44, life: 30}
duellist:
  {courage: 13, dexterity: 14, strength: 10, life: 28, attack: 13, parry: 11, damage: 1d6+3, spare: 1d6+1,
   protection: 1}
guard:
  {courage: 11, dexterity: 10, strength: 12, life: 30, attack: 11, parry: 10, damage: 1d6+4, protection: 3,
   shield: true}
orc: {courage: 10, dexterity: 9, strength: 14, life: 24, attack: 11, parry: 7, damage: 1d6+5, protection: 2}
goblin: {courage: 7, dexterity: 12, strength: 8, life: 12, attack: 8, parry: 6, damage: 1d6+2, protection: 1}
