// The form that starts a score sheet. It begins as it was last left: the same people meet again.

import { fetchJson, randomKey } from "../api/http.js";
import { saveLastUsedRules } from "../options/values.js";
import { headFields } from "../sheet/head-fields.js";
import { loadSetting, saveSetting } from "../storage.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";

const LAST_FORM = "new-sheet";

/** @param {(opened: {id: string, token: string}) => void} onOpened */
export async function newSheetForm(onOpened) {
  /** @type {Record<string, any>} An earlier release kept `options` here, and they still count. */
  const { last, ...asLeft } = loadSetting(LAST_FORM, {});
  const { element, head, typedNames } = await headFields(asLeft, { last });
  const problem = html("p", { class: "problem", role: "alert" });
  const start = html("button", { class: "button primary", type: "submit" }, say("club.start"));
  /** The same form sent again, by a second tap or after a failure, opens no second sheet. */
  let attempt = { request: "", key: "" };

  const keep = () => {
    const { game, options, title } = head();
    problem.textContent = "";
    saveSetting(LAST_FORM, { game, last: options, title, players: typedNames() });
    saveLastUsedRules(game, options);
  };
  /** @param {Event} event */
  const submit = async (event) => {
    event.preventDefault();
    keep();
    const body = head();
    const request = JSON.stringify(body);
    if (request !== attempt.request) attempt = { request, key: randomKey() };
    try {
      const opened = await fetchJson("/club/sheets", { body, key: attempt.key });
      saveSetting(LAST_FORM, { ...loadSetting(LAST_FORM, {}), title: "" });
      onOpened(opened);
    } catch (error) {
      problem.textContent = /** @type {Error} */ (error).message;
    }
  };
  // Somebody who comes back here wants another sheet.
  addEventListener("pageshow", () => Object.assign(attempt, { request: "" }));
  return html("form", { class: "stack", submit, input: keep }, element, problem, start);
}
