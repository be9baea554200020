// The page of a lesson, /learn/GAME/NAME, or of a puzzle, /learn/GAME/puzzles/ID.

import { announcements } from "../shell/announcer.js";
import { html } from "../shell/dom.js";
import { listenToKeys } from "../shell/keyboard.js";
import { needed } from "../shell/loading.js";
import { prepareSound } from "../shell/sounds.js";
import { Exercise } from "./exercise.js";
import { showFailure } from "./failure.js";
import { StudyHeading } from "./heading.js";

const [, , game, name, puzzle] = location.pathname.split("/");
const heading = new StudyHeading(game);
const main = html("main", {}, announcements);
document.body.append(heading.element, main);

async function openStudy() {
  const [table, advice, { study }] = await Promise.all([
    needed(import(`../${game}/table.js`)),
    needed(import(`../${game}/advice.js`)),
    puzzle ? needed(import("./puzzle.js")) : needed(import("./lesson.js")),
  ]);
  const exercise = new Exercise(table, advice);
  const desk = html("div", { class: "desk" }, exercise.teacher.element, exercise.table.bar.element);
  main.prepend(exercise.table.stage);
  document.body.append(exercise.reckoning, desk);
  listenToKeys({ onEscape: () => exercise.table.choose(undefined) });
  prepareSound();
  await study(game, puzzle ?? name, exercise, heading);
}

openStudy().catch((error) => showFailure(main, error));
