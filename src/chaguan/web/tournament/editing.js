// The sheet on which an organiser makes an edit, and what happens if another got in first.

import { isRefusal } from "../api/http.js";
import { html } from "../ui/dom.js";
import { openDialog } from "../ui/overlays.js";
import { say } from "../words.js";
import { onSending } from "./forms.js";
import { isPresent } from "./seating.js";

/** @import { Child } from "../ui/dom.js" */
/** @import { Organiser } from "./organiser.js" */
/** @import { Tournament } from "./types.js" */

/**
 * @param {Organiser} organiser @param {string} title @param {Child[]} fields
 * @param {() => object} read Gives the edit, or throws the reason why there is none.
 * @param {() => void} [onSaved]
 */
export function openEdit(organiser, title, fields, read, onSaved) {
  const { following } = organiser;
  let seen = following.tournament;
  const form = html("form", { id: "edit", class: "stack" }, ...fields);
  const save = html("button", { class: "button primary", form: "edit" });
  save.append(say("tournament.edit.save"));

  const problem = onSending(form, save, async () => {
    try {
      await organiser.edit({ ...read(), seen: seen.version });
    } catch (error) {
      if (!isRefusal(error, "tournament.clash")) throw error;
      await following.refresh();
      const news = [...whatChanged(seen, following.tournament)];
      problem.append(html("ul", {}, ...news.map((line) => html("li", {}, line))));
      seen = following.tournament;
      save.replaceChildren(say("tournament.edit.again"));
      throw error;
    }
    dialog.close();
    onSaved?.();
  });
  const dialog = openDialog("editing", title, [form, problem], [save]);
}

/** @param {Tournament} before @param {Tournament} now */
function* whatChanged(before, now) {
  if (now.title !== before.title) yield say("tournament.meanwhile.title", { title: now.title });
  const count = now.rounds.length;
  if (count !== before.rounds.length) yield say("tournament.meanwhile.rounds", { count });
  for (const [player, name] of now.names.entries()) {
    const called = before.names[player] ?? name;
    if (called !== name) yield say("tournament.meanwhile.renamed", { before: called, name });
    const place = now.rounds.findIndex((round, each) => {
      const earlier = before.rounds[Math.min(each, before.rounds.length - 1)];
      return isPresent(round, player) !== isPresent(earlier, player);
    });
    if (place < 0) continue;
    const values = { name, round: place + 1 };
    const comes = isPresent(now.rounds[place], player);
    yield say(comes ? "tournament.meanwhile.comes" : "tournament.meanwhile.goes", values);
  }
}
