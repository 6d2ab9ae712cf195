// Plays the scores. A browser allows neither sound nor vibration before the first tap.
import { readStored, writeStored } from "../ui/storage";
import { type Note, SOUNDS, type Sound, VIBRATIONS } from "./sounds";

export { DRUM_ROLL_MS } from "./sounds";

let audio: AudioContext | undefined;
let hiss: AudioBuffer | undefined;
let muted = readStored("muted") === "true";

/** Call from any tap: a phone that has dozed suspends its sound again. */
export function unlock(): void {
  if (typeof AudioContext === "undefined") return;
  audio ??= new AudioContext();
  audio.resume().catch(() => undefined);
}

export function isMuted(): boolean {
  return muted;
}

export function setMuted(next: boolean): void {
  muted = next;
  writeStored("muted", String(next));
}

export function play(sound: Sound): void {
  if (!audio || muted) return;
  const vibration = VIBRATIONS[sound];
  if (vibration && "vibrate" in navigator) navigator.vibrate(vibration);
  // Notes given to a suspended context would all sound together when it wakes.
  if (audio.state !== "running") return;
  for (const note of SOUNDS[sound]) strike(audio, note);
}

function strike(context: AudioContext, note: Note): void {
  const start = context.currentTime + note.at;
  const end = start + note.length;
  const { source, output, pitch } = voice(context, note.wave);
  pitch.setValueAtTime(note.from, start);
  pitch.exponentialRampToValueAtTime(note.to, end);
  const envelope = new GainNode(context, { gain: 0 });
  envelope.gain.setValueAtTime(0, start);
  envelope.gain.linearRampToValueAtTime(note.loudness, start + 0.008);
  envelope.gain.exponentialRampToValueAtTime(0.005, end);
  output.connect(envelope).connect(context.destination);
  source.start(start);
  source.stop(end);
}

function voice(context: AudioContext, wave: Note["wave"]) {
  if (wave !== "noise") {
    const source = new OscillatorNode(context, { type: wave });
    return { source, output: source, pitch: source.frequency };
  }
  if (!hiss) {
    hiss = context.createBuffer(1, context.sampleRate, context.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const source = new AudioBufferSourceNode(context, { buffer: hiss, loop: true });
  const output = new BiquadFilterNode(context, { type: "bandpass" });
  source.connect(output);
  return { source, output, pitch: output.frequency };
}
