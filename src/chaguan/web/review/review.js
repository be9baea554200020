// The coach's notes on one seat's play in one deal, as they come in.

/** @import { Timeline } from "./timeline.js" */
/** @import { Note, Progress } from "./types.js" */

/**
 * A note at its step. The few costliest mistakes have a rank, which is 1 for the worst.
 * @typedef {Note & {step: number, rank: number | undefined}} Placed
 */

export class Review {
  /** @type {Progress} */
  progress = { total: null, notes: [], marked: null };
  /** @type {Error | undefined} */
  failure;
  /** Whether asking again after the failure would be of no use. */
  isRefused = false;

  /** @param {number} deal */
  constructor(deal) {
    this.deal = deal;
  }

  get isDone() {
    return this.progress.marked !== null;
  }

  /** All of them, the costliest first. None until every decision has been judged. */
  get mistakes() {
    return this.isDone ? costliestFirst(this.progress.notes.filter((note) => note.is_mistake)) : [];
  }

  /** @param {Timeline} timeline @returns {Placed[]} Each where its seat had yet to choose. */
  notesOn(timeline) {
    const { notes, marked } = this.progress;
    const ranked = this.mistakes.filter(({ move }) => marked?.includes(move));
    return notes.map((note) => {
      const rank = ranked.indexOf(note) + 1 || undefined;
      return { ...note, step: timeline.stepAfter(note.move - 1), rank };
    });
  }
}

/** @template {{loss: number}} Mistake @param {Mistake[]} mistakes */
export function costliestFirst(mistakes) {
  return [...mistakes].sort((one, other) => other.loss - one.loss);
}
