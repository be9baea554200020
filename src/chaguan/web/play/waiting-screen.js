// A table before play: who has sat down, how to invite the others, and the rules to read meanwhile.

import { fetchMenu } from "../api/http.js";
import { sitDown } from "../api/rooms.js";
import { loadCover } from "../game-client/load.js";
import { backToRoom } from "../room/links.js";
import { loadSeat, loadSetting } from "../storage.js";
import { howToPlayTitle, rulesInWords } from "../table/how-to-play.js";
import { playSound } from "../table/sounds.js";
import { sayStake } from "../ui/amounts.js";
import { buttonFor, field, select } from "../ui/controls.js";
import { html, syncChildren } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { linkCard } from "../ui/link-card.js";
import { announce, closeDialogs, openDialog, showError } from "../ui/overlays.js";
import { hasAgreedHints, playerNames, sayBotLevel } from "../ui/player-names.js";
import { hasWords, joinWithDots, say } from "../words.js";
import { linkButtons } from "./links.js";

/** @import { Table, TableRoom } from "../api/types.js" */
/** @import { Guest } from "./guest.js" */
/** @import { TableClient } from "./table-client.js" */

/** Three panels: what to do, the seats, and the rules. */
export class WaitingScreen {
  element = html("div", { class: "waiting-screen" });
  #status = html("h2");
  #hostAway = html("p", {}, say("waiting.host-away"));
  #seats = html("ol", { class: "seats" });
  /** @type {Guest | number | null | undefined} The guest or seat that the panels are for. */
  #visitor;
  /** @type {Table | undefined} */
  #table;

  /** @param {TableClient} client */
  constructor(client) {
    this.client = client;
  }

  /** @param {Table} table @param {Guest | undefined} guest */
  show(table, guest) {
    const visitor = guest ?? table.seat;
    if (visitor !== this.#visitor) this.#layOut(table, guest);
    this.#visitor = visitor;
    guest?.show(table);
    this.#greetNewcomers(table);
    this.#dropStaleQuestions(table);
    this.#table = table;

    const count = table.players.filter(({ free }) => free).length;
    this.showStatus(count ? say("page.waiting", { count }) : say("waiting.at-the-table"));
    this.#hostAway.hidden = !actsAsHost(table);
    const rows = table.players.map((_, seat) => this.#row(table, seat));
    syncChildren(this.#seats, rows);
  }

  /** @param {string} status */
  showStatus(status) {
    this.#status.textContent = status;
  }

  /** @param {Table} table @param {Guest | undefined} guest */
  #layOut(table, guest) {
    const rules = [html("h2", {}, howToPlayTitle(table.game)), ...rulesInWords(table)];
    const first = guest ? [guest.element] : instructions(table);
    const seats = [this.#status, this.#hostAway, this.#seats, ...agreedTerms(table)];
    this.element.replaceChildren(
      html("section", { class: "panel" }, ...first, coverPicture(table.game)),
      html(
        "section",
        { class: "panel" },
        ...seats,
        !guest && linkButtons(table, table.room && backToRoom(table.room)),
      ),
      html("section", { class: "panel rules" }, ...rules),
    );
  }

  /** @param {Table} table */
  #greetNewcomers(table) {
    for (const [seat, { free }] of table.players.entries()) {
      if (free || !this.#table?.players[seat].free) continue;
      announce(say("waiting.sat-down", { seat }, playerNames(table)));
      playSound("call");
    }
  }

  /** Close questions about a seat whose holder has changed. @param {Table} table */
  #dropStaleQuestions(table) {
    for (const [seat, { free, name }] of table.players.entries()) {
      const before = this.#table?.players[seat];
      if (free !== before?.free || name !== before.name) closeDialogs(`.about-seat-${seat}`);
    }
  }

  /** @param {Table} table @param {number} seat */
  #row(table, seat) {
    const { kind, name, free, away } = table.players[seat];
    const side = `${table.game}.seat.${seat}`;
    const notes = [
      hasWords(side) && say(side),
      seat === table.seat && name && say("page.you"),
      seat === table.host && !free && say("waiting.host"),
      away && say("waiting.away"),
      sayBotLevel(table, seat),
    ];
    return html(
      "li",
      { class: free && "free", "data-seat": seat },
      html("span", { class: "badge" }, !free && icon(kind === "human" ? "person" : "teacup")),
      html("bdi", {}, free ? say("waiting.free") : playerNames(table)[seat]),
      html("small", {}, joinWithDots(notes)),
      this.#buttonAt(table, seat),
    );
  }

  /** @param {Table} table @param {number} seat */
  #buttonAt(table, seat) {
    const { kind, free, away } = table.players[seat];
    const isHost = table.seat === table.host;
    if (free) {
      const onTap = () => this.#offerBot(seat).catch(showError);
      return (isHost || actsAsHost(table)) && buttonFor({ text: say("waiting.bot"), onTap });
    }
    const isOwn = seat === table.seat;
    const mayFree = table.room
      ? isHost || isOwn || (away && table.seat !== null)
      : (isHost || isOwn) && seat !== table.host;
    if (kind !== "human" || !mayFree) return false;
    const text = say(isOwn ? "waiting.stand-up" : "waiting.vacate");
    return buttonFor({ text, onTap: () => this.#askToFree(seat, text) });
  }

  /** Ask to confirm `text`, which frees a seat. @param {number} seat @param {string} text */
  #askToFree(seat, text) {
    const table = this.#table;
    if (!table) return;
    const key = seat === table.seat ? "waiting.stand-up-about" : "waiting.vacate-about";
    const about = html("p", {}, say(key, { seat }, playerNames(table)));
    const free = () => {
      dialog.close();
      this.client.call("vacate", { seat }).catch(showError);
    };
    const keep = buttonFor({ text: say("waiting.keep-seat"), onTap: () => dialog.close() });
    keep.autofocus = true;
    const confirm = buttonFor({ text, kind: "primary", onTap: free });
    const dialog = openDialog(`about-seat-${seat}`, text, [about], [keep, confirm]);
  }

  /** Ask before seating a bot, since it stays for the whole match. @param {number} seat */
  async #offerBot(seat) {
    const { levels } = await fetchMenu();
    const usual = loadSetting("level", "regular");
    const level = select(levels, levels.includes(usual) ? usual : "regular", (name) =>
      say(`level.${name}`),
    );
    const onTap = async () => {
      try {
        await this.client.call("bots", { seat, level: level.value });
        dialog.close();
      } catch (error) {
        showError(error);
      }
    };
    const content = [
      html("p", {}, say("waiting.bot-about")),
      field(say("waiting.level"), level, (value) => say(`level-about.${value}`)),
      !levels.includes("master") && html("p", { class: "aside" }, say("page.no-master")),
    ];
    const confirm = buttonFor({ text: say("waiting.bot-confirm"), kind: "primary", onTap });
    const dialog = openDialog(`about-seat-${seat}`, say("waiting.bot"), content, [confirm]);
  }
}

