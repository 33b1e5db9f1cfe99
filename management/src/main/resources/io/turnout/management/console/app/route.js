// The address's fragment names the view and holds its state, as in #/queues?name=orders, so every page can be linked to.

export function href(view, params = {}) {
  const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value != null && value !== ""));
  return query.size > 0 ? `#/${view}?${query}` : `#/${view}`;
}

/** The topology, ready to explain a message on the subscription's topic; to one queue, if that is named. */
export function explainHref(vhost, { exchange, topic }, queue) {
  const target =
    exchange === "amq.topic" ? { kind: "topic", name: topic } : { kind: "exchange", name: exchange, key: topic };
  return href("topology", { vhost, ...target, queue });
}

export function current() {
  const [, view, query] = /^(?:#\/?)?([^?]*)\??(.*)$/s.exec(location.hash);
  return { view: view || "overview", params: Object.fromEntries(new URLSearchParams(query)) };
}

/** Records a view's state without opening the view anew. */
export function remember(params) {
  const now = current();
  history.replaceState(null, "", href(now.view, { ...now.params, ...params }));
}
