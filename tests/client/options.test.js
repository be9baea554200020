import assert from "node:assert/strict";
import { test } from "node:test";
import {
  lastUsedOptions,
  lastUsedRules,
  OptionValues,
  quickTable,
  saveLastUsedOptions,
  saveLastUsedRules,
} from "../../src/chaguan/web/options/values.js";
import { saveSeat, saveSetting } from "../../src/chaguan/web/storage.js";

const declared = (name, usual, more) => ({
  ...{ name, default: usual, scope: "rule", choices: null, range: [0, 20] },
  ...{ may_be_unlimited: false, default_under: [], refused_under: [], idle_under: [] },
  ...{ instead_of: null, needs: null, section: null, ...more },
});

const OPTIONS = {
  rules: declared("rules", "plain", { choices: ["plain", "rich"], range: null }),
  streak: declared("streak", 0, {
    default_under: [{ option: "rules", value: "rich", default: 1 }],
  }),
  limit: declared("limit", 10, { refused_under: ["plain"], may_be_unlimited: true }),
  tokens: declared("tokens", 15, { scope: "match" }),
  games: declared("games", null, { scope: "match", instead_of: "tokens" }),
};
const GAME = {
  ...{ name: "toy", seats: 2, options: Object.values(OPTIONS), rule_sets: ["plain", "rich"] },
  ...{ quick_options: { games: 3 }, first_rules: {} },
};
const MENU = { levels: ["novice", "regular"], paces: ["normal", "fast"] };

const fresh = () => new OptionValues(GAME.options, GAME.quick_options);

test("a default follows the rule set until it is touched", () => {
  const settings = fresh();
  settings.set(OPTIONS.rules, "rich");
  assert.deepEqual(settings.inForce(), { rules: "rich", streak: 1, limit: 10, games: 3 });
  settings.set(OPTIONS.streak, 5);
  settings.set(OPTIONS.rules, "plain");
  assert.deepEqual(settings.inForce(), { rules: "plain", streak: 5, games: 3 });
});

test("an emptied option is unlimited where it may be, and otherwise its default", () => {
  const settings = fresh();
  settings.adopt({ rules: "rich", streak: 5 });
  settings.set(OPTIONS.limit, null);
  settings.set(OPTIONS.streak, null);
  assert.deepEqual(settings.inForce(), { rules: "rich", streak: 1, limit: null, games: 3 });
});

test("of two rival options, the one set last is in force", () => {
  const settings = fresh();
  settings.set(OPTIONS.tokens, 7);
  assert.deepEqual(settings.inForce(), { rules: "plain", streak: 0, tokens: 7 });
  settings.set(OPTIONS.games, 5);
  assert.deepEqual(settings.inForce(), { rules: "plain", streak: 0, games: 5 });
});

test("adopted defaults still follow the rule set", () => {
  const settings = fresh();
  settings.adopt({ rules: "plain", streak: 0, tokens: 15 });
  settings.set(OPTIONS.rules, "rich");
  assert.deepEqual(settings.inForce(), { rules: "rich", streak: 1, limit: 10, tokens: 15 });
});

test("a stored value that is no longer allowed is left out", () => {
  const settings = fresh();
  settings.adopt({ rules: "gone", streak: 99, tokens: "many", unknown: 1 });
  assert.deepEqual(settings.inForce(), fresh().inForce());
});

test("a newcomer's first rules are those of their language", () => {
  assert.deepEqual(lastUsedRules(GAME), { rules: "plain" });
  assert.deepEqual(lastUsedRules({ ...GAME, first_rules: { en: "rich" } }), { rules: "rich" });
});

test("one tap deals the last table again", () => {
  const options = { rules: "rich", streak: 2, limit: null, tokens: 15 };
  saveLastUsedOptions(GAME, options);
  const kept = { level: "novice", pace: "fast", name: "Mei", "side.toy": 1 };
  for (const [name, value] of Object.entries(kept)) saveSetting(name, value);
  const table = { game: "toy", options, seats: ["novice", "human"], pace: "fast", name: "Mei" };
  assert.deepEqual(quickTable(GAME, MENU), table);
});

test("a level that this server lacks is not asked for", () => {
  saveSetting("level", "master");
  assert.deepEqual(quickTable(GAME, MENU).seats, ["human", "regular"]);
});

test("a sheet's rules reach a table, and its length does not", () => {
  saveLastUsedRules("toy", { rules: "rich", streak: 1, limit: 8, tokens: 20 });
  assert.deepEqual(quickTable(GAME, MENU).options, {
    rules: "rich",
    streak: 1,
    limit: 8,
    games: 3,
  });
});

test("the rules of a friend's table count, but not those of a second try", () => {
  const playedAt = (id, options, more) => {
    const lastSeen = { options, match: {} };
    saveSeat({ id, game: "toy", opened: Date.now() + 1000, lastSeen, ...more });
  };
  saveLastUsedRules("toy", { rules: "rich", limit: 8 });
  playedAt("second try", { rules: "plain", streak: 9 }, { retried: 1 });
  assert.deepEqual(lastUsedRules(GAME), { rules: "rich", limit: 8 });
  playedAt("friend's", { rules: "plain", streak: 4 });
  assert.deepEqual(lastUsedRules(GAME), { rules: "plain", streak: 4 });
  assert.deepEqual(lastUsedRules(GAME, "rich"), { rules: "rich", limit: 8 });
});

test("a form remembers the stake, and one tap against bots has none", () => {
  const stake = declared("stake", null, { scope: "match", is_amount: true });
  const game = { ...GAME, options: [...GAME.options, stake] };
  saveLastUsedOptions(game, { rules: "plain", stake: "0.5" });
  assert.equal(lastUsedOptions(game).inForce().stake, "0.5");
  assert.equal("stake" in quickTable(game, MENU).options, false);
  saveLastUsedOptions(game, { rules: "plain", stake: "abc" });
  assert.equal("stake" in lastUsedOptions(game).inForce(), false);
});
