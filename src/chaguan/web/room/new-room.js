// The page that makes a room, /room/new.

import { fetchJson } from "../api/http.js";
import { membershipOf, saveMembership } from "../api/memberships.js";
import { handleSubmit, idempotencyKeys } from "../club/forms.js";
import { panel } from "../club/layout.js";
import { goTo } from "../host.js";
import { loadSetting } from "../storage.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { nameField, titleField } from "./forms.js";
import { createRoomPage } from "./frame.js";
import { roomPath } from "./links.js";
import { showAlone } from "./locked-out.js";

export function showNewRoom() {
  const title = titleField(say("new-room.title"), "", say("new-room.title-about"));
  const name = nameField(
    say("home.your-name"),
    loadSetting("name", ""),
    say("new-room.name-about"),
  );
  const button = html("button", { class: "button primary big" }, say("new-room.make"));
  const form = html("form", { class: "stack" }, title.element, name.element, button);
  // The back button brings this form back with its keys, so it leads to the same room again.
  const keyFor = idempotencyKeys();
  const send = async () => {
    const body = { title: title.input.value, name: name.input.value };
    const { id, token } = await fetchJson("/club/rooms", { body, key: keyFor(body) });
    if (!membershipOf(id)) saveMembership({ id, token, name: body.title, role: "keeper" });
    goTo(roomPath(id));
  };
  button.before(handleSubmit(form, button, send));
  const offers = ["link", "rules", "seasons"].map((offer) =>
    html("li", {}, say(`new-room.offer.${offer}`)),
  );
  showAlone(
    createRoomPage(say("new-room.name")),
    panel(say("new-room.heading"), html("ul", { class: "bulleted" }, ...offers), form),
    html("p", { class: "on-felt" }, say("new-room.have-one")),
  );
}
