// The ruleset's example characters, as actors.

import { button, el } from "../../kit/ui/index.js";
import { characterType } from "../documents/characters.js";
import { flagData } from "../helpers/flags.js";
import { t } from "../helpers/i18n.js";
import { notify } from "../helpers/notifications.js";
import { guarded } from "../helpers/page.js";
import { load } from "../helpers/settings.js";
import { host } from "./host.js";

export function examplesOffer() {
  if (!game.user.isGM || !load("catalog")?.examples.length) return null;
  const create = button(t("foundry.examples.create"), guarded(createExamples));
  return el("div", { class: "am-ui" }, create);
}

async function createExamples() {
  const missing = host.catalog.examples.filter(({ name }) => !game.actors.getName(name));
  const actors = missing.map(({ id: _id, name, owners: _owners, hidden: _hidden, ...sheet }) => ({
    name,
    type: characterType(),
    prototypeToken: { actorLink: true },
    ...flagData("character", { view: { sheet } }),
  }));
  if (actors.length) await Actor.createDocuments(actors);
  notify("info", t(actors.length ? "foundry.examples.created" : "foundry.examples.present"));
}
