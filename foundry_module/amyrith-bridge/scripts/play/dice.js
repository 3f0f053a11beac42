/** A finished roll with the service's faces. @param {{sides: number, faces: number[]}} dice */
export function rollOf({ sides, faces }) {
  const results = faces.map((result) => ({ result, active: true }));
  const die = new foundry.dice.terms.Die({ number: faces.length, faces: sides, results });
  // Evaluating it would roll again.
  Object.assign(die, { _evaluated: true });
  return Roll.fromTerms([die]);
}
