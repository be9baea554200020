// The table's sounds. They are made here from tones and noise, so nothing is downloaded.

import { preference } from "../storage.js";

/** @typedef {keyof typeof SOUNDS} Sound */
/** @typedef {{at?: number, pitch: number, lasts: number, loud: number, noise?: boolean}} Note */

const LOUDNESS = 0.4;

const SOUNDS = {
  pick: knock(3000, 0, 0.3),
  tile: knock(2100),
  wood: knock(1000),
  hit: [...knock(1400), ...knock(800, 0.08)],
  dice: [0, 0.07, 0.17, 0.22, 0.34, 0.42].flatMap((at) => knock(3200 - 2000 * at, at, 0.7 - at)),
  call: [...knock(2100), ...chime([587, 784])],
  win: chime([523, 587, 659, 784, 1047]),
  end: chime([440, 392, 330], 0.16),
  word: chime([880], 0.12),
  hurry: [...knock(1000), ...knock(1000, 0.2)],
  refusal: [{ pitch: 170, lasts: 0.16, loud: 0.35 }],
};

/**
 * Return a knock at a pitch in hertz, so many seconds in.
 * @param {number} pitch @param {number} [at] @returns {Note[]}
 */
function knock(pitch, at = 0, loud = 1) {
  return [
    { at, pitch, lasts: 0.05, loud, noise: true },
    { at, pitch: pitch / 3, lasts: 0.07, loud: loud / 3 },
  ];
}

/** @param {number[]} pitches @returns {Note[]} */
function chime(pitches, loud = 0.22) {
  return pitches.flatMap((pitch, place) => [
    { at: 0.12 * place, pitch, lasts: 0.9, loud },
    { at: 0.12 * place, pitch: 2.76 * pitch, lasts: 0.25, loud: loud / 6 },
  ]);
}

/** @type {{speaker: AudioContext, hiss: AudioBuffer} | undefined} */
let audio;

/** Open the speaker ahead of the first tap, since that is slow. */
export function prepareSound() {
  if (audio || !preference("sound") || !("AudioContext" in globalThis)) return;
  const speaker = new AudioContext();
  const hiss = speaker.createBuffer(1, speaker.sampleRate / 10, speaker.sampleRate);
  const samples = hiss.getChannelData(0);
  samples.set(samples.map(() => 2 * Math.random() - 1));
  audio = { speaker, hiss };
  // Browsers keep a page silent until it has been touched. After a lock or a call, iOS leaves the
  // speaker "interrupted", and refuses to resume it until the call is over.
  const wake = () => {
    if (speaker.state !== "running" && !document.hidden) speaker.resume().catch(() => {});
  };
  for (const event of ["pointerup", "touchend", "keydown", "visibilitychange"]) {
    addEventListener(event, wake, { capture: true });
  }
}

/** Play a sound after so many milliseconds. @param {Sound} sound @param {number} [delay] */
export function playSound(sound, delay = 0) {
  const playNow = () => {
    prepareSound();
    if (audio?.speaker.state !== "running" || !preference("sound")) return;
    const start = audio.speaker.currentTime + delay / 1000;
    for (const note of SOUNDS[sound]) playNote(audio, note, start);
  };
  // Wait for the frame to be painted. A hidden page paints none, but must still signal a turn.
  if (document.hidden) playNow();
  else requestAnimationFrame(() => setTimeout(playNow));
}

/** @param {NonNullable<typeof audio>} audio @param {Note} note @param {number} start */
function playNote({ speaker, hiss }, { at = 0, pitch, lasts, loud, noise }, start) {
  const begins = start + at;
  const fade = new GainNode(speaker, { gain: 0 });
  fade.gain.setValueAtTime(0, begins);
  fade.gain.linearRampToValueAtTime(LOUDNESS * loud, begins + 0.003);
  fade.gain.exponentialRampToValueAtTime(0.0005, begins + lasts);
  const source = noise
    ? new AudioBufferSourceNode(speaker, { buffer: hiss })
    : new OscillatorNode(speaker, { frequency: pitch });
  const tone = new BiquadFilterNode(speaker, { type: "bandpass", frequency: pitch, Q: 2 });
  source.connect(tone).connect(fade).connect(speaker.destination);
  source.start(begins);
  source.stop(begins + lasts);
}
