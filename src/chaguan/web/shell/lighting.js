// Light and shade that any piece can lay over its own colour. pieces.css names them as paints.

import { svg } from "./dom.js";

/** @param {string} stops Each is an offset and a colour, with commas between. */
function stopsOf(stops) {
  return stops.split(", ").map((stop) => {
    const [offset, colour] = stop.split(" ");
    return svg("stop", { offset, "stop-color": colour });
  });
}

export function lighting() {
  const downwards = { x2: 0.25, y2: 1 };
  return svg(
    "svg",
    { class: "spoken-only", "aria-hidden": "true" },
    svg(
      "linearGradient",
      { id: "gloss", ...downwards },
      ...stopsOf("0 #ffffff4d, 0.3 #ffffff00, 0.6 #5a3c0a00, 1 #5a3c0a26"),
    ),
    svg(
      "linearGradient",
      { id: "turned" },
      ...stopsOf("0 #2a160430, 0.27 #ffffff5e, 0.45 #ffffff00, 0.62 #2a160400, 1 #2a160475"),
    ),
    svg(
      "radialGradient",
      { id: "domed", cx: 0.4, cy: 0.3, r: 0.75 },
      ...stopsOf("0 #ffffff66, 0.55 #ffffff00, 0.7 #6b3d0c00, 1 #6b3d0c4d"),
    ),
    svg(
      "radialGradient",
      { id: "drilled", cy: 0.62, r: 0.62 },
      ...stopsOf("0.55 #00000000, 1 #00000073"),
    ),
  );
}
