// The backup file: gzipped UTF-8 text, with one JSON object on each line.
//
// {"format": "chaguan-backup", "version": 2, "made": ISO TIME}
// {"item": NAME, "value": ANY}           a seat or a setting, as ../../storage.js names it
// {"log": ID}                            a table's log, or with "sheet-" before its id a sheet's
// {"kind": KIND, "data": {...}}          an entry of the log above it, as the service stored it
// {"file": {"id", "name", ...}, "content": BASE64}        a record that was opened from a file
// {"end": NUMBER OF LINES BEFORE THIS ONE}
//
// Only a packed file is read, since gzip's checksum is what shows that no move has been changed.
// Its name does not end in .gz, or Safari would unpack it.

import { Refusal } from "../../api/http.js";
import { hasWords } from "../../words.js";

/** @import { Entry } from "../store/log-store.js" */
/** @import { StoredFile } from "../store/storage-mirror.js" */

/**
 * @typedef {object} Backup
 * @property {Map<string, any>} items
 * @property {Map<string, Entry[]>} logs
 * @property {StoredFile[]} files
 */

const FORMAT = "chaguan-backup";
/** Raise it whenever an older release could not read a line, or play a log. */
const VERSION = 2;
/** Unpacked. A restore holds it all in memory, so that it can be stored in one transaction. */
export const MAX_BACKUP_MB = 300;
const MAX_BYTES = MAX_BACKUP_MB * 2 ** 20;

const GZIP_SIGNATURE = "31,139";
const LOG_ID = /^([a-z]+-)?[0-9a-f]{32}$/;
const SPREADSHEET_NAME = /\.(csv|tsv|xlsx?|ods)$/i;
const START_LETTERS = 200;
/** How many bytes are made into text at once. A call can take only so many arguments. */
const BYTES_AT_ONCE = 8192;

/** Packs a backup as it is given, so that only one log at a time is in memory. */
export class BackupWriter {
  #gzip = new CompressionStream("gzip");
  #packed = new Response(this.#gzip.readable).blob();
  #writer = this.#gzip.writable.getWriter();
  #lines = 0;
  #bytes = 0;

  /** @param {Date} made @param {Map<string, any>} items */
  begin(made, items) {
    const lines = [...items].map(([item, value]) => ({ item, value }));
    const heading = { format: FORMAT, version: VERSION, made };
    return this.#write([heading, ...lines].map((line) => JSON.stringify(line)));
  }

  /** @param {string} log @param {Entry[]} entries */
  addLog(log, entries) {
    return this.#write([JSON.stringify({ log }), ...entries]);
  }

  /** @param {StoredFile} stored */
  addFile({ content, ...file }) {
    return this.#write([JSON.stringify({ file, content: toBase64(content) })]);
  }

  /** Return the whole file. */
  async end() {
    await this.#write([JSON.stringify({ end: this.#lines })]);
    await this.#writer.close();
    return this.#packed;
  }

  /** @param {string[]} lines */
  async #write(lines) {
    const bytes = new TextEncoder().encode(`${lines.join("\n")}\n`);
    this.#lines += lines.length;
    this.#bytes += bytes.length;
    if (this.#bytes > MAX_BYTES) {
      throw new Refusal({ code: "backup-file.too-much", values: { limit: MAX_BACKUP_MB } });
    }
    await this.#writer.write(bytes);
  }
}

/** Read and check a whole backup, or throw a refusal. @param {File} file @returns {Promise<Backup>} */
export async function readBackup(file) {
  const parser = new Parser();
  try {
    const isPacked = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join() === GZIP_SIGNATURE;
    checkHeading(await firstText(isPacked ? unpacked(file) : file.stream()), file.name);
    if (!isPacked) throw new Refusal({ code: "backup-file.unpacked" });
    if (file.size > MAX_BYTES) throw tooLarge();
    for await (const lines of linesOf(file)) for (const line of lines) parser.take(line);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    // The streams refuse a wrong checksum, an early end and bad UTF-8 alike, with a TypeError.
    const code = error instanceof DOMException ? "backup-file.unreadable" : "backup-file.not-whole";
    throw new Refusal({ code });
  }
  if (!parser.hasEnded) throw new Refusal({ code: "backup-file.not-whole" });
  return parser.backup;
}

function tooLarge() {
  return new Refusal({ code: "backup-file.too-large", values: { limit: MAX_BACKUP_MB } });
}

/** @param {File} file */
function unpacked(file) {
  return file.stream().pipeThrough(new DecompressionStream("gzip"));
}

/** Return enough of a file's start to tell what it is. @param {ReadableStream<Uint8Array>} bytes */
async function firstText(bytes) {
  const reader = bytes.getReader();
  const decoder = new TextDecoder();
  let text = "";
  while (text.length < START_LETTERS) {
    const { value } = await reader.read();
    if (!value) break;
    text += decoder.decode(value, { stream: true });
  }
  reader.cancel().catch(() => {});
  return text.trimStart();
}

