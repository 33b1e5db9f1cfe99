// Previous and Next, around a note of what is shown.

import { h, refresh } from "../app/dom.js";

/** `turn` gets -1 or 1. */
export function pager(turn) {
  // A button that is really disabled would drop the focus on the last page.
  const step = (label, by) =>
    h("button", { onclick: (event) => event.target.ariaDisabled !== "true" && turn(by) }, label);
  const note = h("span.faint");
  const previous = step("Previous", -1);
  const next = step("Next", 1);
  const element = h("footer.pager", { hidden: true }, note, previous, next);

  function show(text, hasPrevious, hasNext) {
    refresh(note, text);
    previous.ariaDisabled = String(!hasPrevious);
    next.ariaDisabled = String(!hasNext);
    previous.hidden = next.hidden = !hasPrevious && !hasNext;
    element.hidden = !text && !hasPrevious;
  }

  return { element, show };
}
