// A link as a QR code. The server works out its squares, and the page draws them.

import { fetchJson } from "./api.js";
import { svg } from "./dom.js";

/** A camera needs this many light squares all round. */
const MARGIN = 4;

/** @param {string} link @param {string} label */
export async function qrCode(link, label) {
  /** @type {{rows: string[]}} */
  const { rows } = await fetchJson("/qr-code", { body: { link } });
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: { length } }) => {
      return `M${index + MARGIN} ${y + MARGIN}h${length}v1h${-length}z`;
    }),
  );
  const side = rows.length + 2 * MARGIN;
  const attributes = { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": label };
  return svg("svg", attributes, svg("path", { d: runs.join("") }));
}
