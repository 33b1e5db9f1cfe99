// Pages through a queue's messages. It does not poll: a list that moved could not be read, and browsing may read the disk.

import { get } from "../app/api.js";
import { fill, h } from "../app/dom.js";
import { bytes, count, moment } from "../app/format.js";
import { remember } from "../app/route.js";
import { badge, card } from "../parts/blocks.js";
import { notice } from "../parts/notice.js";
import { pager } from "../parts/pager.js";
import { disposal } from "./disposal.js";
import { deathReason, message } from "./message.js";
import { preview } from "./payload.js";

const PAGE_SIZE = 20;

/** `changed` is called when messages have left the queue. */
export function browser({ route, vhost, name, selector: first = "", changed }) {
  const trouble = notice();
  const outcome = h("div.outcome");
  const list = h("div.messages", { role: "group", "aria-label": "List of messages", onkeydown: onArrow });
  const detail = h("div.detail", { role: "region", "aria-label": "Message" });
  const nothing = h("p.empty");
  const split = h("div.split", { hidden: true }, list, detail);
  const bulk = h("div.row");
  const pages = pager((by) => load({ offsets: by > 0 ? [...shown.offsets, shown.end] : shown.offsets.slice(0, -1) }));
  const input = h("input.selector", {
    type: "search",
    value: first,
    spellcheck: "false",
    "aria-label": "Selector",
    placeholder: "Selector, such as region = 'eu' AND amount > 100",
  });
  const search = h("form.row.search", { onsubmit: onSearch }, input, h("button", "Browse"));
  const tabs = [
    ["messages", "Ready"],
    ["scheduled", "Scheduled"],
  ].map(([value, label]) => h("button", { value, onclick: () => load({ tab: value, offsets: [0] }) }, label));
  const dispose = disposal({ route, name, outcome, done: afterDisposal });
  // What the list shows, which is what the buttons act on whatever has been typed since. A page may end early, hence the offsets.
  let shown = { tab: "messages", selector: first, offsets: [0], end: 0 };
  let latest = 0;

  function onSearch(event) {
    event.preventDefault();
    load({ selector: input.value.trim(), offsets: [0] });
  }

  function onArrow(event) {
    const next = { ArrowDown: event.target.nextElementSibling, ArrowUp: event.target.previousElementSibling }[
      event.key
    ];
    if (next) {
      event.preventDefault();
      next.focus();
      next.click();
    }
  }

  async function afterDisposal() {
    changed();
    await load({ offsets: [0] });
    // The button that had the focus may have gone with its message.
    setTimeout(() => document.activeElement === document.body && input.focus({ preventScroll: true }));
  }

  async function load(changes) {
    const turn = ++latest;
    const wanted = { ...shown, ...changes };
    const offset = wanted.offsets.at(-1);
    try {
      const selector = wanted.tab === "messages" ? wanted.selector : null;
      const page = await get(`${route}/${wanted.tab}`, { selector, offset, limit: PAGE_SIZE });
      if (turn === latest && element.isConnected) {
        shown = { ...wanted, end: offset + page.items.length };
        remember({ selector: shown.selector });
        trouble.clear();
        show(page, offset);
      }
    } catch (error) {
      if (turn === latest) {
        trouble.show(error);
        fill(bulk);
      }
    }
  }

  function show({ items, more }, offset) {
    const ready = shown.tab === "messages";
    tabs.forEach((tab) => (tab.ariaPressed = String(tab.value === shown.tab)));
    search.hidden = !ready;
    split.hidden = items.length === 0;
    fill(
      list,
      items.map((item) => entry(item, ready)),
    );
    list.firstChild?.click();
    fill(nothing, items.length === 0 && emptyText(ready));
    fill(
      bulk,
      ready &&
        items.length > 0 &&
        dispose.all(
          shown.selector,
          items.some((item) => item.death),
        ),
    );
    pages.show(items.length > 0 && `Messages ${count(offset + 1)}–${count(shown.end)}`, offset > 0, more);
  }

  function emptyText(ready) {
    if (!ready) {
      return "No message is scheduled.";
    }
    return shown.selector ? "No ready message matches the selector." : "No message is ready.";
  }

  function entry(item, ready) {
    function open() {
      for (const other of list.children) {
        other.ariaCurrent = String(other === button);
        other.tabIndex = other === button ? 0 : -1;
      }
      fill(detail, message(item, vhost, ready && dispose.one(item)));
    }
    const button = h(
      "button",
      { onclick: open },
      h("code.clip", preview(item)),
      h(
        "span.row",
        h(
          "span.faint",
          ready ? moment(item.arrived_at) : `Due ${moment(item.due_at)}`,
          " · ",
          bytes(item.payload_bytes),
        ),
        item.death && badge(deathReason(item.death), "bad"),
      ),
    );
    return button;
  }

  const element = card(
    "Messages",
    [h("div.tools", search, bulk), trouble.element, outcome, split, nothing, pages.element],
    h("div.row", h("div.tabs", tabs), h("button", { onclick: () => load({}) }, "Refresh")),
  );
  load({});
  return { element, reload: () => load({ offsets: [0] }) };
}
