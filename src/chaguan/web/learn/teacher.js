// The card beside the table: what to do, and then what came of it.

import { html } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/overlays.js";
import { say, withEmphasis } from "../words.js";

export class Teacher {
  element = html("section", { class: "teacher", tabindex: 0, "aria-label": say("learn.teacher") });

  /** @param {string} task */
  ask(task) {
    this.#show("asking", task);
    announce(task.replaceAll("**", ""));
  }

  /** @param {boolean} isRight @param {string} word @param {string} verdict */
  judge(isRight, word, verdict = say(isRight ? "learn.right" : "learn.wrong")) {
    const sign = html("span", { class: "sign" }, icon(isRight ? "tick" : "again"), verdict);
    this.#show(isRight ? "right" : "wrong", word, sign);
    announce(`${verdict} ${word.replaceAll("**", "")}`);
  }

  /** @param {string} mood @param {string} words @param {Element} [sign] */
  #show(mood, words, sign) {
    this.element.dataset.mood = mood;
    this.element.replaceChildren(html("p", {}, sign, ...withEmphasis(words)));
    this.element.scrollTop = 0;
  }
}
