/**
 * Service, module and system fit each other, and this gives 0, if their versions agree in the first two numbers.
 * @param {string} a
 * @param {string} b
 * @returns {number} negative if `a` is the older
 */
export function compareReleases(a, b) {
  const [first, second] = [a, b].map((version) => version.split(".", 2).join("."));
  return first.localeCompare(second, "en", { numeric: true });
}
