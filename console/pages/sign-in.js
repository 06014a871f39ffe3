// What is shown in place of any page while the broker wants a token.

import { hasToken, signIn } from "../api.js";
import { h } from "../dom.js";
import { field } from "../parts/form.js";

/** @param {() => unknown} retry */
export function signInPage(retry) {
  const token = h("input", { type: "password", required: true, autofocus: true });
  const form = h(
    "form",
    { class: "card body sign-in" },
    h("h1", {}, "Sign in"),
    h("p", {}, "This broker needs a token. Open the link that it printed at its start, or enter the token here."),
    field("Token", token, 'It is the setting brooklet.http.token, or else what follows "#token=" in the link.'),
    h(
      "p",
      { class: "error", role: "alert" },
      hasToken() && "That is not the token. A generated one changes at each start.",
    ),
    h("button", { class: "primary" }, "Sign in"),
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    await signIn(token.value);
    retry();
  });
  return [form];
}
