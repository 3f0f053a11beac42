// `standIn`: what `tab.py` calls. Packages have no business with it.
import { builtActors } from "./documents/token.js";
import { notificationHistory } from "./ui/chrome.js";
import { floated } from "./ui/overlays.js";

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const withoutNulls = (data) => Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null));

export const harness = {
  notifications: notificationHistory,
  builtActors,
  floated,

  async settle() {
    await this.started;
    if (game.socket.connected) await new Promise((resolve) => game.socket.emit("ping", resolve));
    await ui.chat._rendering.add(() => {});
    await ui.combat._settled();
  },

  async until(condition, argument, patience) {
    for (const deadline = performance.now() + patience; performance.now() < deadline; await pause(20)) {
      const value = await condition(argument);
      if (value) return value;
    }
    throw new Error(`Waited in vain for ${condition}`);
  },

  async createActor({ type, ...data }) {
    return (await Actor.implementation.create({ ...withoutNulls(data), type: type ?? game.documentTypes.Actor[0] }))
      .uuid;
  },

  async update({ uuid, changes }) {
    await fromUuidSync(uuid).update(changes);
  },

  async placeToken({ uuid, linked, hidden, name, cell, data }) {
    const actor = fromUuidSync(uuid);
    const count = canvas.scene.tokens.size;
    const next = { x: 200 + (count % 5) * 170, y: 160 + Math.floor(count / 5) * 170 };
    const corner = cell ? canvas.grid.getTopLeftPoint({ i: cell[0], j: cell[1] }) : next;
    const place = { x: Math.round(corner.x), y: Math.round(corner.y), ...(canvas.level && { level: canvas.level.id }) };
    const look = { displayName: CONST.TOKEN_DISPLAY_MODES.ALWAYS, disposition: actor.hasPlayerOwner ? 1 : -1 };
    const draft = await actor.getTokenDocument(
      withoutNulls({ ...place, ...look, ...data, actorLink: linked, hidden, name }),
    );
    const [token] = await canvas.scene.createEmbeddedDocuments("Token", [draft]);
    return [token.id, token.uuid, token.actor.uuid];
  },

  async newScene(data) {
    await canvas.scene.update({ active: false });
    return (await Scene.implementation.create({ name: "Map", active: true, ...data })).uuid;
  },

  bars(uuid) {
    return ["bar1", "bar2"]
      .map((name) => fromUuidSync(uuid).getBarAttribute(name))
      .map((bar) => bar && [bar.value, bar.max]);
  },

  async createCombat({ uuids, initiatives }) {
    const combat = await Combat.implementation.create({ scene: canvas.scene.id });
    await combat.activate();
    const combatants = await TokenDocument.implementation.createCombatants(uuids.map(fromUuidSync), { combat });
    for (const [index, value] of (initiatives ?? []).entries()) await combat.setInitiative(combatants[index].id, value);
    return combat.id;
  },

  async advanceTime({ seconds }) {
    await game.time.advance(seconds);
  },

  /** Players cannot create journal entries, so this one is shown without being stored. */
  async showJournal({ html }) {
    const pages = [{ name: "Page", text: { content: html } }];
    const entry = new JournalEntry({ _id: foundry.utils.randomID(), name: "Notes", pages, ownership: { default: 2 } });
    return (await entry.sheet.render({ force: true })).id;
  },
};
