// The small pieces that pages are made of.

import { h } from "../app/dom.js";
import { href } from "../app/route.js";

export function heading(title, subtitle, ...actions) {
  return h("header.heading", h("div", h("h1", title), h("div.subtitle", subtitle)), h("div.row", actions));
}

export function card(title, content, ...actions) {
  return h("section.card", { "aria-label": title }, h("header", h("h2", title), actions), content);
}

export function tile(label, value, note) {
  return h("div.tile", h("span.label", label), h("strong", value), h("span.note", note));
}

/** The tone is good, warn, bad or plain. */
export function badge(text, tone = "plain") {
  return h(`span.badge.${tone}`, text);
}

/** Names and values. A pair with no value is left out. */
export function facts(pairs) {
  const known = pairs.filter(([, value]) => value != null && value !== "");
  return h(
    "dl.facts",
    known.map(([name, value]) => [h("dt", name), h("dd", value)]),
  );
}

export function field(label, control) {
  return h("label.field", h("span", label), control);
}

/** The options are pairs of a value and its label. */
export function choice(options, chosen, attributes = {}) {
  return h(
    "select",
    attributes,
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

export function queueLink(vhost, name, label = name) {
  return h("a.clip", { href: href("queue", { vhost, name }), title: label }, label);
}

export function code(text) {
  return text ? h("code.clip", { title: text }, text) : h("span.faint", "–");
}
