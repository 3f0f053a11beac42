// Foundry adds these to the language's own classes.
function extend(target, members) {
  for (const [name, value] of Object.entries(members)) {
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

extend(Math, { clamp: (value, min, max) => Math.min(max, Math.max(value, min)) });
extend(Number, { isNumeric: (value) => !Array.isArray(value) && ![null, ""].includes(value) && !Number.isNaN(+value) });
extend(Array, { fromRange: (length, min = 0) => Array.from({ length }, (_, index) => index + min) });
extend(Number.prototype, {
  signedString() {
    return this < 0 ? `−${-this}` : `+${this}`;
  },
});
extend(String.prototype, {
  capitalize() {
    return this.charAt(0).toUpperCase() + this.slice(1);
  },
  compare(other) {
    return this < other ? -1 : Number(this > other);
  },
});
extend(Set.prototype, {
  first() {
    return this.values().next().value;
  },
  map(transform) {
    return new Set([...this].map(transform));
  },
  filter(test) {
    return new Set([...this].filter(test));
  },
  find(test) {
    return [...this].find(test);
  },
  some(test) {
    return [...this].some(test);
  },
  every(test) {
    return [...this].every(test);
  },
  equals(other) {
    return this.size === other.size && this.isSubsetOf(other);
  },
});
