// Synthesised sounds.

/** Each sound's waveform, the length of one note in seconds, and its notes in hertz.
 * @type {Record<string, [OscillatorType, number, number[]]>} */
const SOUNDS = {
  lock: ["triangle", 0.07, [131]],
  hold: ["sine", 0.05, [392, 330]],
  clear: ["triangle", 0.06, [523, 659]],
  special: ["triangle", 0.06, [523, 659, 784, 1047]],
  garbage: ["sawtooth", 0.08, [98, 73]],
  win: ["triangle", 0.12, [523, 659, 784, 659, 1047]],
  lose: ["triangle", 0.16, [330, 262, 196, 131]],
  bell: ["sine", 0.18, [880, 1175]],
};
const VOLUME = 0.12;
const MUTED = "muted";

/**
 * Returns a function that plays a sound by name, unless the button has muted them.
 * @param {HTMLButtonElement} muteButton
 * @returns {(name: string) => void}
 */
export function createSounds(muteButton) {
  /** @type {AudioContext | undefined} */
  let audio;
  // A browser allows sound to start only from a key or a tap.
  for (const type of ["keydown", "pointerup"]) {
    addEventListener(type, () => void (audio ??= new AudioContext()).resume(), { capture: true });
  }

  const muted = () => muteButton.getAttribute("aria-pressed") === "true";
  muteButton.addEventListener("click", () => muteButton.setAttribute("aria-pressed", String(!muted())));
  try {
    muteButton.setAttribute("aria-pressed", String(localStorage.getItem(MUTED) === "true"));
    muteButton.addEventListener("click", () => localStorage.setItem(MUTED, String(muted())));
  } catch {
    // A browser that blocks cookies blocks storage too, so the choice lasts only for this page.
  }

  return (name) => {
    if (!audio || muted() || !(name in SOUNDS)) return;
    const [type, length, notes] = SOUNDS[name];
    for (const [i, frequency] of notes.entries()) {
      const start = audio.currentTime + i * length;
      const tone = new OscillatorNode(audio, { type, frequency });
      const volume = new GainNode(audio);
      volume.gain.setValueAtTime(VOLUME, start).exponentialRampToValueAtTime(VOLUME / 50, start + 2 * length);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 2 * length);
    }
  };
}
