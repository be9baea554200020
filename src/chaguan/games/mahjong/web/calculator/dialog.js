// Opens the calculator in a dialog over a score sheet's form.

import { loadOnDemand, loadStylesheet } from "../../../../web/loader/lazy.js";
import { openDialog } from "../../../../web/ui/overlays.js";
import { say } from "../../../../web/words.js";
import { Calculator } from "./calculator.js";
import { EMPTY } from "./hand.js";

/** @import { Hand, Result } from "./hand.js" */

/**
 * Open the calculator under a sheet's options, and wait for a winning hand.
 * @param {Record<string, any>} options
 * @param {Partial<Hand>} known The round's wind, and whatever else the form has been told.
 * @returns {Promise<Result | null>} Null if it is closed without a result.
 */
export async function openCalculator(options, known) {
  await loadOnDemand(loadStylesheet(new URL("calculator.css", import.meta.url)));
  const calculator = new Calculator({ ...EMPTY, ...known });
  const dialog = openDialog("calculator-dialog", say("faan.title"), [calculator.element]);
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
