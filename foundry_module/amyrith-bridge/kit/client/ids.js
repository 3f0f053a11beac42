// Pages on plain HTTP have `crypto.getRandomValues`, but neither `crypto.randomUUID` nor `crypto.subtle`.

const ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const LENGTH = 16;
const FNV_OFFSET = 0x6c62272e07bb014262b821756295c58dn;
const FNV_PRIME = 0x1000000000000000000013bn;

/** Sixteen random letters and digits. */
export function randomId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(LENGTH)), (n) => ALPHABET[n % ALPHABET.length]).join("");
}

/**
 * Sixteen letters and digits that are the same for the same parts, in every browser and every release (FNV-1a).
 * @param {...(string | number)} parts
 */
export function stableId(...parts) {
  let hash = FNV_OFFSET;
  for (const byte of new TextEncoder().encode(JSON.stringify(parts))) {
    hash = BigInt.asUintN(128, (hash ^ BigInt(byte)) * FNV_PRIME);
  }
  const base = BigInt(ALPHABET.length);
  let id = "";
  for (; id.length < LENGTH; hash /= base) id += ALPHABET[Number(hash % base)];
  return id;
}

/**
 * Whether a user is one of Foundry's, and no name that was typed into the console.
 * @param {string} user
 */
export const isFoundryUser = (user) => /^(?=.*\d|.+[A-Z].*[A-Z])[A-Za-z0-9]{16}$/.test(user);

/**
 * The actor of which this character is one of Foundry's unlinked tokens, if it is one.
 * @param {string} id
 */
export const baseActorOf = (id) => /^Scene\.\w+\.Token\.\w+\.(Actor\.\w+)$/.exec(id)?.[1];
