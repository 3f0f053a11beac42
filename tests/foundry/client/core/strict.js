export const generation = Number(document.documentElement.dataset.generation);
export const V14 = generation >= 14;

/** Fails the running test, whatever the package's code does next. */
export function problem(message) {
  const caller = new Error().stack.split("\n").find((line) => /\/(modules|systems)\//.test(line)) ?? "";
  console.error(`${message} ${caller.trim()}`.trim());
}

/** Like `problem`, where Foundry throws as well. */
export function fail(message) {
  problem(message);
  throw new Error(message);
}

export function deprecated(old, replacement) {
  problem(`${old} is deprecated in V${generation}; use ${replacement}`);
}

/** Defines `target[name]` so that it works, but reading it is a problem. */
export function deprecate(target, name, replacement, read) {
  Object.defineProperty(target, name, {
    configurable: true,
    get() {
      deprecated(name, replacement);
      return read.call(this);
    },
  });
}

/** Takes members away that the other version alone has. */
export function onlyIn(version, target, ...names) {
  if (version !== generation) for (const name of names) delete target[name];
}
