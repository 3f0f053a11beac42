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

/**
 * Word a refusal that the client made itself; the service's come worded.
 * @param {any} error
 * @returns {never}
 */
export function rethrow(error) {
  const { code, isLocal } = error ?? {};
  if (isLocal)
    error.message = t(
      code === "offline" ? "status.offline" : code === "too_large" ? "status.too_large" : "status.unreachable",
    );
  throw error;
}
