// The days of the reader's calendar, and the seasons that they fall in. A day is `YYYY-MM-DD`.

/** @import { Season } from "../types.js" */

/** Return the day of a time in milliseconds. @param {number} moment */
export function dayOf(moment) {
  const date = new Date(moment);
  const [month, day] = [date.getMonth() + 1, date.getDate()].map((n) => `${n}`.padStart(2, "0"));
  return `${date.getFullYear()}-${month}-${day}`;
}

/**
 * Return the seasons of a day, oldest first. A day on which one was closed has more than one.
 * @param {string} day @param {Season[]} seasons
 */
export function seasonsOn(day, seasons) {
  const [start, end] = [unixTime(day, "00:00"), unixTime(day, "24:00")];
  return seasons.filter(({ number, started_at, ended_at }) => {
    const hasBegun = number === 1 || started_at < end;
    return hasBegun && (ended_at === null || ended_at > start);
  });
}

/**
 * Return the Unix time at which a match of that day counts: the season's nearest to noon. For today
 * in the open season it is null, which the server takes as now by its own clock.
 * @param {string} day @param {Season} season @param {string} today
 */
export function timeOn(day, { number, started_at, ended_at }, today) {
  if (day === today && ended_at === null) return null;
  const beforeEnd = Math.min(unixTime(day, "12:00"), (ended_at ?? Number.POSITIVE_INFINITY) - 1);
  return number === 1 ? beforeEnd : Math.max(beforeEnd, started_at);
}

/** @param {string} day @param {string} time */
function unixTime(day, time) {
  return new Date(`${day}T${time}`).getTime() / 1000;
}