/** Refuse any other kind of file, and say which it is. @param {string} start @param {string} name */
function checkHeading(start, name) {
  if (start.startsWith("{") && start.split("\n", 1)[0].includes(`"${FORMAT}"`)) return;
  const isSheet = start.includes("#chaguan-sheet") || SPREADSHEET_NAME.test(name);
  const isRecord = /^\{\s*"format":\s*\d/.test(start);
  if (!start) throw new Refusal({ code: "backup-file.empty" });
  if (isSheet) throw new Refusal({ code: "backup-file.is-a-sheet" });
  throw new Refusal({ code: isRecord ? "backup-file.is-a-record" : "backup-file.is-not-one" });
}

/** Yield a file's lines, many at a time. @param {File} file */
async function* linesOf(file) {
  const reader = unpacked(file).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let [unfinished, size] = ["", 0];
  for (let { value } = await reader.read(); value; { value } = await reader.read()) {
    size += value.length;
    if (size > MAX_BYTES) throw tooLarge();
    const lines = decoder.decode(value, { stream: true }).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? "";
    yield lines;
  }
  yield [unfinished];
}

/** Checks a backup's lines in turn, and collects what they hold. */
class Parser {
  /** @type {Backup} */
  backup = { items: new Map(), logs: new Map(), files: [] };
  hasEnded = false;
  /** Of the line in the file, where blank ones count. */
  #number = 0;
  #taken = 0;
  /** @type {Entry[] | undefined} Of the log that is being read. */
  #entries;

  /** @param {string} line */
  take(line) {
    this.#number++;
    const text = line.trim();
    if (!text) return;
    try {
      check(!this.hasEnded);
      this.#takeFields(JSON.parse(text), text);
      this.#taken++;
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal({ code: "backup-file.bad-line", values: { line: this.#number } });
    }
  }

  /** @param {Record<string, any>} fields @param {string} text */
  #takeFields(fields, text) {
    if (this.#taken === 0) return checkVersion(fields);
    if ("kind" in fields) {
      check(this.#entries && typeof fields.kind === "string" && isObject(fields.data));
      check(Object.keys(fields).length === 2);
      return this.#entries?.push(text);
    }
    check(this.#entries?.length !== 0);
    this.#entries = undefined;
    if ("item" in fields) return this.#takeItem(fields.item, fields.value);
    if ("log" in fields) return this.#beginLog(fields.log);
    if ("file" in fields) return this.#takeFile(fields.file, fields.content);
    check("end" in fields);
    if (fields.end !== this.#taken) throw new Refusal({ code: "backup-file.not-whole" });
    this.hasEnded = true;
  }

  /** @param {string} name @param {any} value */
  #takeItem(name, value) {
    check(typeof name === "string" && name.includes(".") && value !== undefined);
    if (name.startsWith("seat.")) {
      check(name === `seat.${value.id}` && typeof value.token === "string");
      checkListed({ ...value, options: value.lastSeen?.options });
      if (value.lastSeen) checkLastSeen(value.lastSeen);
    } else if (name === "setting.club") {
      check(isObject(value) && Object.values(value).every(isObject));
      for (const visited of Object.values(value)) if (visited.game) checkListed(visited);
    }
    // The trip through text refuses a value that is nested too deeply to be stored.
    this.backup.items.set(name, JSON.parse(JSON.stringify(value)));
  }

  /** @param {string} log */
  #beginLog(log) {
    check(typeof log === "string" && LOG_ID.test(log) && !this.backup.logs.has(log));
    this.#entries = [];
    this.backup.logs.set(log, this.#entries);
  }

  /** @param {Record<string, any>} file @param {string} content */
  #takeFile({ id, name, opened, summary, isStruckOff }, content) {
    check([id, name, content].every((each) => typeof each === "string") && Number.isFinite(opened));
    if (summary) {
      check(isObject(summary.options) && Array.isArray(summary.players));
      checkListed({ ...summary, opened });
    }
    this.backup.files.push({
      id,
      name,
      opened,
      summary,
      isStruckOff,
      content: fromBase64(content),
    });
  }
}

/** @param {unknown} isRight */
function check(isRight) {
  if (!isRight) throw new Error("The line is not as a backup has it");
}

/** @param {Record<string, any>} heading */
function checkVersion({ format, version }) {
  check(format === FORMAT && Number.isInteger(version) && version >= 1);
  if (version <= VERSION) return;
  throw new Refusal({ code: "backup-file.newer", values: { found: version, known: VERSION } });
}

/**
 * Refuse what the home page could not list.
 * @param {{game: string, options?: Record<string, any>, opened: number}} match
 */
function checkListed({ game, options, opened }) {
  check(typeof game === "string" && Number.isFinite(opened));
  const isKnown =
    hasWords(`${game}.name`) && (!options || hasWords(`${game}.rules.${options.rules}`));
  if (!isKnown) throw new Refusal({ code: "backup-file.unknown-game" });
}

/** Refuse a seat's summary that its card could not be drawn from. @param {any} lastSeen */
function checkLastSeen({ options, match }) {
  check(isObject(options) && [match.past_scores, match.wins, match.winners].every(Array.isArray));
}

/** @param {unknown} value @returns {value is Record<string, any>} */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {ArrayBuffer} content */
function toBase64(content) {
  const bytes = new Uint8Array(content);
  let letters = "";
  for (let start = 0; start < bytes.length; start += BYTES_AT_ONCE) {
    letters += String.fromCharCode(...bytes.subarray(start, start + BYTES_AT_ONCE));
  }
  return btoa(letters);
}

/** @param {string} text */
function fromBase64(text) {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)).buffer;
}
