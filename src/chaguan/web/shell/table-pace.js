// Changing a table's pace during play. Any player may, and the others are told.

import { field, select } from "./fields.js";
import { keepSetting } from "./memory.js";
import { showError, showNotice } from "./overlays.js";
import { say } from "./words.js";

/** @import { Sitting } from "./sitting.js" */
/** @import { Table } from "./types.js" */

const PACES = ["slow", "normal", "fast", "instant"];

export class TablePace {
  #control = select(PACES, "normal", (pace) => say(`pace.${pace}`));
  field = field(say("home.pace"), this.#control, () => say("table-pace.about"));
  /** Changes are sent one after another, so that the last one made is the one that stands. */
  #sending = Promise.resolve();
  #unanswered = 0;

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
    this.#control.addEventListener("change", () => {
      const pace = this.#control.value;
      this.#unanswered += 1;
      this.#sending = this.#sending.then(() => this.#send(pace));
    });
  }

  /** @param {Table} table @param {Table | undefined} earlier */
  receive({ pace }, earlier) {
    if (this.#unanswered > 0 || pace === earlier?.pace) return;
    const isNews = earlier && pace !== this.#control.value;
    if (isNews) showNotice(say("table-pace.changed", { pace }), "tidings");
    this.#control.value = pace;
  }

  /** @param {string} pace */
  async #send(pace) {
    try {
      await this.sitting.post("pace", { pace });
      keepSetting("pace", pace);
    } catch (error) {
      this.#control.value = this.sitting.table?.pace ?? pace;
      showError(error);
    }
    this.#unanswered -= 1;
  }
}
