// Sums of dice and numbers; Foundry's modifiers and functions are left out.
import { fail } from "./strict.js";
import { escapeHTML, getProperty } from "./utils.js";

export class RollTerm {
  constructor({ options = {} } = {}) {
    this.options = options;
    this._evaluated = false;
  }

  static fromData(data) {
    const term = new { Die, NumericTerm, OperatorTerm }[data.class](data);
    term._evaluated = data.evaluated ?? true;
    return term;
  }

  evaluate() {
    if (this._evaluated) fail(`The ${this.constructor.name} has already been evaluated and is now immutable`);
    this._evaluated = true;
    return this;
  }

  toJSON() {
    const { _evaluated, ...data } = this;
    return { class: this.constructor.name, evaluated: _evaluated, ...data };
  }
}

export class NumericTerm extends RollTerm {
  constructor({ number, options }) {
    super({ options });
    this.number = Number(number);
  }

  get total() {
    return this.number;
  }

  get formula() {
    return String(this.number);
  }
}

export class OperatorTerm extends RollTerm {
  constructor({ operator, options }) {
    super({ options });
    this.operator = operator;
    this._evaluated = true;
  }

  get formula() {
    return ` ${this.operator} `;
  }
}

/** Giving `results` does not make a die evaluated: whether it does in Foundry is not documented. */
export class Die extends RollTerm {
  constructor({ number = 1, faces = 6, modifiers = [], results = [], options } = {}) {
    super({ options });
    Object.assign(this, { number, faces, modifiers, results });
  }

  get formula() {
    return `${this.number}d${this.faces}`;
  }

  get values() {
    return this.results.filter(({ active }) => active).map(({ result }) => result);
  }

  get total() {
    return this._evaluated ? this.values.reduce((sum, face) => sum + face, 0) : undefined;
  }

  evaluate() {
    while (this.results.length < this.number) {
      this.results.push({ result: 1 + Math.floor(Math.random() * this.faces), active: true });
    }
    return super.evaluate();
  }
}

function parse(formula) {
  return formula.split(/([+-])/).map((part) => {
    const text = part.trim();
    const die = /^(\d*)d(\d+)$/i.exec(text);
    if (die) return new Die({ number: Number(die[1] || 1), faces: Number(die[2]) });
    if (text === "+" || text === "-") return new OperatorTerm({ operator: text });
    if (Number.isNaN(Number(text))) throw new Error(`Unresolved term "${text}" in the formula "${formula}"`);
    return new NumericTerm({ number: text });
  });
}

export class Roll {
  constructor(formula = "", data = {}, options = {}) {
    this.data = data;
    this.options = options;
    this.terms = formula ? parse(formula.replace(/@([\w.]+)/g, (_, path) => getProperty(data, path) ?? 0)) : [];
    this._evaluated = false;
  }

  static create(...args) {
    return new Roll(...args);
  }

  static validate(formula) {
    try {
      return new Roll(formula).terms.length > 0;
    } catch {
      return false;
    }
  }

  static fromTerms(terms, options = {}) {
    if (!terms.every((term) => term instanceof RollTerm)) fail("All provided terms must be RollTerm instances");
    const states = new Set(terms.filter((term) => !(term instanceof OperatorTerm)).map((term) => term._evaluated));
    if (states.size > 1) fail("Roll.fromTerms needs terms that are all evaluated, or none");
    if (terms.some((term, index) => term instanceof OperatorTerm !== (index % 2 === 1))) {
      fail("Roll.fromTerms needs an operator between two terms");
    }
    return Object.assign(new this("", {}, options), { terms, _evaluated: states.has(true) });
  }

  static fromData({ terms, options, evaluated = true }) {
    return Object.assign(new this("", {}, options), { terms: terms.map(RollTerm.fromData), _evaluated: evaluated });
  }

  static fromJSON(json) {
    return this.fromData(JSON.parse(json));
  }

  get formula() {
    return this.terms.map((term) => term.formula).join("");
  }

  get dice() {
    return this.terms.filter((term) => term instanceof Die);
  }

  get total() {
    if (!this._evaluated) return undefined;
    const signed = (term, index) => (this.terms[index - 1]?.operator === "-" ? -1 : 1) * (term.total ?? 0);
    return this.terms.map(signed).reduce((sum, value) => sum + value, 0);
  }

  async evaluate() {
    if (this._evaluated) fail("The Roll has already been evaluated and is now immutable");
    for (const term of this.terms) if (!term._evaluated) term.evaluate();
    this._evaluated = true;
    return this;
  }

  async render({ isPrivate = false } = {}) {
    return `<div class="dice-roll"><div class="dice-formula">${isPrivate ? "???" : escapeHTML(this.formula)}</div>
      <h4 class="dice-total">${isPrivate ? "?" : this.total}</h4></div>`;
  }

  async toMessage(data = {}, options = {}) {
    if (!this._evaluated) await this.evaluate();
    return ChatMessage.implementation.create({ content: String(this.total), ...data, rolls: [this] }, options);
  }

  toJSON() {
    const { options, formula, terms, total } = this;
    return { class: "Roll", options, formula, terms, total, evaluated: this._evaluated };
  }
}
