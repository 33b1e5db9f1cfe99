// Starts the console: the login form, and after it the view that the address names.

import { notice } from "../parts/notice.js";
import { connections } from "../views/connections.js";
import { login } from "../views/login.js";
import { overview } from "../views/overview.js";
import { queue } from "../views/queue.js";
import { queues } from "../views/queues.js";
import { send } from "../views/send.js";
import { subscriptions } from "../views/subscriptions.js";
import { topology } from "../views/topology.js";
import { get, isSignedIn, session } from "./api.js";
import { fill, h } from "./dom.js";
import { current } from "./route.js";
import { shell } from "./shell.js";

const VIEWS = new Map(Object.entries({ overview, queues, queue, subscriptions, connections, topology, send }));

let frame = null;
let vhosts = [];
let shown = new AbortController();

function leaveView() {
  shown.abort();
  shown = new AbortController();
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}

function askForLogin(error) {
  leaveView();
  frame = null;
  document.title = "Sign in · Turnout";
  fill(document.body, login(enter, error));
  document.querySelector("input").focus();
}

async function enter() {
  const [user, visibleVhosts] = await Promise.all([get("whoami"), get("vhosts", { columns: "name" })]);
  vhosts = visibleVhosts.map((vhost) => vhost.name);
  frame = shell(user);
  fill(document.body, frame.element);
  openView();
}

function openView() {
  leaveView();
  const { view, params } = current();
  const name = VIEWS.has(view) ? view : "overview";
  try {
    frame.show(name, VIEWS.get(name)({ params, vhosts, signal: shown.signal }));
  } catch (error) {
    frame.show(name, [h("h1", "This page cannot be shown"), notice(error).element]);
  }
}

session.addEventListener("signedout", () => askForLogin());
window.addEventListener("hashchange", () => frame && openView());
if (isSignedIn()) {
  enter().catch(askForLogin);
} else {
  askForLogin();
}
