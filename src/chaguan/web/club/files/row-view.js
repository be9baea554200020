// One row of a preview: its tick, its cells, and any doubt about it.

import { html } from "../../ui/dom.js";
import { say } from "../../words.js";

/** @import { Row, Upload } from "./upload.js" */

/**
 * A cell in a column that has a role can be typed in.
 * @param {Row} first @param {string[]} roles @param {Upload} upload
 */
export function rowView({ key, cells }, roles, upload) {
  /** @param {number} column @param {string} text */
  const edit = (column, text) => {
    const { edits = {} } = upload.choices;
    upload.choose({ edits: { ...edits, [key]: { ...edits[key], [column]: text } } }, true);
  };
  const boxes = cells.map((_, column) => {
    if ((roles[column] ?? "ignore") === "ignore") return html("bdi");
    const box = html("input", { class: `is-${roles[column]}`, dir: "auto", spellcheck: "false" });
    box.addEventListener("input", () => edit(column, box.value));
    if (roles[column] === "score") box.addEventListener("focus", () => box.select());
    // Enter would send the form, with the change unseen.
    box.addEventListener("keydown", (press) => press.key === "Enter" && press.preventDefault());
    return box;
  });
  const doubt = html("span", { id: `doubt-${key}` });
  const tick = html("input", { type: "checkbox", "aria-describedby": doubt.id });
  tick.addEventListener("change", () => {
    upload.choose({ ticks: { ...upload.choices.ticks, [key]: tick.checked } });
  });
  const number = html("span");
  const heading = html("th", { scope: "row" }, html("label", {}, tick, number));
  const remark = html("tr", { class: "doubt" }, html("td", { colspan: cells.length + 1 }, doubt));
  const line = html("tr", {}, heading, ...boxes.map((box) => html("td", {}, box)));
  const element = html("tbody", {}, line, remark);

  /** @param {Row} row */
  const update = (row) => {
    const text = row.cells.filter((cell, column) => cell && roles[column] !== "ignore").join(" ");
    tick.setAttribute("aria-label", say("files.tick", { row: row.number, text }));
    tick.checked = Boolean(row.is_ticked);
    tick.disabled = row.is_ticked === null;
    number.textContent = String(row.number);
    doubt.textContent = row.doubt;
    remark.hidden = !row.doubt;
    element.classList.toggle("is-marked", Boolean(row.doubt));
    element.classList.toggle("is-left-out", row.is_ticked === false);
    for (const [column, box] of boxes.entries()) {
      if (box instanceof HTMLInputElement) {
        box.setAttribute("aria-label", say("files.cell", { row: row.number, column: column + 1 }));
        if (box !== document.activeElement) box.value = row.cells[column];
      } else {
        box.textContent = box.title = row.cells[column];
      }
    }
  };
  return { element, update };
}
