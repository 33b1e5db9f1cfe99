// The queues that are JMS subscriptions.

import { h } from "../app/dom.js";
import { explainHref } from "../app/route.js";
import { code, heading, queueLink } from "../parts/blocks.js";
import { listing } from "../parts/listing.js";
import { CONSUMERS, READY, STATE, VHOST } from "../queue/columns.js";

function kind({ subscription: { durable, shared, no_local: noLocal } }) {
  return [durable ? "Durable" : "Non-durable", shared && ", shared", noLocal && ", no local"];
}

function topic({ vhost, subscription }) {
  const link = { href: explainHref(vhost, subscription), title: subscription.topic };
  return h("a.clip", link, subscription.topic || subscription.exchange);
}

export function subscriptions(context) {
  const list = listing(context, {
    route: "subscriptions",
    byVhost: true,
    empty: "Nothing subscribes to a topic.",
    columns: [
      {
        title: "Subscription",
        sort: "name",
        cell: (queue) => queueLink(queue.vhost, queue.name, queue.subscription.name || queue.name),
      },
      context.vhosts.length > 1 && VHOST,
      { title: "Topic", sort: "subscription.topic", cell: topic },
      { title: "Selector", cell: (queue) => code(queue.subscription.selector) },
      { title: "Client ID", sort: "subscription.client_id", cell: (queue) => code(queue.subscription.client_id) },
      { title: "Kind", cell: kind },
      STATE,
      READY,
      CONSUMERS,
    ],
  });
  return [
    heading("Subscriptions", "Each has a queue of its own. Open a topic to ask who would get a message."),
    list.element,
  ];
}
