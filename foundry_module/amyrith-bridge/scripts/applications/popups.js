// Windows that open by themselves: prompts, and the writer's questions.

import { button, el, promptView } from "../../kit/ui/index.js";
import { actorOf, nameOf } from "../documents/characters.js";
import { t } from "../helpers/i18n.js";
import { report } from "../helpers/notifications.js";
import { guarded } from "../helpers/page.js";
import { load, save, storedChanges } from "../helpers/settings.js";
import { bridge } from "../link/bridge.js";
import { anyGMKey, takeOwnTable } from "../link/pairing.js";
import { host } from "./host.js";
import { WidgetWindow, plainWidget } from "./window.js";

/** @import {Prompt, Widget} from "../../kit/ui/types.js" */

const CASCADE_PX = 32;

/**
 * @param {string} title
 * @param {(close: () => void) => Widget} build
 * @param {ConstructorParameters<typeof WidgetWindow>[2]} options
 */
function popUp(title, build, options) {
  const window = new WidgetWindow(title, build, options);
  window.takesFocus = false;
  const shown = window.show().catch(report);
  return { window, close: () => void shown.then(() => window.close()) };
}

/** The GM gets a window only when no player is there to answer. @param {Prompt} prompt */
function isMine({ character }) {
  const actor = character ? actorOf(character) : null;
  if (!game.user.isGM) return Boolean(actor?.isOwner);
  return !game.users.some((user) => user.active && !user.isGM && Boolean(actor?.testUserPermission(user, "OWNER")));
}

export function startPrompts() {
  /** A window that the user closed stays closed; the card and the tools still offer its buttons. */
  const opened = /** @type {Map<string, () => void>} */ (new Map());
  const update = () => {
    const { prompts } = host.state();
    for (const [id, close] of opened) {
      if (id in prompts) continue;
      close();
      opened.delete(id);
    }
    for (const [id, prompt] of Object.entries(prompts)) {
      if (opened.has(id) || !isMine(prompt) || !load("catalog")) continue;
      const actor = prompt.character ? actorOf(prompt.character) : null;
      const title = actor ? t("foundry.prompt.for", { name: nameOf(actor) }) : t("foundry.prompt.title");
      const position = { width: 380, top: 80 + CASCADE_PX * opened.size };
      opened.set(id, popUp(title, () => promptView(host, id), { position }).close);
    }
  };
  bridge.on("change", update);
  update();
}

/** @type {{id: string, window: WidgetWindow, close: () => void} | null} */
let asked = null;

/** @returns {boolean} whether there is a question for this user */
export function showQuestion() {
  const question = game.user.isGM ? load("question") : null;
  const open = question && load("decision")?.id !== question.id ? question : null;
  if (asked && asked.id !== open?.id) {
    asked.close();
    asked = null;
  }
  if (!open) return false;
  if (asked) return Boolean(asked.window.show().catch(report));
  const { id, kind, names, isBehind } = open;
  const answer = (/** @type {boolean} */ yes) =>
    button(
      t(`foundry.question.${kind}.${yes ? "yes" : "no"}`),
      guarded(() => save("decision", { id, yes })),
    );
  const ownTable = button(t("foundry.copy.ownTable"), guarded(takeOwnTable));
  const text = t(isBehind ? "foundry.question.history.behind" : `foundry.question.${kind}.text`, {
    names: names.join(", "),
  });
  const answers = el("div", { class: "am-buttons" }, answer(true), answer(false), isBehind && anyGMKey() && ownTable);
  const build = () => plainWidget(el("p", {}, text), answers);
  asked = { id, ...popUp(t(`foundry.question.${kind}.title`), build, { position: { width: 440 } }) };
  return true;
}

export function startQuestions() {
  storedChanges.on("question", showQuestion);
  storedChanges.on("decision", showQuestion);
  showQuestion();
}
