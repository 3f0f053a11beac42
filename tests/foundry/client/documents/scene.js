import { GRID_TYPES, gridOf } from "../core/grid.js";
import { V14 } from "../core/strict.js";
import { Document, EmbeddedCollectionField, nameField, ownershipField } from "../data/document.js";
import { ArrayField, BooleanField, DocumentIdField, SchemaField, StringField } from "../data/fields.js";
import { DEFAULT_LEVEL, lightField, number } from "./token.js";

export class WallDocument extends Document {
  static metadata = { name: "Wall", embedded: {} };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      c: new ArrayField(number(0)),
      sight: number(20, [0, 10, 20, 30, 40]),
      door: number(0, [0, 1, 2]),
      ds: number(0, [0, 1, 2]),
    };
  }
}

export class AmbientLightDocument extends Document {
  static metadata = { name: "AmbientLight", embedded: {} };

  static defineSchema() {
    return { ...super.defineSchema(), x: number(0), y: number(0), config: lightField() };
  }
}

/** A floor of a scene, in V14. */
export class Level extends Document {
  static metadata = { name: "Level", embedded: {} };

  static defineSchema() {
    const elevation = new SchemaField({ bottom: number(0), top: number(20) });
    return { ...super.defineSchema(), name: nameField(), elevation };
  }

  prepareDerivedData() {
    this.elevation.base = this.elevation.bottom;
  }
}

/** V13's area. Its `distance` is in the scene's units. */
export class MeasuredTemplateDocument extends Document {
  static metadata = { name: "MeasuredTemplate", embedded: {} };

  static defineSchema() {
    const t = new StringField({ choices: ["circle"], initial: "circle" });
    return {
      ...super.defineSchema(),
      t,
      x: number(0),
      y: number(0),
      distance: number(0),
      fillColor: new StringField(),
    };
  }
}

/** V14's area. Its shapes are in pixels. */
export class RegionDocument extends Document {
  static metadata = { name: "Region", embedded: {} };

  static defineSchema() {
    const type = new StringField({ required: true, choices: ["circle"] });
    return {
      ...super.defineSchema(),
      name: nameField(),
      color: new StringField(),
      shapes: new ArrayField(new SchemaField({ type, x: number(0), y: number(0), radius: number(0) })),
      levels: new ArrayField(new DocumentIdField()),
    };
  }
}

export class Scene extends Document {
  static metadata = {
    name: "Scene",
    embedded: { Token: "tokens", Wall: "walls", AmbientLight: "lights", ...(V14 && { Level: "levels" }) },
  };

  static defineSchema() {
    return {
      ...super.defineSchema(),
      name: nameField(),
      active: new BooleanField(),
      ownership: ownershipField(),
      tokenVision: new BooleanField({ initial: true }),
      environment: new SchemaField({
        darknessLevel: number(0),
        globalLight: new SchemaField({ enabled: new BooleanField() }),
      }),
      grid: new SchemaField({
        type: number(() => game.system.grid?.type ?? GRID_TYPES.SQUARE, Object.values(GRID_TYPES)),
        size: number(100),
        distance: number(() => game.system.grid?.distance ?? 1),
        units: new StringField({ required: true, initial: () => game.system.grid?.units ?? "" }),
      }),
      tokens: new EmbeddedCollectionField("Token"),
      walls: new EmbeddedCollectionField("Wall"),
      lights: new EmbeddedCollectionField("AmbientLight"),
      ...(V14 && { levels: new EmbeddedCollectionField("Level") }),
    };
  }

  static migrateData(source) {
    if (V14) source.levels ??= [{ _id: DEFAULT_LEVEL, name: "Ground" }];
    return source;
  }

  prepareBaseData() {
    this.grid = gridOf(this._source.grid);
  }

  get initialLevel() {
    return this.levels?.contents[0];
  }

  get isView() {
    return this === canvas.scene;
  }

  async view() {
    canvas._show(this);
    return this;
  }

  get dimensions() {
    const { size, distance } = this.grid;
    const area = { sceneX: 0, sceneY: 0, sceneWidth: 1100, sceneHeight: 800, width: 1100, height: 800 };
    return { ...area, size, distance, distancePixels: size / distance };
  }
}
