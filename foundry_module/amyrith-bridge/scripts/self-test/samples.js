// The documents that the self-test makes. Their flag keeps the rest of the module, and so the table, away from them.

import { characterType } from "../documents/characters.js";
import { flagData, isSample } from "../helpers/flags.js";
import { Skipped, expect } from "./check.js";

const NAME = "Amyrith Bridge: self-test";
// What refers to another goes first.
const KINDS = /** @type {const} */ (["Combat", "ChatMessage", "Macro", "Scene", "Actor", "Item", "Folder"]);

export class Samples {
  #viewed = canvas.scene;
  /** @type {Promise<Scene> | undefined} */
  #scene;

  /**
   * @param {(typeof KINDS)[number]} kind
   * @param {object} [data]
   * @param {object} [options]
   * @returns {Promise<any>}
   */
  async create(kind, data = {}, options = {}) {
    const name = ["Combat", "ChatMessage"].includes(kind) ? {} : { name: NAME };
    const flagged = foundry.utils.mergeObject({ ...name, ...data }, flagData("sample", {}));
    const made = await /** @type {any} */ (getDocumentClass(kind)).create(flagged, options);
    if (!made) throw new Error(`Foundry made no ${kind}`);
    return made;
  }

  /** A message that only this user sees. @param {object} data @param {object} [options] */
  whisper(data, options) {
    return this.create("ChatMessage", { content: NAME, whisper: [game.user.id], ...data }, options);
  }

  /**
   * A new actor with two hidden, unlinked tokens, on a scene that only this user views.
   * @param {any} [scene] by default one with squares of 1.5 m
   * @param {{x: number, y: number}[]} [corners]
   * @returns {Promise<{base: any, tokens: any[]}>}
   */
  async creature(scene, corners = [200, 400].map((x) => ({ x, y: 200 }))) {
    const grid = { type: CONST.GRID_TYPES.SQUARE, size: 100, distance: 1.5, units: "m" };
    scene ??= await (this.#scene ??= this.create("Scene", { active: false, grid }));
    const level = scene.levels && { level: scene.initialLevel?.id };
    const base = await this.create("Actor", { type: characterType() });
    const places = corners.map(({ x, y }) => ({
      x: Math.round(x),
      y: Math.round(y),
      ...level,
      actorLink: false,
      hidden: true,
    }));
    const drafts = await Promise.all(places.map((place) => base.getTokenDocument(place, { parent: scene })));
    const data = drafts.map((draft) => draft.toObject());
    return { base, tokens: (await scene.createEmbeddedDocuments("Token", data)) ?? [] };
  }

  /** Look at a token's scene. @param {any} token @returns {Promise<any>} the token as it is drawn */
  async show(token) {
    if (!canvas.ready) throw new Skipped("no scene is shown");
    if (canvas.scene !== token.parent) await token.parent.view();
    return token.object;
  }

  /** Also what an interrupted run has left. */
  async remove() {
    if (canvas.scene !== this.#viewed) await this.#viewed?.view();
    const idsOf = (/** @type {string} */ kind) =>
      /** @type {{id: string}[]} */ ([.../** @type {any} */ (game.collections).get(kind)])
        .filter(isSample)
        .map(({ id }) => id);
    for (const kind of KINDS) {
      if (idsOf(kind).length) await /** @type {any} */ (getDocumentClass(kind)).deleteDocuments(idsOf(kind));
    }
    expect(
      "what is left",
      KINDS.filter((kind) => idsOf(kind).length),
      [],
    );
  }
}
