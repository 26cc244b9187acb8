// Every sound is synthesised here: knocks of wood from filtered noise, and a few plucked notes.
import { prefers } from "./page.js";

const LATE_MS = 1000;

let audio = null;
let hiss = null;

const SOUNDS = {
  step: () => knock(0, 900, 0.9),
  hit: () => [knock(0, 600, 1.4), knock(0.07, 1300, 0.8)],
  dice: () => [0, 0.05, 0.12, 0.17, 0.26].map((at, n) => knock(at, 2900 - n * 230, 0.6 - n * 0.08)),
  turn: () => melody([587], 0.08),
  chat: () => melody([880, 1175], 0.05),
  tick: () => melody([988], 0.1),
  warning: () => melody([740, 740, 587]),
  // In the makam Hicaz.
  start: () => melody([294, 311, 370, 392, 440]),
  win: () => melody([392, 440, 466, 554, 587]),
  loss: () => melody([392, 370, 311, 294]),
};

export function playSound(name) {
  // Browsers refuse, with a warning, before the player has touched the page.
  if (!prefers("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  // Safari also has "interrupted", after a call. Sounds queued meanwhile would all play at once.
  if (audio.state === "running") return void SOUNDS[name]();
  const askedAt = performance.now();
  const playIfPrompt = () => performance.now() - askedAt < LATE_MS && SOUNDS[name]();
  audio.resume().then(playIfPrompt, () => {});
}

// Safari lets sound start only inside a gesture.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, wake, { capture: true });
}

function wake() {
  if (!prefers("sound") || audio?.state === "running") return;
  (audio ??= new AudioContext()).resume().catch(() => {});
}

function fading(start, volume, seconds) {
  const envelope = new GainNode(audio);
  envelope.gain.setValueAtTime(volume, start);
  envelope.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  envelope.connect(audio.destination);
  return envelope;
}

function knock(delay, frequency, volume) {
  const start = audio.currentTime + delay;
  if (!hiss) {
    hiss = audio.createBuffer(1, audio.sampleRate * 0.08, audio.sampleRate);
    hiss.copyToChannel(
      Float32Array.from({ length: hiss.length }, () => Math.random() * 2 - 1),
      0,
    );
  }
  const noise = new AudioBufferSourceNode(audio, { buffer: hiss });
  const wood = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 4 });
  noise.connect(wood).connect(fading(start, volume * 2, 0.08));
  noise.start(start);
}

function melody(frequencies, volume = 0.14) {
  frequencies.forEach((frequency, index) => {
    const start = audio.currentTime + index * 0.11;
    const string = new OscillatorNode(audio, { type: "triangle", frequency });
    string.connect(fading(start, volume, 0.4));
    string.start(start);
    string.stop(start + 0.4);
  });
}
