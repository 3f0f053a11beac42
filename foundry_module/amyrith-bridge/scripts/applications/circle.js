// A circle that follows the mouse until a click places it: a template in V13, a region in V14. Neither is saved.

/** @typedef {{x: number, y: number}} Point */

const PLACING = "amyrith-bridge-placing";

/** The circle that was begun last. An earlier one places nothing. */
let latest = new AbortController();

/**
 * @param {Scene} scene
 * @param {number} radius in the scene's units
 * @returns {Promise<Point | null>} its centre, or null if the user cancelled
 */
export async function placeCircle(scene, radius) {
  latest.abort();
  const { signal } = (latest = new AbortController());
  // The sheet or form that began it stands over the map.
  document.body.classList.add(PLACING);
  const placing = game.release.generation >= 14 ? asRegion(scene, radius) : asTemplate(scene, radius, signal);
  const center = await placing.finally(() => signal.aborted || document.body.classList.remove(PLACING));
  return signal.aborted || scene !== canvas.scene ? null : center;
}

/** @type {(scene: Scene, radius: number) => Promise<Point | null>} */
async function asRegion(scene, radius) {
  const { regions, level } = /** @type {any} */ (canvas);
  const shape = { type: "circle", x: 0, y: 0, radius: radius * scene.dimensions.distancePixels };
  const data = { name: game.user.name, color: String(game.user.color), shapes: [shape], levels: [level.id] };
  const region = await regions.placeRegion(data, { create: false, allowRotation: false });
  return region ? { x: region.shapes[0].x, y: region.shapes[0].y } : null;
}

/** @type {(scene: Scene, radius: number) => Promise<foundry.canvas.placeables.MeasuredTemplate>} */
export async function drawTemplate(scene, radius) {
  const { documentClass, objectClass } = CONFIG.MeasuredTemplate;
  const data = /** @type {const} */ ({ t: "circle", distance: radius, fillColor: String(game.user.color) });
  const template = new objectClass(new documentClass(data, /** @type {{}} */ ({ parent: scene })));
  await template.draw();
  canvas.templates?.preview?.addChild(template);
  return template;
}

/**
 * V13 has no placing of its own. The mouse is heard before the canvas, so the click selects no token.
 * @type {(scene: Scene, radius: number, replaced: AbortSignal) => Promise<Point | null>}
 */
async function asTemplate(scene, radius, replaced) {
  const template = await drawTemplate(scene, radius);
  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  const pointOf = (/** @type {MouseEvent} */ { clientX, clientY }) => {
    const { x, y } = canvas.canvasCoordinatesFromClient({ x: clientX, y: clientY });
    return { x: Math.round(x), y: Math.round(y) };
  };
  /** @type {(type: "pointermove" | "pointerdown" | "click" | "contextmenu", listener: (event: MouseEvent) => void) => void} */
  const onBoard = (type, listener) =>
    addEventListener(type, (event) => Object(event.target).closest?.("#board") && listener(event), options);

  return new Promise((resolve) => {
    /** @type {(center: Point | null, event?: Event) => void} */
    const end = (center, event) => {
      event?.stopPropagation();
      listening.abort();
      Hooks.off("canvasTearDown", leaving);
      template.destroy({ children: true });
      resolve(center);
    };
    const leaving = Hooks.on("canvasTearDown", () => end(null));
    if (replaced.aborted) return end(null);
    replaced.addEventListener("abort", () => end(null), options);
    addEventListener("keydown", (event) => event.key === "Escape" && end(null, event), options);
    onBoard("contextmenu", (event) => end(null, event));
    onBoard("pointerdown", (event) => event.button === 0 && event.stopPropagation());
    onBoard("click", (event) => end(pointOf(event), event));
    onBoard("pointermove", (event) => {
      template.document.updateSource(pointOf(event));
      template.refresh();
    });
  });
}
