// The teahouse's own picture: a clay pot and two cups on a tray.

import { circle, moved, path, piece, slab } from "./art.js";

const POT = "M58 96 C30 88 28 46 62 38 H106 C140 46 138 88 110 96 Z";
const CUP = "M0 0 H34 C33 13 28 19 23 20 V23 H11 V20 C6 19 1 13 0 0 Z";

/** @param {number} x */
function cup(x) {
  return moved(
    `translate(${x} 75)`,
    path("ivory", CUP),
    path("blue line", "M2 6 H32 M11 14 Q14 9 17 14 Q20 9 23 14"),
    path("turned", CUP),
    path("ivory-side line thick steam", "M17 -7 Q10 -16 17 -24 T17 -42"),
  );
}

export function teapot() {
  return piece(
    "teapot",
    { width: 236, height: 110 },
    slab("rosewood", 14, 101, 208, 9, 3),
    slab("elm", 6, 97, 224, 6, 3),
    path("clay", "M44 50 C8 34 2 84 46 84 V77 C14 76 18 44 42 58 Z"),
    path("clay", "M124 62 C140 64 138 46 147 40 H158 C148 50 154 80 124 84 Z"),
    path("clay", POT),
    path("domed", POT),
    path("clay", "M62 36 Q84 18 106 36 Z"),
    path("turned", "M62 36 Q84 18 106 36 Z"),
    slab("rosewood", 59, 35.5, 50, 3.5, 1.7),
    circle("clay", 84, 22, 6),
    circle("domed", 84, 22, 6),
    path("brass line", "M66 78 Q82 72 100 56 M80 71 Q80 62 86 57 M88 66 Q97 67 104 64"),
    cup(150),
    cup(188),
  );
}
