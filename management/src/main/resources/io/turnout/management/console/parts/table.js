// A table whose rows are updated in place, so that a refresh disturbs neither the focus nor a selection.

import { h, refresh } from "../app/dom.js";

/**
 * A column has a `title` and a function `cell`. It may be `numeric`, and `sort` names the field that orders it.
 * `key` tells rows apart, and `onSort` makes the headings buttons.
 */
export function table({ columns: given, key, empty, onSort }) {
  const columns = given.filter(Boolean);
  const headings = columns.map((column) =>
    h(
      "th",
      { scope: "col", class: column.numeric && "numeric" },
      onSort && column.sort ? h("button", { onclick: () => onSort(column) }, column.title) : column.title,
    ),
  );
  const body = h("tbody");
  const nothing = h("p.empty", "Loading…");
  const element = h("div.table", h("table", h("thead", h("tr", headings)), body), nothing);
  let rows = new Map();

  function show(items, emptyText = empty) {
    const focused = document.activeElement;
    const kept = rows;
    rows = new Map(
      items
        .map((item, index) => [key ? key(item) : index, item])
        .map(([id, item]) => {
          const row =
            kept.get(id) ??
            h(
              "tr",
              columns.map((column) => h("td", { class: column.numeric && "numeric" })),
            );
          columns.forEach((column, index) => refresh(row.cells[index], column.cell(item)));
          return [id, row];
        }),
    );
    const ordered = [...rows.values()];
    if (ordered.length !== body.rows.length || ordered.some((row, index) => row !== body.rows[index])) {
      body.replaceChildren(...ordered);
      if (body.contains(focused)) {
        focused.focus({ preventScroll: true });
      }
    }
    refresh(nothing, items.length === 0 && emptyText);
  }

  function markSorted(sort, descending) {
    const direction = descending ? "descending" : "ascending";
    columns.forEach((column, index) => (headings[index].ariaSort = column.sort === sort ? direction : null));
  }

  return { element, show, markSorted };
}
