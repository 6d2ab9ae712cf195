// Sounds and vibrations for the cues that all games share.
// Nothing is recorded: every note is synthesised.
import type { CueStyle } from "../net";

/** A catch or a miss starts with a drum roll this long. The LEDs wait as long. */
export const DRUM_ROLL_MS = 1600;

/** Times are in seconds. The pitch slides `from` one frequency `to` another. */
export interface Note {
  wave: "sine" | "triangle" | "square" | "sawtooth" | "noise";
  at: number;
  length: number;
  from: number;
  to: number;
  loudness: number;
}

function slide(wave: Note["wave"], from: number, to: number, length: number, loudness = 0.3): Note {
  return { wave, at: 0, length, from, to, loudness };
}

/** Semitones above middle C, one every `step` seconds. The last rings on. */
function tune(semitones: number[], step: number, wave: Note["wave"] = "triangle"): Note[] {
  return semitones.map((semitone, index) => {
    const pitch = 261.6 * 2 ** (semitone / 12);
    const length = step * (index === semitones.length - 1 ? 4 : 1.5);
    return { ...slide(wave, pitch, pitch, length), at: index * step };
  });
}

function knocks(times: number[], pitch: number): Note[] {
  return times.map((at) => ({ ...slide("noise", pitch, pitch / 2, 0.06, 0.7), at }));
}

function after(seconds: number, notes: Note[]): Note[] {
  return notes.map((note) => ({ ...note, at: note.at + seconds }));
}

/** The sound of a cue that a game declares. */
export function declaredNotes({ tones, tune: melody }: CueStyle): Note[] {
  const slides = tones.flatMap(({ wave, hertz: [from, to], seconds, loudness, at }) =>
    at.map((start) => ({ ...slide(wave, from, to, seconds, loudness), at: start })),
  );
  return melody ? [...slides, ...tune(melody.notes, melody.step, melody.wave)] : slides;
}

const ROLL = DRUM_ROLL_MS / 1000;
const DRUM_ROLL = Array.from({ length: 30 }, (_, index) => ({
  ...slide("noise", 900, 500, 0.07, 0.25 + index / 45),
  at: (index * ROLL) / 32,
}));

export const SOUNDS: Record<string, Note[]> = {
  move: knocks([0, 0.14], 500),
  take: [slide("sine", 420, 900, 0.14)],
  search: knocks([0, 0.07, 0.14, 0.21], 3000),
  scan: [0, 0.4].flatMap((at) => after(at, [slide("sine", 1200, 1100, 0.5, 0.2)])),
  dice: knocks([0, 0.09, 0.15, 0.27, 0.36, 0.52, 0.72], 2200),
  cancel: tune([19, 24, 31], 0.08, "sine"),
  gift: tune([12, 16, 19, 24], 0.07),
  catch: [...DRUM_ROLL, ...after(ROLL, tune([7, 12, 16, 19, 24], 0.11))],
  miss: [...DRUM_ROLL, ...after(ROLL, tune([3, 2, 1, 0], 0.26, "sawtooth"))],
  turn: tune([12, 19], 0.13),
  win: tune([7, 12, 16, 19, 19, 16, 19, 24], 0.16),
  remind: tune([16, 16], 0.14, "sine"),
  call: tune([19, 16, 19], 0.12),
  fault: tune([5, 1], 0.16),
  note: tune([19], 0.06, "sine"),
};

/** Milliseconds on and off. Small events have none, so that a buzz is worth a glance. */
export const VIBRATIONS: Record<string, number[]> = {
  dice: [25, 65, 25, 155, 25, 225, 25],
  catch: [0, DRUM_ROLL_MS, 80, 40, 80, 40, 250],
  miss: [0, DRUM_ROLL_MS, 300],
  turn: [120, 80, 120],
  call: [120, 80, 120, 80, 120],
  win: [100, 60, 100, 60, 100, 60, 400],
  fault: [60, 80, 60],
};
