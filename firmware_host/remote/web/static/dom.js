// Helpers that build elements. Strings only become text nodes, so a name can never inject markup.

const SVG = "http://www.w3.org/2000/svg";

/** @param {string} id of an element in index.html */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} selector @param {ParentNode} within */
export const all = (selector, within = document) =>
  /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, attributes: Attributes, ...children: Child[]) => HTMLElementTagNameMap[Tag]} */
export const html = (tag, attributes, ...children) => fill(set(document.createElement(tag), attributes), children);

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  fill(set(document.createElementNS(SVG, tag), attributes), children);

/** @param {string} name */
export const icon = (name) => svg("svg", { "aria-hidden": true }, svg("use", { href: `#${name}-icon` }));

/**
 * Sets attributes. `--name` sets a custom property, `onname` adds a listener, and null removes an attribute.
 * @template {HTMLElement | SVGElement} T
 * @param {T} element @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("on")) element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * Replaces an element's children. Lists are flattened, and what is false, null or empty is left out.
 * @template {Element} T
 * @param {T} element @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(...children.flatMap(nodes));
  return element;
}

/** @type {(child: Child) => (Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** The names whose values are true, as a class list. @param {Attributes} flags */
export const classes = (flags) =>
  Object.keys(flags)
    .filter((name) => flags[name])
    .join(" ");

/** @param {number} count */
export const range = (count) => [...Array(count).keys()];

/** @template T @param {T[]} list which is never empty */
export const lastOf = (list) => list[list.length - 1];

/** @param {string} base64 */
export const unpack = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));

/** Makes a form call `work` when it is submitted, and not load a page. @param {HTMLElement} form @param {() => void} work */
export function onSubmit(form, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    work();
  });
  return form;
}

/** Sets text only if it differs, or a screen reader repeats it. @param {Element} element @param {string} text */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Calls `draw` to redraw part of the page, then gives the focus back to the control with the same `data-key`.
 * @param {HTMLElement} within @param {() => void} draw
 */
export function keepingFocus(within, draw) {
  const key = within.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  draw();
  if (key) all(`[data-key="${CSS.escape(key)}"]`, within)[0]?.focus({ preventScroll: true });
}
