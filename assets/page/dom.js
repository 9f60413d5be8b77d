// Making elements, and bringing those on the page into line with new ones. Text is never read as markup.

/** @typedef {Node | string | null | undefined | false} Child */

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = /** @type {const} */ (["onclick", "oninput", "onkeydown", "checked", "value"]);

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} name A tag, with any classes after dots.
 * @param {Record<string, unknown>} attributes Those that start with `--` are CSS variables.
 * @param {Child[]} children
 */
export function make(name, attributes = {}, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  for (const [key, value] of Object.entries(attributes)) {
    if (value === undefined || value === null) continue;
    if (key.startsWith("--")) element.style.setProperty(key, String(value));
    else if (PROPERTIES.some((each) => each === key)) Object.assign(element, { [key]: value });
    else element.setAttribute(key, String(value));
  }
  element.append(...present(children));
  return element;
}

/**
 * One that cannot be pressed stays in the order of focus, so that a screen reader keeps its place.
 * @param {string} classes
 * @param {(() => void) | null} onclick
 * @param {Record<string, unknown>} attributes
 * @param {Child[]} children
 */
export function button(classes, onclick, attributes, ...children) {
  const all = { type: "button", onclick, "aria-disabled": onclick ? null : true, ...attributes };
  return make(`button.${classes}`, all, ...children);
}

/** @param {string} name */
export function icon(name) {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "use")).setAttribute("href", `picture/icons#${name}`);
  return svg;
}

/**
 * Elements that are still wanted are kept, with their focus, their scrolling and any finger that is on them.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = present(children).map((child) => {
    const wanted = typeof child === "string" ? document.createTextNode(child) : child;
    const place = spare.findIndex((each) => identity(each) === identity(wanted));
    return place < 0 ? wanted : updated(spare.splice(place, 1)[0], wanted);
  });
  spare.forEach((each) => each.remove());
  nodes.forEach((node, place) => {
    if (parent.childNodes[place] !== node) parent.insertBefore(node, parent.childNodes[place] ?? null);
  });
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}`;
}

/** @param {Node} old @param {Node} wanted */
function updated(old, wanted) {
  if (!(old instanceof Element && wanted instanceof Element)) {
    if (old.nodeValue !== wanted.nodeValue) old.nodeValue = wanted.nodeValue;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) === value) continue;
    // The content security policy refuses a style attribute, but not the same through the object model.
    if (name === "style" && old instanceof HTMLElement) old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  for (const key of PROPERTIES) {
    const value = Reflect.get(wanted, key);
    if (Reflect.get(old, key) !== value) Reflect.set(old, key, value);
  }
  show(old, [...wanted.childNodes]);
  return old;
}
