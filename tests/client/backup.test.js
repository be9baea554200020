import assert from "node:assert/strict";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import {
  BackupWriter,
  MAX_BACKUP_MB,
  readBackup,
} from "../../src/chaguan/web/pocket/backup/backup-file.js";
import { itemChanges, planLogs } from "../../src/chaguan/web/pocket/backup/backup-merge.js";

const [ID, OTHER] = ["a", "b"].map((letter) => letter.repeat(32));
const SEAT = { id: ID, token: "secret", game: "some-game", opened: 1 };
// JavaScript would round this number.
const OPENED = '{"kind": "opened", "data": {"seed": 340282366920938463463374607431768211455}}';

/** Return a log with one entry for each letter. */
const logOf = (moves) => [OPENED, ...[...moves].map((move) => `{"kind":"${move}","data":{}}`)];

const FILE = { id: "file-1", name: "牌.json", opened: 2, summary: undefined, isStruckOff: true };
const BACKUP = {
  items: new Map([
    [`seat.${ID}`, SEAT],
    ["setting.name", "婆婆\n"],
  ]),
  logs: new Map([[ID, logOf("ab")]]),
  files: [{ ...FILE, content: Uint8Array.from({ length: 20_000 }, (_, at) => at).buffer }],
};

const writer = new BackupWriter();
await writer.begin(new Date(0), BACKUP.items);
await writer.addLog(ID, BACKUP.logs.get(ID));
await writer.addFile(BACKUP.files[0]);
const PACKED = Buffer.from(await (await writer.end()).arrayBuffer());
const TEXT = gunzipSync(PACKED).toString();

const read = (content, name = "backup") => readBackup(new File([content], name));

async function refusalOf(content, name) {
  const { code, values } = await read(content, name).then(assert.fail, (error) => error);
  return [code.replace("backup-file.", ""), ...Object.values(values)].join(" ");
}

test("a backup is read as it was written, also if Windows has saved it again", async () => {
  const fromWindows = `\ufeff${TEXT.replaceAll("\n", "\r\n")}\r\n`;
  for (const content of [PACKED, gzipSync(TEXT.trimEnd()), gzipSync(fromWindows)]) {
    assert.deepEqual(await read(content), BACKUP);
  }
});

test("a backup that is cut anywhere is refused as not whole", async () => {
  for (let end = 2; end < PACKED.length; end += 7) {
    assert.equal(await refusalOf(PACKED.subarray(0, end)), "not-whole");
  }
});

test("each other kind of file is refused with its cause", async () => {
  const lines = TEXT.split("\n");
  const changed = (number, ...put) => gzipSync(lines.toSpliced(number - 1, 1, ...put).join("\n"));
  const flipped = PACKED.map((byte, at) => (at === PACKED.length - 6 ? ~byte : byte));
  const nested = `{"item":"setting.x","value":${"[".repeat(1e5)}${"]".repeat(1e5)}}`;
  const seatWith = (more) => JSON.stringify({ item: `seat.${ID}`, value: { ...SEAT, ...more } });
  const cases = [
    ["", "empty"],
    [Uint8Array.of(0xff, 0xd8, 0xff), "is-not-one"],
    [gzipSync("a diary"), "is-not-one"],
    ['{\n  "format": 1,\n  "game": "some-game"}', "is-a-record"],
    ["\ufeffScores,,#chaguan-sheet=1", "is-a-sheet"],
    [TEXT, "unpacked"],
    [changed(1, '{"format":"chaguan-backup","version":3}'), "newer 3 2"],
    [flipped, "not-whole"],
    [changed(6), "not-whole"],
    [changed(2, `{"item":"seat.${OTHER}","value":${JSON.stringify(SEAT)}}`), "bad-line 2"],
    [changed(2, seatWith({ lastSeen: { options: {} } })), "bad-line 2"],
    [changed(2, seatWith({ lastSeen: { options: {}, match: { wins: [] } } })), "bad-line 2"],
    [changed(3, '{"item":"stamp","value":1}'), "bad-line 3"],
    [changed(3, '{"item":"setting.club","value":{"x":null}}'), "bad-line 3"],
    [changed(3, nested), "bad-line 3"],
    [changed(4, '{"log":"../x"}'), "bad-line 4"],
    [changed(4), "bad-line 4"],
    [changed(6, '{"kind":"a","data":'), "bad-line 6"],
    [gzipSync(TEXT + TEXT), "bad-line 10"],
  ];
  for (const [content, cause] of cases) assert.equal(await refusalOf(content), cause);
  assert.equal(await refusalOf("PK", "Scores.XLSX"), "is-a-sheet");
});

