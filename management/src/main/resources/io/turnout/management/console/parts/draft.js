// The fields that describe a message, for sending it or for asking where it would go.

import { Numeral, path } from "../app/api.js";
import { h } from "../app/dom.js";
import { choice, field } from "./blocks.js";
import { icon } from "./icons.js";

const KINDS = [
  ["queue", "Queue"],
  ["topic", "Topic"],
  ["exchange", "Exchange"],
];
const TYPES = [
  ["string", "String"],
  ["number", "Number"],
  ["boolean", "Boolean"],
];
const JMS_EXCHANGES = { queue: "amq.default", topic: "amq.topic" };
const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?([eE][+-]?\d+)?$/;

/** The parameters `vhost`, `kind`, `name` and `key` fill it in. */
export function draft(params, vhosts, usualKind) {
  const vhost = choice(
    vhosts.map((name) => [name, name]),
    params.vhost ?? "/",
  );
  const kind = choice(KINDS, params.kind ?? usualKind, { onchange: showKey });
  const name = h("input", { required: true, value: params.name, spellcheck: "false" });
  const key = h("input", { value: params.key, spellcheck: "false" });
  const keyField = field("Routing key", key);
  const list = h("div.stack.properties");
  const add = h("button", { type: "button", onclick: addProperty }, icon("add"), "Add a property");

  function showKey() {
    keyField.hidden = kind.value !== "exchange";
  }

  function addProperty() {
    const remove = () => {
      row.remove();
      add.focus();
    };
    const row = h(
      "div.row",
      h("input", { "aria-label": "Property name", placeholder: "Name", required: true, spellcheck: "false" }),
      choice(TYPES, "string", { "aria-label": "Property type" }),
      h("input", { "aria-label": "Property value", placeholder: "Value", spellcheck: "false" }),
      h("button.quiet", { type: "button", "aria-label": "Remove the property", onclick: remove }, icon("bad")),
    );
    list.append(row);
    row.firstChild.focus();
  }

  function headers() {
    const pairs = [...list.children].map(({ children: [label, type, value] }) => [
      label.value,
      typed(label.value, type.value, value.value),
    ]);
    if (new Set(pairs.map(([label]) => label)).size < pairs.length) {
      throw new Error("Two properties have the same name.");
    }
    return Object.fromEntries(pairs);
  }

  /** Throws if a property is not what its type says. */
  function read() {
    const exchange = JMS_EXCHANGES[kind.value] ?? name.value;
    return {
      vhost: vhost.value,
      exchange,
      route: path("exchanges", vhost.value, exchange),
      key: kind.value === "exchange" ? key.value : name.value,
      headers: headers(),
    };
  }

  showKey();
  const target = h(
    "div.row.fields",
    vhosts.length > 1 && field("Vhost", vhost),
    field("To", kind),
    field("Name", name),
    keyField,
  );
  return { target, properties: list, add, vhost, read };
}

function typed(name, type, text) {
  const word = text.trim();
  if (type === "string") {
    return text;
  }
  if (type === "number" && NUMBER.test(word)) {
    return new Numeral(word);
  }
  if (type === "boolean" && /^(true|false)$/i.test(word)) {
    return word.toLowerCase() === "true";
  }
  throw new Error(
    `The property "${name}" must be ${type === "number" ? "a number, such as 500 or 2.5" : "true or false"}.`,
  );
}
