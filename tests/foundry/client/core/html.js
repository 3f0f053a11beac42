const words = (text) => text.trim().split(/\s+/);

const TAGS = words(`header main section article aside nav footer div address h1 h2 h3 h4 h5 h6 hr br p blockquote
  summary details span code pre a label abbr cite mark q ruby rp rt small time var kbd samp dfn sub sup strong em b i u
  s del ins ol ul li dl dd dt menu table thead tbody tfoot tr th td col colgroup form input select option button
  datalist fieldset legend meter optgroup progress textarea output figure figcaption caption img video audio source
  enriched-content`);
const ATTRIBUTES = {
  "*": "class id title style draggable tabindex dir hidden inert role is lang popover autofocus spellcheck translate",
  a: "href name target rel",
  button: "disabled name type value",
  col: "span",
  details: "name open",
  "enriched-content": "enricher",
  fieldset: "disabled",
  form: "name",
  img: "height src width sizes srcset alt",
  input: "checked disabled name value placeholder type alt height list max min readonly size src step width required",
  label: "for",
  li: "value",
  meter: "value min max low high optimum",
  ol: "reversed start type",
  optgroup: "disabled label",
  option: "disabled selected label value",
  output: "for form name",
  progress: "max value",
  select: "name disabled multiple size required",
  td: "colspan headers rowspan",
  textarea: "rows cols disabled name readonly wrap required",
  th: "abbr colspan headers rowspan scope",
  time: "datetime",
};

export function parseFragment(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template;
}

export function parseHTML(html) {
  const { children } = document.importNode(parseFragment(html).content, true);
  return children.length > 1 ? children : children[0];
}

function isAllowed(tag, { name, value }) {
  if (["href", "src"].includes(name) && /^\s*(?!https?:|data:|mailto:)[\w+.-]+:/i.test(value)) return false;
  return /^(data|aria)-/.test(name) || words(`${ATTRIBUTES["*"]} ${ATTRIBUTES[tag] ?? ""}`).includes(name);
}

/** Keeps only what Foundry's allow-list has. Note that an `img` survives, without its handlers. */
export function cleanHTML(html) {
  const template = parseFragment(html);
  for (const node of template.content.querySelectorAll("*")) {
    if (!TAGS.includes(node.localName)) node.remove();
    for (const attribute of [...node.attributes]) {
      if (!isAllowed(node.localName, attribute)) node.removeAttribute(attribute.name);
    }
  }
  return template.innerHTML;
}

/** Builds an element. Strings among the children become text; `false` and `null` are left out. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) node.setAttribute(name, value === true ? "" : value);
  }
  node.append(...children.flat().filter((child) => child !== false && child != null));
  return node;
}

export const icon = (classes) => element("i", { class: classes, inert: true });

export function iconButton(action, label, classes, attributes = {}) {
  const common = { type: "button", class: "icon", "data-action": action, "aria-label": label, title: label };
  return element("button", { ...common, ...attributes }, icon(classes));
}
