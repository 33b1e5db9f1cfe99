// The nodes of a cluster, with their roles and lag. It shows nothing on a single broker.

import { h, refresh } from "../app/dom.js";
import { count } from "../app/format.js";
import { badge, card, code } from "./blocks.js";
import { table } from "./table.js";

const TONES = { leader: "good", follower: "plain", down: "bad", foreign: "bad" };

export function members() {
  const nodes = table({
    columns: [
      { title: "Node", cell: (node) => node.id },
      { title: "Role", cell: (node) => badge(node.role, TONES[node.role] ?? "warn") },
      { title: "Lag, in entries", numeric: true, cell: (node) => count(node.lag) },
      { title: "Replication", cell: (node) => code(node.address) },
      { title: "Clients", cell: (node) => code(node.advertised_address) },
      { title: "Version", cell: (node) => node.version },
      { title: "Trouble", cell: (node) => (node.disk_alarm ? "low on disk" : node.trouble) },
    ],
    key: (node) => node.id,
  });
  const term = h("span.faint");
  const element = h("div", { hidden: true });

  function show(cluster) {
    if (!cluster) {
      return;
    }
    if (element.hidden) {
      element.append(card("Cluster", nodes.element, term));
      element.hidden = false;
    }
    refresh(term, `Term ${count(cluster.term)}`);
    nodes.show(cluster.members);
  }

  return { element, show };
}
