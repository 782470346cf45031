// Lets sound start at the first key or click, since a browser holds back an audio context that was made before one.
// This must be imported before `headlong.js`, which takes the class as it loads.

window.AudioContext = class extends AudioContext {
  /** @param {AudioContextOptions} [options] */
  constructor(options) {
    super(options);
    for (const type of ["keydown", "pointerup"]) {
      addEventListener(type, () => this.state !== "running" && this.state !== "closed" && this.resume(), true);
    }
  }
};
