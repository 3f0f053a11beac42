// The console speaks the page's language.

import { translator } from "../amyrith-bridge/kit/ui/index.js";

export const LANGUAGES = [
  { value: "de", label: "Deutsch" },
  { value: "en", label: "English" },
];

/** @returns {"de" | "en"} */
export const language = () => (document.documentElement.lang === "de" ? "de" : "en");

/** @type {import("../amyrith-bridge/kit/ui/words.js").Translate} */
export const t = (key, values) => translator(language())(key, values);

const WORDED = /** @type {const} */ (["offline", "too_large", "stale"]);

/** The words for a refusal that the client made itself; the service's come worded. @param {{code: string}} problem */
export const localReason = ({ code }) => t(`status.${WORDED.find((each) => each === code) ?? "unreachable"}`);

/**
 * @param {any} error
 * @returns {never}
 */
export function rethrow(error) {
  if (error?.isLocal) error.message = localReason(error);
  throw error;
}
