// The page from which seating, slips and standings are printed. It shows what the paper will.

import { clubIcon } from "../club/icons.js";
import { pathTo } from "../club/keys.js";
import { select } from "../ui/controls.js";
import { html } from "../ui/dom.js";
import { originForPhones } from "../ui/link-card.js";
import { showError } from "../ui/overlays.js";
import { say } from "../words.js";
import { onlyHere } from "./codes.js";
import { organiserOf } from "./organiser.js";
import { namesPrint, standingsPrint, tablesPrint } from "./prints.js";
import { RoundChoice } from "./round-choice.js";
import { Slips } from "./slips.js";
import { oneTo, titleOf } from "./wording.js";

/** @import { Following } from "./following.js" */
/** @import { Link } from "./organiser.js" */

const KINDS = ["slips", "tables", "names", "standings"];

/**
 * @param {ReturnType<typeof import("../club/frame.js").frame>} page
 * @param {Following} following @param {Link} link
 */
export async function showPrints({ main, retitle }, following, link) {
  const organiser = await organiserOf(following, link);
  const origin = await originForPhones();
  const slips = organiser && new Slips(organiser, origin);
  const kinds = KINDS.filter((name) => slips || name !== "slips");
  const first = following.tournament.is_over ? "standings" : kinds[0];
  const kind = select(kinds, first, (name) => say(`tournament.print.${name}`));
  kind.className = "choice";
  kind.ariaLabel = say("tournament.print.what");
  const paper = html("div", { class: "paper" });
  const caution = onlyHere();
  const print = html("button", { class: "button primary", click: () => window.print() });
  print.append(clubIcon("print"), say("tournament.tools.print"));

  let drawn = "";
  const draw = async () => {
    const { tournament } = following;
    const name = kind.value;
    const version = name === "standings" ? tournament.changes : tournament.version;
    const wanted = `${name} ${choice.chosen} ${version}`;
    if (wanted === drawn) return;
    drawn = wanted;
    retitle(titleOf(tournament), back);
    choice.element.hidden = name === "standings";
    caution.hidden = name !== "slips" || origin !== null;
    const rounds = choice.chosen ? [choice.chosen] : oneTo(tournament.rounds.length);
    const seatingPrint = name === "tables" ? tablesPrint : namesPrint;
    if (name === "standings") paper.replaceChildren(standingsPrint(tournament));
    else if (name === "slips" && slips) {
      print.disabled = true;
      await slips.draw(paper, tournament, rounds, () => wanted === drawn).catch(showError);
    } else paper.replaceChildren(...rounds.map((round) => seatingPrint(tournament, round)));
    if (wanted === drawn) print.disabled = false;
  };
  const home = { href: pathTo("tournament", following.id) };
  const back = html("a", home, say("tournament.projector.back"));
  const choice = new RoundChoice(following, draw, say("tournament.print.all-rounds"));
  choice.element.value = String(following.tournament.current);
  kind.addEventListener("change", draw);

  const controls = html("div", { class: "button-row" }, kind, choice.element, print);
  document.body.classList.add("printing");
  main.append(html("div", { class: "panel unprinted" }, controls, caution), paper);
  following.watch(draw);
}