test("a small file that unpacks to too much is refused at the limit", async () => {
  const megabyte = gzipSync("\n".padStart(2 ** 20));
  const parts = [gzipSync(TEXT.split("\n")[0]), ...Array(MAX_BACKUP_MB).fill(megabyte)];
  assert.equal(await refusalOf(Buffer.concat(parts)), `too-large ${MAX_BACKUP_MB}`);
});

/** Restore logs into `ours`, which is changed, and return the plan. */
async function restore(ours, theirs) {
  const store = {
    firstEntries: () => [...ours].map(([log, entries]) => [log, entries[0]]),
    entries: async (log) => ours.get(log),
  };
  const plan = await planLogs(theirs, store);
  for (const { log, first, entries } of plan.additions) {
    assert.equal(first, ours.get(log)?.length ?? 0);
    ours.set(log, [...(ours.get(log) ?? []), ...entries]);
  }
  return plan;
}

const deviceWith = (moves) => new Map([[ID, logOf(moves)]]);

test("of two logs that agree, the longer is kept", async () => {
  for (const [here, there] of [
    ["a", "abc"],
    ["abc", "a"],
    ["abc", "abc"],
  ]) {
    const ours = deviceWith(here);
    await restore(ours, deviceWith(there));
    assert.deepEqual(ours, deviceWith("abc"));
  }
});

test("logs that went different ways are both kept, once, however they go to and fro", async () => {
  const [phone, tablet] = [deviceWith("ab"), deviceWith("axy")];
  const { forks, newIds } = await restore(phone, tablet);
  assert.deepEqual(
    [forks, phone.get(ID), phone.get(newIds.get(ID))],
    [1, ...["ab", "axy"].map(logOf)],
  );
  assert.deepEqual((await restore(phone, tablet)).additions, []);

  tablet.set(ID, logOf("axyz"));
  await restore(tablet, phone);
  await restore(phone, tablet);
  assert.deepEqual([...phone.values()], ["ab", "axyz"].map(logOf));
  assert.deepEqual([...tablet.values()], ["axyz", "ab"].map(logOf));

  const laptop = deviceWith("a");
  await restore(laptop, new Map([...phone].reverse()));
  assert.deepEqual(laptop, phone);
});

/** Return the changes as values. */
function changesOf(ours, theirs, plan = {}) {
  const texts = new Map(Object.entries(ours).map(([name, value]) => [name, JSON.stringify(value)]));
  const wholePlan = { additions: [], newIds: new Map(), ...plan };
  const changes = itemChanges(texts, new Map(Object.entries(theirs)), wholePlan);
  const again = itemChanges(
    new Map([...texts, ...changes]),
    new Map(Object.entries(theirs)),
    wholePlan,
  );
  assert.equal(again.size, 0);
  return Object.fromEntries([...changes].map(([name, text]) => [name, JSON.parse(text)]));
}

test("progress counts from both sides, and a setting made here stays", () => {
  const ours = {
    "setting.sound": false,
    "setting.learnt.x": { a: 3, b: 1 },
    "setting.solved.x": ["p"],
  };
  const theirs = {
    "setting.sound": true,
    "setting.name": "Bo",
    "setting.learnt.x": { a: 1, b: 2, c: 1 },
    "setting.solved.x": ["q", "p"],
  };
  assert.deepEqual(changesOf(ours, theirs), {
    "setting.name": "Bo",
    "setting.learnt.x": { a: 3, b: 2, c: 1 },
    "setting.solved.x": ["p", "q"],
  });
});

test("a seat has the summary of the longer log, and comes back if it was removed", () => {
  const name = `seat.${ID}`;
  const finished = { ...SEAT, over: true, lastSeen: { match: { is_over: true } } };
  const grown = { additions: [{ log: ID }] };
  assert.deepEqual(changesOf({ [name]: SEAT }, { [name]: finished }, grown), { [name]: finished });
  assert.deepEqual(changesOf({ [name]: finished }, { [name]: SEAT }), {});
  const removed = { ...SEAT, over: true, isStruckOff: true };
  const back = { ...SEAT, over: false, isStruckOff: false };
  assert.deepEqual(changesOf({ [name]: removed }, { [name]: SEAT }), { [name]: back });
});

test("a sheet that is kept both ways has its key under both ids", () => {
  const club = (...ids) =>
    Object.fromEntries(ids.map((id) => [`/sheet/${id}`, { id, token: "key" }]));
  const sides = [{ "setting.club": club(ID) }, { "setting.club": club(ID) }];
  const changes = changesOf(...sides, { newIds: new Map([[ID, OTHER]]) });
  assert.deepEqual(changes, { "setting.club": club(ID, OTHER) });
});
