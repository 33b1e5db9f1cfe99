// Makes elements. Whatever is not a node becomes a text node, so no data is ever parsed as markup.

// Controls, and the marks that reorder text, would let one name pass for another.
const UNSEEN = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;

export function visible(text) {
  return String(text).replace(UNSEEN, (character) => `\\u{${character.codePointAt(0).toString(16)}}`);
}

/** An element such as `button.primary`. An attribute that is a function listens, and one that is false or null is left out. */
export function h(spec, ...content) {
  return build((tag) => document.createElement(tag), spec, content);
}

export function svg(spec, ...content) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), spec, content);
}

export function fill(parent, ...children) {
  parent.replaceChildren(...nodes(children));
}

/** Like fill, but what has not changed stays, and with it the focus and any selected text. */
export function refresh(parent, ...children) {
  const fresh = nodes(children);
  if (fresh.length !== parent.childNodes.length) {
    parent.replaceChildren(...fresh);
    return;
  }
  [...parent.childNodes].forEach((old, index) => {
    if (!old.isEqualNode(fresh[index])) {
      old.replaceWith(fresh[index]);
    }
  });
}

function build(create, spec, content) {
  const [tag, ...classes] = spec.split(".");
  const element = create(tag);
  const attributes = content[0]?.constructor === Object ? content.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), value);
    } else if (value !== false && value != null) {
      element.setAttribute(name, value === true ? "" : value);
    }
  }
  if (classes.length > 0) {
    element.classList.add(...classes);
  }
  element.append(...nodes(content));
  return element;
}

function nodes(children) {
  return children
    .flat(Infinity)
    .filter((child) => child != null && child !== false && child !== "")
    .map((child) => (child instanceof Node ? child : document.createTextNode(visible(child))));
}
