// Numbers as people type them, whatever language the browser speaks.

/**
 * Takes a sign, and a comma or a point. "1.000" is refused, since it is a thousand to some and one to others.
 * @param {string} text
 * @returns {number} NaN if it is no number.
 */
export function parseNumber(text) {
  // Normalising would make 42 of "4²".
  if (/\p{No}/u.test(text)) return NaN;
  const plain = text
    .normalize("NFKC")
    .trim()
    .replace(/^[−–]/, "-")
    .replace(/^([+-])\s+/, "$1")
    .replace(",", ".");
  const isClear = /^[+-]?(\d+\.?\d*|\.\d+)$/.test(plain) && !/^[+-]?[1-9]\d{0,2}\.\d{3}$/.test(plain);
  // Adding 0 turns -0 into 0.
  return isClear ? Number(plain) + 0 : NaN;
}

/**
 * What is typed into a bar, as in Foundry's token HUD: "+3" and "-3" change it, "3" and "=-3" set it.
 * @param {string} text
 */
export function parseChange(text) {
  return { value: parseNumber(text.replace(/^\s*=/, "")), relative: /^\s*[+\-−–]/.test(text) };
}

/**
 * @param {number} value
 * @param {string} language
 */
export const numberText = (value, language) => String(value).replace(".", language === "de" ? "," : ".");
