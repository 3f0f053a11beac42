// Inside the stand-in a change always has V13's form: `-=key` deletes, `==key` replaces.
import { V14, deprecated, problem } from "../core/strict.js";
import { ForcedDeletion, ForcedReplacement, deepClone, equals, isEmpty, isPlain } from "../core/utils.js";

export function fromPackage(changes) {
  if (!isPlain(changes)) return changes;
  const entries = Object.entries(changes).map(([key, value]) => {
    if (V14 && /^[-=]=/.test(key)) deprecated(`The key "${key}"`, "_del or _replace");
    if (key.startsWith("-=") && value !== null) problem(`The deletion key "${key}" needs the value null`);
    if (value instanceof ForcedDeletion) return [`-=${key}`, null];
    if (value instanceof ForcedReplacement) return [`==${key}`, value.value];
    return [key, fromPackage(value)];
  });
  return Object.fromEntries(entries);
}

export function toPackage(changes) {
  if (!V14 || !isPlain(changes)) return changes;
  const entries = Object.entries(changes).map(([key, value]) =>
    key.startsWith("-=") ? [key.slice(2), new ForcedDeletion()] : [key, toPackage(value)],
  );
  return Object.fromEntries(entries);
}

export function applyChanges(target, changes) {
  for (const [key, value] of Object.entries(changes)) {
    if (key.startsWith("-=")) delete target[key.slice(2)];
    else if (key.startsWith("==")) target[key.slice(2)] = deepClone(value);
    else if (isPlain(value)) target[key] = applyChanges(isPlain(target[key]) ? target[key] : {}, value);
    else if (value !== undefined) target[key] = deepClone(value);
  }
  return target;
}

/** What turns `before` into `after`. Keys in `forced` are listed even if they stay the same. */
export function changesBetween(before, after, forced = {}) {
  const changes = {};
  for (const key of Object.keys(before)) if (!(key in after)) changes[`-=${key}`] = null;
  for (const [key, value] of Object.entries(after)) {
    if (isPlain(value) && isPlain(before[key])) {
      const nested = changesBetween(before[key], value, forced[key] ?? {});
      if (!isEmpty(nested)) changes[key] = nested;
    } else if (key in forced || !equals(before[key], value)) changes[key] = value;
  }
  return changes;
}
