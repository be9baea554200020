// Line drawings that only the club has, on a square of 24.

import { iconFromPath } from "../ui/icons.js";

const STROKES = {
  sheet: "M5 3 H19 V21 H5 Z M5 8 H19 M12 3 V21 M7.5 12 H9.5 M14.5 12 H16.5 M7.5 16 H9.5",
  abacus: "M3 4H21V20H3Z M3 9.5H21 M8.5 4V20 M15.5 4V20 M7 13H10 M7 16H10 M14 17H17 M14 7H17",
  cup: "M7 4H17V10A5 5 0 0 1 7 10Z M7 6H4Q4 11 7.5 12 M17 6H20Q20 11 16.5 12 M12 15V20 M8 20H16",
  brush: "M4 20 L5 15.5 L16.5 4 L20 7.5 L8.5 19 Z M14 6.5 L17.5 10",
  flag: "M6 21 V4 H19 L16 8.5 L19 13 H6",
  print: "M7 9 V4 H17 V9 M7 17 H4 V9 H20 V17 H17 M7 14 H17 V20 H7 Z",
  more: "M4 7 H20 M4 12 H20 M4 17 H20",
};

/** @typedef {keyof typeof STROKES} ClubIcon */

/** @param {ClubIcon} name */
export function clubIcon(name) {
  return iconFromPath(STROKES[name]);
}
