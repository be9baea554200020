// In the place of a page that could not be fetched.

import { sayFailure } from "../api/http.js";
import { buttonFor } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

/** @param {Element} main @param {unknown} error */
export function showFailure(main, error) {
  const reason = html("p", {}, sayFailure(error));
  // A browser does not fetch a module again once it has failed, so only a reload helps.
  const again = buttonFor({ text: say("learn.try-again"), onTap: () => location.reload() });
  main.replaceChildren(html("div", { class: "failed", role: "alert" }, reason, again));
}
