// Reading the link that a table's page was opened by, as a chat app may have left it.

/**
 * A secret is undefined if the link has none, and null if it has been cut short.
 * @typedef {{id: string, invite?: string | null, seat?: string | null}} Link
 */

const WHOLE = /^[0-9a-f]{32}/;

/** @returns {Link} Whatever follows an id or a secret is a query or somebody's punctuation. */
export function readLink() {
  const escapedSigns = /%(23|26|3d)/g;
  const address = location.href.toLowerCase().replace(escapedSigns, decodeURIComponent);
  const place = location.pathname.split("/")[2];
  const id = place.toLowerCase().match(WHOLE)?.[0] ?? place;
  return { id, invite: secret(address, "invite"), seat: secret(address, "seat") };
}

/** @param {string} address @param {string} name */
function secret(address, name) {
  const fragment = address.split("#").slice(1).join("&");
  const mark = `${name}=`;
  const part = fragment.split("&").find((each) => each.startsWith(mark));
  if (part) return part.slice(mark.length).match(WHOLE)?.[0] ?? null;
  return fragment && mark.startsWith(fragment) ? null : undefined;
}

/** @param {string} id What is left in the address bar is the link for watching, and safe to pass on. */
export function dropSecrets(id) {
  history.replaceState(null, "", `/t/${id}`);
}

/** A link to the page that a tab already shows does not load it again. */
export function reloadForPastedLinks() {
  addEventListener("hashchange", () => location.hash && location.reload());
}
