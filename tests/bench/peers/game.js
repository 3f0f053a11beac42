// The peers' game: roll five dice and change one of ten characters.

const MOST_TP = 14;

export function party() {
  const character = (n) => [`c${n}`, { name: `Figur ${n}`, tp: MOST_TP, lp: 9 }];
  return Object.fromEntries(Array.from({ length: 10 }, (_, n) => character(n)));
}

/** TP change every time, so that no command comes to nothing. */
export function wound(character, dice) {
  const damage = 1 + dice.filter((face) => face <= 5).length;
  character.tp = character.tp > damage ? character.tp - damage : MOST_TP;
}
