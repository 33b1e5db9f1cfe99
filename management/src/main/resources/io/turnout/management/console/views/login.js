// The login form.

import { signIn } from "../app/api.js";
import { h } from "../app/dom.js";
import { field } from "../parts/blocks.js";
import { notice } from "../parts/notice.js";

export function login(enter, error) {
  const name = h("input", { required: true, autocomplete: "username", autocapitalize: "none", spellcheck: "false" });
  const password = h("input", { type: "password", autocomplete: "current-password" });
  const refusal = notice(error);
  const submit = refusal.guard(async () => {
    await signIn(name.value, password.value);
    await enter();
  });
  return h(
    "main.login",
    h(
      "form.card.stack",
      { onsubmit: submit },
      h("h1.brand", h("img", { src: "console/icon.svg", alt: "" }), "Turnout"),
      h("p.faint", "Sign in as a user with a management tag."),
      field("User", name),
      field("Password", password),
      refusal.element,
      h("button.primary", "Sign in"),
    ),
  );
}
