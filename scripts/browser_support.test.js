import assert from "node:assert/strict";
import { test } from "node:test";
import { namesDeclaredIn, tooNewInScript, tooNewInStyles } from "./browser_support.js";

const inScript = (source) => tooNewInScript(source, new Set(namesDeclaredIn(source)));
const names = (findings) => findings.map(({ what }) => what).join();

const SCRIPTS = {
  "tiles.toSorted().toReversed()": "toSorted,toReversed",
  "tiles.with(0, tile)": "with",
  "new CSSStyleSheet()": "CSSStyleSheet",
  "Object.groupBy(tiles, suit)": "Object.groupBy",
  "AbortSignal.timeout(5)": "AbortSignal.timeout",
  "requestIdleCallback(draw)": "requestIdleCallback",
  "await words": "top-level await",
  "/(?<=a)b/": "lookbehind",
  "matchMedia('(width >= 9px)')": "range_syntax",
  "dialog.matches(':modal')": ":modal",
  "async () => (await tiles).findLast(isDrawn).at(-1)": "",
  "class Sheet { watch() {} }; sheet.watch()": "",
};

const STYLES = {
  "@media (width >= 9px) { a { top: 0 } }": "range_syntax",
  "@media (9px < height) { a { top: 0 } }": "range_syntax",
  "@media (hover) or (min-width: 9px) { a { top: 0 } }": "or_syntax",
  "a { --line: color-mix(in srgb, red 9%, blue) }": "color-mix",
  "@container (min-width: 9px) { a { top: 1cqw } }": "@container,container_query_length_units",
  "a { b { top: 0 } }": "nesting",
  "a { overflow: clip; user-select: none }": "overflow: clip,user-select",
  "a { display: flex; align-content: start }": "align-content: start",
  "a:has(b) { height: 100dvh; user-select: none; -webkit-user-select: none }": "",
};

for (const [source, lacking] of Object.entries(SCRIPTS)) {
  test(source, () => assert.equal(names(inScript(source)), lacking));
}

for (const [source, lacking] of Object.entries(STYLES)) {
  test(source, () => assert.equal(names(tooNewInStyles(source)), lacking));
}
