// The rows of a preview, with the menus, roles and ticks that change how they are interpreted.

import { html } from "../../ui/dom.js";
import { say } from "../../words.js";

/** @import { Preview, Row, Upload } from "./upload.js" */

export const LIST_ROLES = ["ignore", "name", "surname"];
export const SHEET_ROLES = ["ignore", "score", "note"];

/** Rows are drawn a batch at a time, so that a long file is as quick as a short one. */
const ROWS_IN_A_BATCH = 50;
const ROWS_THAT_FIT = 8;
/** Sent with a choice that changes the rows, since these choices then no longer apply. */
const RESET_CHOICES = { roles: [], is_transposed: null, reading: null };

/** A collapsible panel that holds the rows, under a menu for each column's role. */
export class RowsPanel {
  /** Whether anything in it was guessed, marked or left out. */
  needsReview = false;
  /** @type {Preview | null} */
  #preview = null;
  /** @type {Map<string, ReturnType<typeof rowView>>} */
  #views = new Map();
  #drawn = { menus: "", roles: "" };
  #batches = 1;
  #upload;
  #roles;
  #summary = html("summary");
  #menus = html("div", { class: "file-menus" });
  #about = html("p", { class: "aside" });
  #head = html("thead");
  #table = html("table", {}, this.#head);
  #more = html("button", { class: "button", type: "button", click: () => this.#showMore() });
  #frame = html("div", { class: "file-rows" }, this.#table, this.#more);
  #onlyMarked = switchFor(say("files.only-marked"), () => this.#drawRows());
  #transposed = switchFor(say("files.transpose"), (is_transposed) =>
    this.#upload.choose({ ...RESET_CHOICES, is_transposed }),
  );
  #options = html("div", { class: "file-menus" });
  element = html("details", { class: "file-details", hidden: true }, this.#summary);

  /** @param {Upload} upload @param {string[]} roles The roles that a column may have. */
  constructor(upload, roles) {
    this.#upload = upload;
    this.#roles = roles;
    const region = { tabindex: "0", role: "group", "aria-label": say("files.rows") };
    for (const [name, value] of Object.entries(region)) this.#frame.setAttribute(name, value);
    this.element.append(this.#menus, this.#about, this.#onlyMarked.label, this.#frame);
    this.element.append(this.#options, this.#transposed.label);
  }

  /** @param {Preview | null} preview */
  show(preview) {
    const wasHidden = this.element.hidden;
    this.#preview = preview;
    this.element.hidden = !preview || preview.rows.length + Object.keys(preview.menus).length === 0;
    if (!preview) {
      this.#batches = 1;
      this.element.open = this.needsReview = this.#onlyMarked.input.checked = false;
      return;
    }
    const { rows, menus, roles, problem } = preview;
    const count = rows.filter((row) => row.doubt).length;
    const isGuessed = roles.length > 1 || "encoding" in menus || "worksheet" in menus;
    const neededReview = this.needsReview;
    this.needsReview = count > 0 || isGuessed || Boolean(problem);
    if (this.needsReview && !neededReview) this.element.open = true;
    this.#summary.textContent = say(count ? "files.rows-marked" : "files.rows", { count });

    const canJoin = roles.length > 1 && this.#roles === LIST_ROLES;
    this.#about.textContent = say(canJoin ? "files.columns-about" : "files.rows-about");
    this.#about.hidden = roles.length === 0;
    this.#frame.hidden = rows.length === 0;
    this.#onlyMarked.label.hidden = count === 0 || rows.length <= ROWS_THAT_FIT;
    this.#transposed.label.hidden = roles.length < 2 && !preview.is_transposed;
    this.#transposed.input.checked = preview.is_transposed;
    this.#drawMenus(menus);
    this.#drawRoles(roles, rows[0]?.cells.length ?? 0);
    this.#drawRows();
    if (wasHidden) this.#scrollToFirstRole();
  }

  /** @param {Preview["menus"]} menus */
  #drawMenus(menus) {
    const offered = JSON.stringify(Object.values(menus).map(({ labels }) => labels));
    if (offered !== this.#drawn.menus) {
      this.#menus.replaceChildren();
      this.#options.replaceChildren();
      for (const [name, { labels }] of Object.entries(menus)) {
        const reset = ["encoding", "lists"].includes(name) ? {} : RESET_CHOICES;
        const onChosen = (/** @type {string} */ value) =>
          this.#upload.choose({ ...reset, [name]: value });
        const select = selectFor(Object.entries(labels), onChosen, { name });
        const place = name === "delimiter" ? this.#options : this.#menus;
        place.append(html("label", {}, say(`files.menu.${name}`), select));
      }
      this.#drawn.menus = offered;
    }
    for (const select of this.element.querySelectorAll("select")) {
      if (select.name) select.value = menus[select.name].chosen;
    }
  }

  /** @param {string[]} roles @param {number} width */
  #drawRoles(roles, width) {
    const selects = () => [...this.#head.querySelectorAll("select")];
    if (roles.length !== selects().length) {
      const offered = this.#roles.map((role) => [role, say(`files.role.${role}`)]);
      const onChosen = () => this.#upload.choose({ roles: selects().map(({ value }) => value) });
      const cells = roles.map((_, index) => {
        const label = { "aria-label": say("files.column", { column: index + 1 }) };
        return html("th", { scope: "col" }, selectFor(offered, onChosen, label));
      });
      const corner = html("th", { scope: "col" }, say("files.row-heading"));
      this.#head.replaceChildren(html("tr", {}, corner, ...cells));
    }
    this.#head.hidden = roles.length === 0 || roles.join() === "name";
    for (const [index, select] of selects().entries()) {
      select.value = roles[index];
      select.classList.toggle("is-used", roles[index] !== "ignore");
    }
    const layout = `${width} ${roles}`;
    if (layout !== this.#drawn.roles) this.#views.clear();
    this.#drawn.roles = layout;
  }

  /** Draw the rows. One that stays keeps its elements, and so its focus and typed text. */
  #drawRows() {
    if (!this.#preview) return;
    const { rows, roles } = this.#preview;
    const isFiltered = this.#onlyMarked.input.checked && !this.#onlyMarked.label.hidden;
    const { ticks = {}, edits = {} } = this.#upload.choices;
    const wanted = rows.filter(
      ({ key, doubt }) => !isFiltered || doubt || key in ticks || edits[key],
    );
    const views = new Map();
    for (const row of wanted.slice(0, this.#batches * ROWS_IN_A_BATCH)) {
      views.set(row.key, this.#views.get(row.key) ?? rowView(row, roles, this.#upload));
      views.get(row.key).update(row);
    }
    const elements = [...views.values()].map(({ element }) => element);
    for (const old of [...this.#table.tBodies]) {
      if (!elements.includes(old)) old.remove();
    }
    for (const [index, element] of elements.entries()) {
      const there = this.#table.tBodies[index];
      if (there !== element) this.#table.insertBefore(element, there ?? null);
    }
    this.#views = views;
    this.#more.hidden = views.size === wanted.length;
    this.#more.textContent = say("files.more-rows", { count: wanted.length - views.size });
  }

  #showMore() {
    this.#batches *= 2;
    this.#drawRows();
  }

  /** Scroll to the first column in use, which on a phone may be out of sight. */
  #scrollToFirstRole() {
    const cell = this.#head.querySelector(".is-used")?.parentElement;
    const corner = this.#head.querySelector("th");
    if (!cell || !corner || cell.offsetLeft + cell.offsetWidth <= this.#frame.clientWidth) return;
    this.#frame.scrollLeft = cell.offsetLeft - corner.offsetWidth;
  }
}

/**
 * @param {string[][]} options Each is a value and its label.
 * @param {(value: string) => void} onChosen @param {Record<string, string>} attributes
 */
function selectFor(options, onChosen, attributes) {
  const items = options.map(([value, words]) => html("option", { value }, words));
  const select = html("select", { class: "choice", ...attributes }, ...items);
  select.addEventListener("change", () => onChosen(select.value));
  return select;
}

/** @param {string} words @param {(isOn: boolean) => void} onChanged */
function switchFor(words, onChanged) {
  const input = html("input", { type: "checkbox" });
  input.addEventListener("change", () => onChanged(input.checked));
  return { input, label: html("label", { class: "file-switch" }, input, words) };
}

/** @param {Row} first @param {string[]} roles @param {Upload} upload */
function rowView({ key, cells }, roles, upload) {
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
  const warning = html("span", { id: `warning-${key}` });
  const tick = html("input", { type: "checkbox", "aria-describedby": warning.id });
  tick.addEventListener("change", () => {
    upload.choose({ ticks: { ...upload.choices.ticks, [key]: tick.checked } });
  });
  const number = html("span");
  const heading = html("th", { scope: "row" }, html("label", {}, tick, number));
  const warningCell = html("td", { colspan: cells.length + 1 }, warning);
  const warningRow = html("tr", { class: "row-warning" }, warningCell);
  const line = html("tr", {}, heading, ...boxes.map((box) => html("td", {}, box)));
  const element = html("tbody", {}, line, warningRow);

  /** @param {Row} row */
  const update = (row) => {
    const text = row.cells.filter((cell, column) => cell && roles[column] !== "ignore").join(" ");
    tick.setAttribute("aria-label", say("files.tick", { row: row.number, text }));
    tick.checked = Boolean(row.is_ticked);
    tick.disabled = row.is_ticked === null;
    number.textContent = String(row.number);
    warning.textContent = row.doubt;
    warningRow.hidden = !row.doubt;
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
