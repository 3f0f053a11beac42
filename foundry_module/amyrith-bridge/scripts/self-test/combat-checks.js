// Checks of combats, and of the tracker that shows the service's order.

import { moveTracker } from "../documents/clocks.js";
import { isCompanionSystem } from "../helpers/settings.js";
import { Skipped, calls, expect, soon } from "./check.js";

/** @import {Check} from "./check.js" */
/** @import {Samples} from "./samples.js" */

/** @param {Samples} samples */
async function combatOfTwo(samples) {
  const { tokens } = await samples.creature();
  const combat = await samples.create("Combat", { scene: tokens[0].parent.id, active: false });
  const entries = tokens.map(({ id, actorId, parent }) => ({ tokenId: id, actorId, sceneId: parent.id, hidden: true }));
  await combat.createEmbeddedDocuments("Combatant", entries);
  return { combat, tokens };
}

/**
 * Show a running combat in the tracker while `look` lasts.
 * @param {Samples} samples
 * @param {(combat: any, element: HTMLElement) => unknown} look
 */
export async function inTracker(samples, look) {
  const { combat, tokens } = await combatOfTwo(samples);
  await moveTracker(combat, { round: 1, turn: 0 });
  await samples.show(tokens[0]);
  const tracker = /** @type {any} */ (ui.combat);
  const before = tracker.viewed;
  try {
    const drawn = await calls("renderCombatTracker", () => tracker.render({ combat }));
    expect("the render hook was called", drawn.length > 0);
    await look(combat, drawn.at(-1)?.[1]);
  } finally {
    await tracker.render({ combat: before });
  }
}

/** @type {Record<string, Check>} */
export const COMBAT_CHECKS = {
  rounds: {
    claim: "A combat's rounds fire updateCombat, forwards and backwards, and it can be nobody's turn",
    async run(samples) {
      const { combat } = await combatOfTwo(samples);
      // Not through the tracker's methods, which would move the world's time.
      const seen = await calls("updateCombat", async () => {
        for (const round of [1, 2, 1]) await moveTracker(combat, { round, turn: 0 });
      });
      const rounds = seen.flatMap(([each, { round }]) => (each === combat && round) || []);
      expect("the rounds", rounds, [1, 2, 1]);
      await moveTracker(combat, { turn: null });
      expect("whose turn it is", combat.combatant?.name ?? null, null);
    },
  },
  tracker: {
    claim: "The tracker has a row for each combatant, with the parts from which the steps are drawn",
    run: (samples) =>
      inTracker(samples, (_combat, element) => {
        const row = ".combat-tracker .combatant[data-combatant-id]";
        const count = (/** @type {string} */ part) => element.querySelectorAll(row + part).length;
        expect("rows with a .token-name", count(" .token-name"), 2);
        if (isCompanionSystem())
          expect("names, initiatives, active rows", [" .name", " .token-initiative", ".active"].map(count), [2, 2, 1]);
      }),
  },
  turns: {
    claim: "The tracker's turn buttons call the methods of the system's subclass of Combat",
    async run(samples) {
      if (!isCompanionSystem()) throw new Skipped("this game system keeps its own order");
      await inTracker(samples, async (combat, element) => {
        expect("the combat is of the subclass", combat instanceof CONFIG.Combat.documentClass);
        for (const method of ["nextTurn", "previousTurn"]) {
          let isCalled = false;
          combat[method] = async () => (isCalled = true);
          // Otherwise the click would move a real fight.
          expect("the tracker shows the test's combat", ui.combat?.viewed === combat && game.combat === combat);
          /** @type {HTMLElement | null} */ (element.querySelector(`[data-action="${method}"]`))?.click();
          await soon(`${method} is called`, () => isCalled);
        }
      });
    },
  },
};
