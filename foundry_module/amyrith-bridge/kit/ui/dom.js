// Building DOM. Strings only ever become text nodes.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] A function under `on<event>` becomes a listener.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function nodes(children) {
  return children.flat().flatMap((child) => {
    if (child == null || child === false || child === "") return [];
    return [child instanceof Node ? child : String(child)];
  });
}

/**
 * The second click of a double click does nothing. On a fast link the first has been answered by then, and the second
 * would end another round, or land on whatever has moved under the pointer.
 * @param {Child | Child[]} label
 * @param {(event: MouseEvent) => unknown} act
 * @param {Attributes} [attributes]
 */
export function button(label, act, attributes = {}) {
  const onclick = (/** @type {MouseEvent} */ event) => event.detail < 2 && act(event);
  return el("button", { type: "button", class: "am-button", onclick, ...attributes }, label);
}

/** @param {{icon?: string}} shown A status or a window. */
export const iconOf = ({ icon }) =>
  el("img", { class: "am-icon", src: new URL(`../../${icon}`, import.meta.url).href, alt: "" });

/**
 * A button that shows only a sign.
 * @param {Child} sign
 * @param {string} label
 * @param {() => unknown} act
 * @param {Attributes} [attributes]
 */
export function signButton(sign, label, act, attributes = {}) {
  return button(sign, act, { class: "am-sign", "aria-label": label, title: label, ...attributes });
}

/**
 * Replace an element's content. The keyboard focus returns to the element with the same `data-key`.
 * @param {HTMLElement} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const focused = parent.ownerDocument.activeElement;
  const key = focused && parent.contains(focused) ? focused.getAttribute("data-key") : null;
  parent.replaceChildren(...nodes(children));
  const again = key === null ? null : parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  /** @type {HTMLElement | null} */ (again)?.focus({ preventScroll: true });
}

/**
 * A redraw that does nothing while its data stays the same, so that clicks and open menus survive other people's rolls.
 * @template Data
 * @param {HTMLElement} parent
 * @param {() => Data} select
 * @param {(data: Data) => Child | Child[]} draw
 */
export function redrawer(parent, select, draw) {
  /** @type {string | null} */
  let drawn = null;
  return () => {
    const data = select();
    const signature = JSON.stringify(data);
    if (signature === drawn) return;
    drawn = signature;
    fill(parent, draw(data));
  };
}

/**
 * @param {import("./types.js").Host} host
 * @param {HTMLElement} element
 * @param {...(() => void)} updates Run now, and whenever the table changes.
 * @returns {import("./types.js").Widget}
 */
export function live(host, element, ...updates) {
  const update = () => updates.forEach((run) => run());
  update();
  return { element, destroy: host.subscribe(update) };
}

let ids = 0;
export const uniqueId = () => `am-${++ids}`;

const CARD_ATTRIBUTES = ["data-character", "value", "max"];
const CARD_TAGS = new Set([
  "div",
  "header",
  "footer",
  "p",
  "span",
  "strong",
  "label",
  "progress",
  "table",
  "thead",
  "tbody",
  "tr",
  "th",
  "td",
  "details",
  "summary",
]);

const SVG = "http://www.w3.org/2000/svg";
const CHART_TAGS = new Set(["svg", "rect", "polyline", "polygon", "text"]);
const CHART_ATTRIBUTES = ["viewBox", "x", "y", "width", "height", "points"];

/** @typedef {(action: import("./types.js").Action, key: string) => Child} DrawAction */

/**
 * A card from the service. Only the cards' own tags and classes survive, whoever passed it on.
 * @param {string} html
 * @param {DrawAction} [drawAction] Without it, the card's blocks have no buttons.
 */
export function cardNodes(html, drawAction) {
  return copyChildren(new DOMParser().parseFromString(html, "text/html").body, drawAction);
}

/**
 * @param {Element} source
 * @param {DrawAction} [drawAction]
 * @returns {Child[]}
 */
function copyChildren(source, drawAction) {
  return [...source.childNodes].map((node) => {
    if (!(node instanceof Element)) return node.textContent;
    const isChart = node.namespaceURI === SVG;
    if (!(isChart ? CHART_TAGS : CARD_TAGS).has(node.localName)) return node.textContent;
    const action = node.getAttribute("data-action");
    if (action) return drawAction?.(JSON.parse(action), node.getAttribute("data-key") ?? "");
    const copy = isChart ? document.createElementNS(SVG, node.localName) : document.createElement(node.localName);
    for (const name of isChart ? CHART_ATTRIBUTES : CARD_ATTRIBUTES)
      if (node.hasAttribute(name)) copy.setAttribute(name, node.getAttribute(name) ?? "");
    for (const name of node.classList) if (name.startsWith("am-")) copy.classList.add(name);
    copy.append(...nodes(copyChildren(node, drawAction)));
    return copy;
  });
}
