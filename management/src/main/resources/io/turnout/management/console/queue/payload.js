// A message's body: JSON indented and coloured, other text as it is, and bytes in hexadecimal.

import { h } from "../app/dom.js";
import { bytes } from "../app/format.js";

const TOKEN = /"(?:[^"\\]|\\.)*"|[{[]\s*[}\]]|[{}[\],:]|[^\s"{}[\],:]+/g;
const DEEPEST_INDENT = 20;
const HEX_BYTES = 1024;
const PREVIEW_CHARACTERS = 120;

export function preview(item) {
  if (item.payload_bytes === 0) {
    return "(no body)";
  }
  if (item.payload_encoding === "base64") {
    return item.kind === "object" ? "(a serialized object)" : "(bytes)";
  }
  return item.payload.slice(0, PREVIEW_CHARACTERS);
}

export function payload(item) {
  if (item.payload_bytes === 0) {
    return h("p.faint", "It has no body.");
  }
  const binary = item.payload_encoding === "base64";
  const cut = item.payload_truncated || (binary && item.payload_bytes > HEX_BYTES);
  const text = item.payload;
  return [
    h(
      "pre.payload",
      { tabindex: 0, "aria-label": "Body" },
      binary ? hex(atob(text)) : isJson(text) ? indent(text) : text,
    ),
    cut && h("p.faint", `This is only the start of its ${bytes(item.payload_bytes)}.`),
  ];
}

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Works on the text and not on parsed values, which would round long numbers and drop repeated keys. */
function indent(text) {
  const tokens = text.match(TOKEN);
  let depth = 0;
  const newLine = () => `\n${"  ".repeat(Math.min(depth, DEEPEST_INDENT))}`;
  return tokens.map((token, index) => {
    switch (token) {
      case "{":
      case "[":
        depth++;
        return token + newLine();
      case "}":
      case "]":
        depth--;
        return newLine() + token;
      case ",":
        return token + newLine();
      case ":":
        return ": ";
      default:
        if (token.startsWith('"')) {
          return h(tokens[index + 1] === ":" ? "span.key" : "span.string", token);
        }
        return /^[{[]/.test(token) ? token[0] + token.at(-1) : h("span.scalar", token);
    }
  });
}

function hex(binary) {
  const digits = (number, width) => number.toString(16).padStart(width, "0");
  const rows = binary.slice(0, HEX_BYTES).match(/.{1,16}/gs) ?? [];
  return rows
    .map((row, index) => {
      const codes = [...row].map((character) => digits(character.charCodeAt(0), 2)).join(" ");
      return `${digits(index * 16, 4)}  ${codes.padEnd(47)}  ${row.replace(/[^ -~]/g, ".")}`;
    })
    .join("\n");
}
