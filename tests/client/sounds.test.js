import assert from "node:assert/strict";
import { test } from "node:test";
import { prepareSound } from "../../src/chaguan/web/table/sounds.js";

test("a speaker that iOS has interrupted resumes at a touch, or when the page is back", () => {
  let speaker;
  globalThis.AudioContext = class {
    state = "suspended";
    constructor() {
      speaker = this;
    }
    createBuffer() {
      return { getChannelData: () => new Float32Array(1) };
    }
    async resume() {
      this.state = "running";
    }
  };
  prepareSound();
  for (const event of ["touchend", "pointerup", "keydown", "visibilitychange"]) {
    for (const state of ["interrupted", "suspended"]) {
      speaker.state = state;
      dispatchEvent(new Event(event));
      assert.equal(speaker.state, "running", `${state}, then ${event}`);
    }
  }
});
