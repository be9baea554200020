// The calculator over a score sheet's form.

import { html } from "../shell/dom.js";
import { onDemand } from "../shell/loading.js";
import { openDialog } from "../shell/overlays.js";
import { say } from "../shell/words.js";
import { Calculator } from "./calculator.js";
import { EMPTY } from "./hand.js";

/** @import { Result } from "./result.js" */
/** @import { Hand } from "./hand.js" */

/** @type {Promise<unknown> | undefined} */
let styled;

/** If they do not arrive, the next tap asks again. */
function loadStyles() {
  return new Promise((load, fail) => {
    const href = new URL("./faan.css", import.meta.url).href;
    const error = () => {
      styled = undefined;
      fail(new Error(`${href} did not arrive`));
    };
    const attributes = { rel: "stylesheet", href, "data-on-demand": true, load, error };
    document.head.append(html("link", attributes));
  });
}

/**
 * @param {Record<string, any>} options The sheet's.
 * @param {Partial<Hand>} known The round's wind, and whatever else the form has been told.
 * @returns {Promise<Result | null>} Null if it is closed without a result.
 */
export async function openCalculator(options, known) {
  styled ??= loadStyles();
  await onDemand(styled);
  const calculator = new Calculator({ ...EMPTY, ...known });
  const dialog = openDialog("faan-dialog", say("faan.title"), [calculator.element]);
  return new Promise((resolve) => {
    /** @param {Result} result */
    const onResult = (result) => {
      resolve(result);
      dialog.close();
    };
    calculator.set({ options, roundWind: known.round_wind, onResult });
    dialog.addEventListener("close", () => resolve(null));
  });
}
