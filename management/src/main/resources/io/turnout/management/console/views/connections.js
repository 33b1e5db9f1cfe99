// The clients that are connected.

import { call, path } from "../app/api.js";
import { h } from "../app/dom.js";
import { count, moment, sentence } from "../app/format.js";
import { badge, code, heading } from "../parts/blocks.js";
import { confirm } from "../parts/confirm.js";
import { listing } from "../parts/listing.js";
import { toast } from "../parts/notice.js";
import { VHOST } from "../queue/columns.js";

function client({ client_id: id, client_properties: told }) {
  return code([id, told?.connection_name, told?.product].find((name) => name && typeof name === "string"));
}

export function connections(context) {
  function close({ name, user }) {
    confirm({
      title: "Close the connection?",
      text: [
        h("b", name),
        " belongs to ",
        h("b", user),
        ". Its unacknowledged messages return to their queues and its open transactions roll back. The client may reconnect.",
      ],
      verb: "Close it",
      destroys: true,
      async act() {
        await call("DELETE", path("connections", name));
        toast("Closed the connection");
        list.reload();
      },
    });
  }

  const list = listing(context, {
    route: "connections",
    empty: "No client is connected.",
    columns: [
      { title: "Connection", sort: "name", cell: (one) => h("span.clip", { title: one.name }, one.name) },
      { title: "Client", sort: "client_id", cell: client },
      { title: "User", sort: "user", cell: (one) => h("span.clip", one.user) },
      context.vhosts.length > 1 && VHOST,
      { title: "Protocol", sort: "protocol", cell: (one) => [one.protocol, one.ssl && ", TLS"] },
      {
        title: "State",
        sort: "state",
        cell: (one) => badge(sentence(one.state), one.state === "running" ? "good" : "warn"),
      },
      { title: "Channels", sort: "channels", numeric: true, cell: (one) => count(one.channels) },
      { title: "Since", sort: "connected_at", cell: (one) => moment(one.connected_at) },
      {
        title: h("span.unseen", "Actions"),
        numeric: true,
        cell: (one) =>
          h("button.risky.small", { "aria-label": `Close ${one.name}`, onclick: () => close(one) }, "Close"),
      },
    ],
  });
  return [heading("Connections", "Closing one returns its unacknowledged messages to their queues."), list.element];
}
