// Plays the tunes of door/terminal/sound.py, which are in the language of BASIC's PLAY statement.

const SEMITONES = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
const WORD = /M[A-Z]|([A-GLOPT<>])([#+-]?)(\d*)/g;
const SOUNDED = 7 / 8; // The rest of a note's time is silence, which keeps notes apart.
const VOLUME = 0.05;
const LONGEST_BACKLOG_SECONDS = 1;

// Returns each note's length and its pitch, which is 0 for a rest.
function notesOf(tune) {
  const notes = [];
  let [tempo, octave, length] = [120, 4, 4];
  for (const [, letter, accidental, digits] of tune.matchAll(WORD)) {
    const number = Number(digits);
    const seconds = 240 / tempo / (number || length);
    if (letter === "T") tempo = number;
    else if (letter === "O") octave = number;
    else if (letter === "L") length = number;
    else if (letter === ">") octave += 1;
    else if (letter === "<") octave -= 1;
    else if (letter === "P") notes.push({ seconds, hertz: 0 });
    else if (letter) {
      const semitone = SEMITONES[letter] + (accidental === "-" ? -1 : accidental.length);
      // The A of octave 2 is concert pitch.
      notes.push({ seconds, hertz: 440 * 2 ** (octave - 2 + (semitone - SEMITONES.A) / 12) });
    }
  }
  return notes;
}

export class Speaker {
  #audio; // It is made for the first tune, so a caller with sound off never opens the device.
  #volume;
  #busyUntil = 0;

  constructor() {
    // Some browsers let sound begin only while they are handling a key or a tap.
    for (const gesture of ["keydown", "pointerup"]) {
      addEventListener(gesture, () => this.#audio?.resume());
    }
  }

  play(tune) {
    if (!this.#audio) {
      this.#audio = new AudioContext();
      this.#volume = new GainNode(this.#audio, { gain: VOLUME });
      this.#volume.connect(this.#audio.destination);
    }
    const now = this.#audio.currentTime;
    if (this.#busyUntil > now + LONGEST_BACKLOG_SECONDS) return;
    this.#busyUntil = Math.max(this.#busyUntil, now);
    for (const { seconds, hertz } of notesOf(tune)) {
      if (hertz) {
        const note = new OscillatorNode(this.#audio, { type: "square", frequency: hertz });
        note.connect(this.#volume);
        note.start(this.#busyUntil);
        note.stop(this.#busyUntil + seconds * SOUNDED);
      }
      this.#busyUntil += seconds;
    }
  }
}
