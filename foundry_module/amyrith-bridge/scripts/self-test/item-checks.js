// Checks of Items, and of what is dropped on a sheet, the map and the hotbar.

import { CharacterSheet } from "../applications/sheet.js";
import { ITEM_TYPE } from "../documents/items.js";
import { isCompanionSystem } from "../helpers/settings.js";
import { ID } from "../helpers/constants.js";
import { Skipped, calls, expect, soon } from "./check.js";

/** @import {Check} from "./check.js" */
/** @import {Samples} from "./samples.js" */

const DRAGGED = { type: `${ID}.sample` };

/** @param {Samples} samples @param {object} [data] @param {object} [options] */
function itemOf(samples, data, options) {
  if (!isCompanionSystem()) throw new Skipped("this game system has no Items of ours");
  return samples.create("Item", { type: ITEM_TYPE, ...data }, options);
}

/**
 * Drop something on the middle of an element, and stop what Foundry would do with it.
 * @param {Element | null} target
 * @param {object} data
 * @param {string} hook
 * @returns {Promise<any[]>} the hook's arguments
 */
async function drop(target, data, hook) {
  if (!target) throw new Error(`there is nothing to drop on for ${hook}`);
  const [dataTransfer, { x, y, width, height }] = [new DataTransfer(), target.getBoundingClientRect()];
  dataTransfer.setData("text/plain", JSON.stringify(data));
  const event = { dataTransfer, bubbles: true, cancelable: true, clientX: x + width / 2, clientY: y + height / 2 };
  let isHeard = false;
  const act = () => (target.dispatchEvent(new DragEvent("drop", event)), soon(`${hook} is called`, () => isHeard));
  const [args = []] = await calls(hook, act, () => !(isHeard = true));
  return args;
}

/** @type {Record<string, Check>} */
export const ITEM_CHECKS = {
  items: {
    claim: "An Item keeps its id and its folder, gets the module's sheet, and a hook can stop its deletion",
    async run(samples) {
      const [_id, folder] = [foundry.utils.randomID(), await samples.create("Folder", { type: "Item" })];
      const item = await itemOf(samples, { _id, folder: folder.id }, { keepId: true });
      expect("its id and folder", [item.id, item.folder?.id], [_id, folder.id]);
      expect("its sheet is the module's", item.sheet.options.classes.includes(ID));
      const remove = () => item.delete();
      await calls("preDeleteItem", remove, (each) => each !== item);
      expect("it is still there", game.items.has(_id));
    },
  },
  directory: {
    claim: "The Items tab has a place for the library's button",
    async run() {
      if (!isCompanionSystem()) throw new Skipped("this game system has no Items of ours");
      const [[, element] = []] = await calls("renderItemDirectory", () => ui.items?.render());
      expect("the button is there", Boolean(element?.querySelector(`.header-actions .${ID}-library`)));
    },
  },
  creating: {
    claim: "The Items tab's button to create one calls createDialog of the system's subclass",
    async run() {
      if (!isCompanionSystem()) throw new Skipped("this game system has no Items of ours");
      const Subclass = /** @type {any} */ (CONFIG.Item.documentClass);
      const { createDialog } = Subclass;
      let isCalled = false;
      Subclass.createDialog = async () => void (isCalled = true);
      /** @type {HTMLElement | null} */ (document.querySelector('#items [data-action="createEntry"]'))?.click();
      await soon("createDialog is called", () => isCalled).finally(() => (Subclass.createDialog = createDialog));
    },
  },
  embedding: {
    claim: "An Item that is dropped on a sheet's window reaches preCreateItem, which can stop its embedding",
    async run(samples) {
      const [item, { base }] = [await itemOf(samples), await samples.creature()];
      expect("its drag data", item.toDragData(), { type: "Item", uuid: item.uuid });
      const sheet = await new CharacterSheet({ document: base }).render({ force: true });
      const content = sheet.element.querySelector(".window-content");
      const [dropped] = await drop(content, item.toDragData(), "preCreateItem").finally(() => sheet.close());
      expect("who would have got it", dropped.parent?.uuid, base.uuid);
      // Had the hook stopped nothing, the Item would arrive before the answer to this.
      await base.update({ name: `${base.name} 2` });
      expect("embedded Items", base.items.size, 0);
    },
  },
  map: {
    claim: "A drop on the map reaches dropCanvasData with its place, and the grid and the view's middle are known",
    async run(samples) {
      const { scene } = await samples.show((await samples.creature()).tokens[0]);
      const [, { type, x, y }] = await drop(document.getElementById("board"), DRAGGED, "dropCanvasData");
      expect("what was dropped", type, DRAGGED.type);
      const { size, sceneX, sceneWidth } = scene.dimensions;
      const numbers = [x, y, canvas.stage?.pivot.x, sceneX, sceneWidth];
      expect("the place, the pivot and the dimensions are numbers", numbers.every(Number.isFinite));
      const corner = scene.grid.getTopLeftPoint({ x: 1.5 * size, y: 2.5 * size });
      expect("a cell's corner", [corner.x, corner.y], [size, 2 * size]);
    },
  },
  hotbar: {
    claim: "A drop on the hotbar reaches hotbarDrop with its slot",
    async run() {
      const slot = document.querySelector("#hotbar [data-slot]");
      const [, data, number] = await drop(slot, DRAGGED, "hotbarDrop");
      expect("the data and the slot", [data.type, String(number)], [DRAGGED.type, slot?.getAttribute("data-slot")]);
    },
  },
};