/** Return whether this player may seat bots, because the host has left. @param {Table} table */
function actsAsHost({ seat, host, players }) {
  return seat !== null && seat !== host && host !== null && players[host].away;
}

/** @param {string} heading @param {string} about */
function words(heading, about) {
  return [html("h2", { dir: "auto" }, heading), html("p", {}, about)];
}

/** A room's table has no invitation: members find it on the room's page. @param {Table} table @param {TableRoom} room */
function instructionsInRoom(table, room) {
  const title = room.title || say(`${table.game}.name`);
  if (!room.is_member) return words(title, say("room-table.watching-about"));
  if (table.seat !== null) return words(title, say("room-table.seated-about"));
  const onTap = () => sitDown(room.id, table.id).catch(showError);
  return [
    ...words(title, say("room-table.free-seat", room)),
    table.options.stake && html("strong", {}, sayStake(table)),
    buttonFor({ text: say("home.start"), kind: "primary", onTap }),
  ];
}

/** @param {Table} table */
function instructions(table) {
  if (table.room) return instructionsInRoom(table, table.room);
  if (table.seat === null) return words(say("waiting.watching"), say("waiting.watching-about"));
  const { invite, isRematch } = loadSeat(table.id) ?? {};
  if (!invite) return words(say("waiting.seated"), say("waiting.seated-about"));
  const card = linkCard(`/t/${table.id}#invite=${invite}`, say("waiting.invite-link"));
  if (isRematch) return [...words(say("rematch.offered"), say("rematch.offered-about")), card];
  return [...words(say("waiting.invite"), say("waiting.invite-about")), card];
}

/** @param {string} game */
function coverPicture(game) {
  const frame = html("div", { class: "picture" });
  loadCover(game).then(
    (cover) => frame.append(cover),
    () => frame.remove(),
  );
  return frame;
}

/** List the table's clocks, and whether hints are on. @param {Table} table */
function agreedTerms(table) {
  const { turn_seconds: turn, claim_seconds: claim } = table;
  const lines = [
    turn && say("waiting.turn-timer", { count: turn }),
    claim && say("waiting.claim-window", { count: claim }),
    hasAgreedHints(table) && say("hints.agreed"),
  ];
  return lines.flatMap((line) => (line ? [html("p", { class: "aside" }, line)] : []));
}
