// What surrounds every view: the navigation, the user, and the keys that work everywhere.

import { icon } from "../parts/icons.js";
import { signOut } from "./api.js";
import { fill, h } from "./dom.js";
import { href } from "./route.js";

const SECTIONS = {
  overview: "Overview",
  queues: "Queues",
  subscriptions: "Subscriptions",
  connections: "Connections",
  topology: "Topology",
  send: "Send",
};

document.addEventListener("keydown", (event) => {
  const search = document.querySelector("input[type=search]");
  if (event.key === "/" && search && !event.target.closest("input, textarea, select, dialog")) {
    event.preventDefault();
    search.focus();
  }
});

export function shell(user) {
  const main = h("main");
  const links = Object.entries(SECTIONS).map(([view, label]) => h("a", { href: href(view) }, icon(view), label));

  function focusHeading() {
    const heading = main.querySelector("h1");
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
    return heading;
  }

  const element = h(
    "div.shell",
    h("button.skip", { onclick: focusHeading }, "Skip to the content"),
    h(
      "aside.sidebar",
      h("div.brand", h("img", { src: "console/icon.svg", alt: "" }), "Turnout"),
      h("nav", { "aria-label": "Sections" }, links),
      h("div.user", h("span.clip", { title: user.name }, user.name), h("button", { onclick: signOut }, "Sign out")),
    ),
    main,
  );

  function show(view, content) {
    const section = href(view === "queue" ? "queues" : view);
    links.forEach((link) => link.setAttribute("aria-current", link.hash === section ? "page" : "false"));
    fill(main, content);
    window.scrollTo(0, 0);
    document.title = `${focusHeading().textContent} · Turnout`;
  }

  return { element, show };
}
