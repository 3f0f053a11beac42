// Foundry's scenes start dark and its tokens blind, which shows players a black map.

const FORMAT = 1;

/** Give each hero sight and the colour of a friend. The flag keeps it to once, so the GM may change either afterwards. */
async function openHeroesEyes() {
  if (!game.user.isActiveGM) return;
  const isNew = (/** @type {Actor} */ actor) => !foundry.utils.hasProperty(actor, "flags.amyrith.hero");
  const { HOSTILE, FRIENDLY } = CONST.TOKEN_DISPOSITIONS;
  const changes = (/** @type {Pick<TokenDocument, "disposition">} */ { disposition }) => ({
    sight: { enabled: true },
    disposition: disposition === HOSTILE ? FRIENDLY : disposition,
  });
  for (const actor of game.actors.filter((each) => isNew(each) && each.hasPlayerOwner)) {
    for (const scene of game.scenes) {
      const tokens = scene.tokens.filter(({ actorId }) => actorId === actor.id);
      const updates = tokens.map((token) => ({ _id: token.id, ...changes(token) }));
      if (updates.length) await scene.updateEmbeddedDocuments("Token", updates);
    }
    const flag = /** @type {{}} */ ({ "flags.amyrith.hero": { format: FORMAT } });
    await actor.update({ prototypeToken: changes(actor.prototypeToken), ...flag });
  }
}

/** Whether it is black although its GM has done nothing about light or sight. @param {Scene} scene */
function isUnlit({ tokenVision, environment, lights, tokens }) {
  const isAnyEquipped = tokens.some(({ light, sight }) => Boolean(light.dim || light.bright || sight.range));
  return (
    tokenVision && !environment.globalLight.enabled && !environment.darknessLevel && !lights.size && !isAnyEquipped
  );
}

/** Scenes that were made before new ones had daylight get it now, once. */
async function lightEarlierScenes() {
  if (!game.user.isActiveGM || game.settings.get("amyrith", "format") >= FORMAT) return;
  for (const scene of game.scenes.filter(isUnlit))
    await scene.update({ environment: { globalLight: { enabled: true } } });
  await game.settings.set("amyrith", "format", FORMAT);
}

export function registerSight() {
  game.settings.register("amyrith", "format", { scope: "world", config: false, type: Number, default: 0 });
  Hooks.on("preCreateScene", (scene, data) => {
    if (!foundry.utils.hasProperty(data, "environment.globalLight.enabled"))
      scene.updateSource({ environment: { globalLight: { enabled: true } } }, {});
  });
  Hooks.once("ready", () => {
    void lightEarlierScenes().then(openHeroesEyes);
    Hooks.on("createActor", openHeroesEyes);
    Hooks.on("updateActor", (_actor, changed) => {
      // Foundry's window for ownership replaces the whole object, which V13 spells `==ownership`.
      if (Object.keys(changed).some((key) => key.endsWith("ownership"))) void openHeroesEyes();
    });
  });
}
