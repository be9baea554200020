// Says what is still unpaid in a season, with a link to it.

import { roomPath } from "../room/links.js";
import { formatAmount } from "../ui/amounts.js";
import { html } from "../ui/dom.js";
import { say } from "../words.js";
import { seasonName } from "./format.js";

/** @import { LiveRoom } from "../room/live-room.js" */
/** @import { UnpaidSeason } from "./types.js" */

/** Say what the reader owes or is owed. @param {string} balance It is not zero. */
export function sayOwnBalance(balance) {
  const amount = formatAmount(balance.replace("-", ""));
  const key = balance.startsWith("-") ? "season.money.you-owe" : "season.money.owed-you";
  return say(key, { amount });
}

/** @param {LiveRoom} live @param {UnpaidSeason} unpaid */
export function unpaidLink(live, { season, own }) {
  const name = seasonName(live.room.seasons[season - 1]);
  const what = own === null ? say("season.money.others-owe") : sayOwnBalance(own);
  const href = roomPath(live.id, `/season?season=${season}&debts`);
  return html(
    "a",
    { class: "caution unpaid", href },
    say("season.money.in-season", { name, what }),
  );
}

/**
 * Link to each season in which the reader owes or is owed, the latest first.
 * @param {LiveRoom} live @param {UnpaidSeason[]} unpaid
 */
export function ownUnpaidLinks(live, unpaid) {
  const own = unpaid.filter((each) => each.own !== null).reverse();
  return own.map((each) => unpaidLink(live, each));
}
