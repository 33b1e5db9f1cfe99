// Asks before a change. The dialog stays open while the change is made, and shows a refusal.

import { h } from "../app/dom.js";
import { notice } from "./notice.js";

/** `act` makes the change. Unless there is a field to fill in, Cancel has the focus, so a stray Enter destroys nothing. */
export function confirm({ title, text, field, verb, destroys = false, act }) {
  const refusal = notice();
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const submit = refusal.guard(async () => {
    // A change that has begun cannot be called back.
    cancel.disabled = true;
    await act().finally(() => (cancel.disabled = false));
    dialog.close();
  });
  const dialog = h(
    "dialog",
    {
      "aria-labelledby": "dialog-title",
      oncancel: (event) => cancel.disabled && event.preventDefault(),
      onclose: () => dialog.remove(),
    },
    h(
      "form.stack",
      { onsubmit: submit },
      h("h2", { id: "dialog-title" }, title),
      h("p", text),
      field,
      refusal.element,
      h("div.row.end", cancel, h(destroys ? "button.destroy" : "button.primary", verb)),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
