// One queue: why its head is not moving, its figures, its messages and its consumers.

import { call, get, path } from "../app/api.js";
import { h, refresh } from "../app/dom.js";
import { bytes, count, duration, plural } from "../app/format.js";
import { poll } from "../app/poll.js";
import { explainHref, href } from "../app/route.js";
import { badge, heading, tile } from "../parts/blocks.js";
import { confirm } from "../parts/confirm.js";
import { notice, toast } from "../parts/notice.js";
import { traffic } from "../parts/traffic.js";
import { browser } from "../queue/browser.js";
import { consumers } from "../queue/consumers.js";
import { settings } from "../queue/settings.js";
import { why } from "../queue/why.js";

const FEATURES = {
  durable: "Durable",
  exclusive: "Exclusive",
  auto_delete: "Auto-delete",
  subscription: "Subscription",
};

export function queue({ params: { vhost = "/", name = "", selector }, signal }) {
  const route = path("queues", vhost, name);
  const trouble = notice();
  const refusal = notice();
  const features = h("span.row");
  const verdict = h("section", { "aria-label": "Why" });
  const tiles = h("div.tiles");
  const charts = traffic();
  const readers = consumers();
  const declared = settings(route);
  const reload = poll({ signal, notice: trouble, load, show });
  const messages = browser({ route, vhost, name, selector, changed: reload });
  const pause = h("button", { onclick: refusal.guard(togglePause) }, "Pause");
  const explain = h("a.button", { hidden: true }, "Would it get a message?");
  const actions = h(
    "div.row",
    { hidden: true },
    explain,
    h("a.button", { href: href("send", { vhost, kind: "queue", name }) }, "Send a message"),
    pause,
    h("button.risky", { onclick: purge }, "Purge"),
  );
  const body = h(
    "div.stack",
    { hidden: true },
    verdict,
    tiles,
    messages.element,
    readers.element,
    charts.element,
    declared.element,
  );
  let paused = false;

  function load() {
    // A user may see a queue's figures and yet not have the right to ask why.
    const asked = get(`${route}/why`).catch((error) => ({
      cause: "Why is not known",
      reason: error.message,
      consumers: [],
    }));
    return Promise.all([get(route), asked]);
  }

  function show([state, answer]) {
    actions.hidden = body.hidden = false;
    if (state.subscription) {
      explain.href = explainHref(vhost, state.subscription, name);
      explain.hidden = false;
    }
    paused = state.paused;
    refresh(pause, paused ? "Resume" : "Pause");
    pause.classList.toggle("primary", paused);
    refresh(
      features,
      Object.entries(FEATURES).map(([feature, label]) => state[feature] && badge(label)),
    );
    refresh(verdict, why(answer));
    refresh(
      tiles,
      tile("Ready", count(state.messages_ready), bytes(state.message_bytes_ready)),
      tile("First has waited", duration(state.oldest_ready_age_ms), "since it became ready"),
      tile("Unacknowledged", count(state.messages_unacknowledged), heldFor(state.oldest_unacknowledged_age_ms)),
      tile("Scheduled", count(state.messages_scheduled), "delayed or backing off"),
      tile("Consumers", count(state.consumers), `${count(state.message_stats.redeliver)} redelivered`),
    );
    charts.add(state, state);
    readers.show(state.consumer_details ?? [], answer.consumers);
    declared.show(state);
  }

  async function togglePause() {
    const resuming = paused;
    await call(resuming ? "DELETE" : "PUT", `${route}/paused`);
    toast(resuming ? "Resumed delivery" : "Paused delivery");
    await reload();
  }

  function purge() {
    confirm({
      title: "Purge the queue?",
      text: ["Every ready and scheduled message in ", h("b", name), " will be deleted. This cannot be undone."],
      verb: "Purge",
      destroys: true,
      async act() {
        const response = await call("DELETE", `${route}/contents`);
        toast(`Purged ${plural(Number(response.headers.get("X-Purged")), "message")}`);
        await Promise.all([reload(), messages.reload()]);
      },
    });
  }

  return [
    heading(name, h("span.row", h("span", "Queue in the vhost ", h("code", vhost)), features), actions),
    trouble.element,
    refusal.element,
    body,
  ];
}

function heldFor(millis) {
  return millis == null ? "none is held" : `the oldest for ${duration(millis)}`;
}
