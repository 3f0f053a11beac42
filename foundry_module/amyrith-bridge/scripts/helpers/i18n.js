import { Refused } from "../../kit/client/index.js";
import { reasonOf } from "../../kit/ui/request.js";
import { translator, wordsIn } from "../../kit/ui/words.js";

/** @import {Problem} from "../../kit/client/frames.js" */
/** @import {Translate, Word} from "../../kit/ui/words.js" */

/** The module's own messages are in Foundry's language. @type {Translate} */
export const t = (key, values) => translator(game.i18n.lang)(key, values);

/** Foundry looks up the labels of settings, sheets and tools itself, as "AMYRITH_BRIDGE." and the word's key. */
export function registerWords() {
  Object.assign(game.i18n.translations, { AMYRITH_BRIDGE: wordsIn(game.i18n.lang) });
}

/** A refusal of the module's or the client's own, in the user's language. @param {Problem} problem */
export function worded(problem) {
  const { code, reason, field, retry } = problem;
  const message = reason === "client" ? t(/** @type {Word} */ (`foundry.refused.${code}`)) : problem.message;
  return new Refused({ code, message, reason, field, retry });
}

/** What to tell the user of a refusal. @param {Problem} problem */
export const explain = (problem) => reasonOf(worded(problem));
