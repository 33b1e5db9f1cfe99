// Tells the user how something went: in place for what lasts, and in a corner for what is done.

import { h, refresh } from "../app/dom.js";
import { sentence } from "../app/format.js";
import { icon } from "./icons.js";

const TOAST_MS = 6000;

/** A place for an error, which takes no room while there is none. */
export function notice(first) {
  const element = h("div.notice.bad", { role: "alert" });
  const show = (error) => refresh(element, icon("warn"), h("span", sentence(error.message)));
  const clear = () => element.replaceChildren();

  /** A listener that runs the work, never twice at once, and shows here how it fails. */
  function guard(work) {
    let busy = false;
    return async (event) => {
      event?.preventDefault();
      if (busy) {
        return;
      }
      busy = true;
      const source = event?.currentTarget;
      source?.setAttribute("aria-busy", "true");
      clear();
      try {
        await work();
      } catch (error) {
        show(error);
      } finally {
        busy = false;
        source?.removeAttribute("aria-busy");
      }
    };
  }

  if (first) {
    show(first);
  }
  return { element, show, clear, guard };
}

/** The tone is good, warn, bad or plain. */
export function banner(tone, title, ...text) {
  return h(`div.notice.${tone}`, icon(tone === "bad" ? "warn" : tone), h("div", h("strong", title), text));
}

export function toast(text) {
  document.querySelector(".toast")?.remove();
  const element = h("div.toast", { role: "status" }, icon("good"), h("span", text));
  document.body.append(element);
  setTimeout(() => element.remove(), TOAST_MS);
}
