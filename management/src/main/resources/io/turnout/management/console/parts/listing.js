// A live list that the broker filters, sorts and pages, so its cost here is that of one page however long it is.

import { get, path } from "../app/api.js";
import { h } from "../app/dom.js";
import { count } from "../app/format.js";
import { poll } from "../app/poll.js";
import { remember } from "../app/route.js";
import { choice } from "./blocks.js";
import { notice } from "./notice.js";
import { pager } from "./pager.js";
import { table } from "./table.js";

const PAGE_SIZE = 50;
const TYPING_MS = 200;

/** `route` is the list's name in the API. With `byVhost` it can be narrowed to one vhost. */
export function listing({ params, vhosts, signal }, { route, byVhost, columns, empty }) {
  const state = {
    name: params.name ?? "",
    vhost: (byVhost && params.vhost) || "",
    sort: params.sort ?? "name",
    sort_reverse: params.sort_reverse === "true" || null,
    page: Math.max(1, Number.parseInt(params.page, 10) || 1),
  };
  const trouble = notice();
  const rows = table({ columns, key: (item) => JSON.stringify([item.vhost, item.name]), onSort: sortBy });
  const pages = pager((by) => change({ page: state.page + by }));
  const reload = poll({ signal, notice: trouble, load, show });
  let typing;

  async function load() {
    const { vhost, ...query } = state;
    try {
      return await get(vhost ? path(route, vhost) : route, { ...query, page_size: PAGE_SIZE });
    } catch (error) {
      if (error.message !== "page_out_of_range" || query.page === 1) {
        throw error;
      }
      state.page = 1;
      return load();
    }
  }

  function show(page) {
    const first = (page.page - 1) * PAGE_SIZE;
    const range = `${count(first + 1)}–${count(first + page.item_count)} of ${count(page.filtered_count)}`;
    rows.show(page.items, state.name ? "No name contains that." : empty);
    rows.markSorted(state.sort, state.sort_reverse);
    pages.show(page.item_count > 0 && range, page.page > 1, page.page < page.page_count);
  }

  function change(changes) {
    if (!signal.aborted) {
      remember(Object.assign(state, { page: 1 }, changes));
      reload();
    }
  }

  function sortBy(column) {
    const descending = column.sort === state.sort ? !state.sort_reverse : column.numeric;
    change({ sort: column.sort, sort_reverse: descending || null });
  }

  function onTyping({ target }) {
    clearTimeout(typing);
    typing = setTimeout(() => change({ name: target.value }), TYPING_MS);
  }

  const label = "Filter by name";
  const tools = h(
    "header",
    h("input.filter", {
      type: "search",
      value: state.name,
      placeholder: label,
      "aria-label": label,
      oninput: onTyping,
    }),
    byVhost &&
      vhosts.length > 1 &&
      choice([["", "All vhosts"], ...vhosts.map((name) => [name, name])], state.vhost, {
        "aria-label": "Vhost",
        onchange: ({ target }) => change({ vhost: target.value }),
      }),
  );
  return { element: [trouble.element, h("section.card", tools, rows.element, pages.element)], reload };
}
