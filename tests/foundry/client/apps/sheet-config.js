import { fail } from "../core/strict.js";

const registered = [];

export class DocumentSheetConfig {
  static registerSheet({ documentName }, scope, Sheet, { types, makeDefault = false } = {}) {
    if (!(Sheet.prototype instanceof foundry.applications.api.DocumentSheetV2))
      fail(`${Sheet.name} is no DocumentSheetV2`);
    registered.push({ id: `${scope}.${Sheet.name}`, documentName, Sheet, types, makeDefault });
  }

  static unregisterSheet(_documentClass, scope, Sheet) {
    const index = registered.findIndex(({ id }) => id === `${scope}.${Sheet.name}`);
    if (index >= 0) registered.splice(index, 1);
  }
}

export function sheetClassFor({ documentName, type, flags }) {
  const fitting = registered.filter(
    (entry) => entry.documentName === documentName && (entry.types?.includes(type) ?? true),
  );
  const chosen = fitting.find(({ id }) => id === flags.core?.sheetClass);
  return (chosen ?? fitting.findLast(({ makeDefault }) => makeDefault) ?? fitting.at(-1))?.Sheet ?? null;
}
