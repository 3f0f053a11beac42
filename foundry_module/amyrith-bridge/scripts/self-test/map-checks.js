// Checks of what the module measures and draws on a scene.

import { drawTemplate, placeCircle } from "../applications/circle.js";
import { metersBetween } from "../documents/distances.js";
import { beginStep, draggedMeters } from "../documents/movement.js";
import { floorOf } from "../documents/tokens.js";
import { isCompanionSystem } from "../helpers/settings.js";
import { float } from "../hooks/floating.js";
import { Skipped, calls, expect, soon } from "./check.js";
import { inTracker } from "./combat-checks.js";

/** @import {Check} from "./check.js" */

/** @type {Record<string, Check>} */
export const MAP_CHECKS = {
  sight: {
    claim: "A new scene has daylight and hexes of 1.5 m, and a token can be given sight",
    async run(samples) {
      if (!isCompanionSystem()) throw new Skipped("this game system sets up its own scenes");
      const { grid, environment } = await samples.create("Scene", { active: false });
      expect("the grid", [grid.type, grid.distance, grid.units], [CONST.GRID_TYPES.HEXODDR, 1.5, "m"]);
      expect("the daylight", environment.globalLight.enabled);
      const [token] = (await samples.creature()).tokens;
      const object = await samples.show(token);
      await token.update({ sight: { enabled: true } });
      expect("it has sight", object.hasSight);
    },
  },
  level: {
    claim: "A token that is made on the viewed level is drawn",
    async run(samples) {
      if (game.release.generation < 14) return expect("the floor, without levels", floorOf(), {});
      const [token] = (await samples.creature()).tokens;
      await samples.show(token);
      expect("the floor's elevation is a number", Number.isFinite(floorOf().elevation));
      const [made] = await token.parent.createEmbeddedDocuments("Token", [{ ...token.toObject(), ...floorOf() }]);
      await soon("it is drawn", () => made.object);
    },
  },
  distance: {
    claim: "The grid measures between the cells that tokens cover, on squares, on hexes and without either",
    async run(samples) {
      const { GRIDLESS, SQUARE, HEXODDR } = CONST.GRID_TYPES;
      const found = [];
      for (const type of [SQUARE, HEXODDR, GRIDLESS]) {
        const scene = await samples.create("Scene", {
          active: false,
          grid: { type, size: 100, distance: 2, units: "m" },
        });
        const corner = (/** @type {number} */ x) => scene.grid.getTopLeftPoint({ x, y: 230 });
        const { tokens } = await samples.creature(scene, [230, 630].map(corner));
        found.push(metersBetween(tokens[0], tokens[1]));
      }
      expect("the metres across four cells of 2 m", found, [8, 8, 6]);
    },
  },
  movement: {
    claim: "A combatant's token records its path, says so with recordToken, and forgets it when asked",
    run: (samples) =>
      inTracker(samples, async (combat) => {
        const [combatant] = combat.turns;
        const { token } = combatant;
        await beginStep(combatant, { round: 1, step: 2 });
        const recorded = await calls("recordToken", async () => {
          await token.update({ y: token.y + 300 });
          await soon("a path is recorded", () => token.movementHistory.length);
        });
        expect("the hook was called", recorded.length > 0);
        expect("the metres of three cells", draggedMeters(combatant, { round: 1, step: 2 }), 4.5);
        await beginStep(combatant, { round: 1, step: 1 });
        expect("the path in the next step", token.movementHistory.length, 0);
      }),
  },
  area: {
    claim: "A circle is drawn without being saved: V13's template, or V14's region, whose placing Escape cancels",
    async run(samples) {
      const { scene } = await samples.show((await samples.creature()).tokens[0]);
      expect("pixels for a unit", Math.round(scene.dimensions.distancePixels), 67);
      if (game.release.generation < 14) {
        const template = await drawTemplate(scene, 3);
        await soon("it has a shape", () => template.shape).finally(() => template.destroy({ children: true }));
        expect("a point on the screen is known", Number.isFinite(canvas.canvasCoordinatesFromClient({ x: 1, y: 1 }).x));
      }
      const placing = placeCircle(scene, 3);
      const escape = { key: "Escape", code: "Escape", bubbles: true };
      const press = () =>
        ["keydown", "keyup"].map((type) => document.body.dispatchEvent(new KeyboardEvent(type, escape)));
      const timer = setTimeout(press, 500);
      expect("what was placed", await placing.finally(() => clearTimeout(timer)), null);
    },
  },
  floating: {
    claim: "Text floats at a token, and an update's options reach its hook",
    async run(samples) {
      const [token] = (await samples.creature()).tokens;
      const object = await samples.show(token);
      const update = () => token.actor.update({ name: "1" }, { barChanges: { sample: -1 } });
      const [[, , options] = []] = await calls("updateActor", update);
      expect("the options", options?.barChanges, { sample: -1 });
      expect("whether it is secret", token.isSecret, false);
      await float(object, "−1", true);
    },
  },
};
