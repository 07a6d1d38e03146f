// The game's sounds, all synthesised, and the switch that turns them off.
"use strict";

const sound = (() => {
  // Each note is a pitch in hertz, a start and a length in seconds. A pitch below zero is a
  // burst of noise around that pitch, for card and wood.
  const TUNES = {
    dealt: [[-2600, 0, 0.09]],
    rolled: [[-900, 0, 0.04], [-1300, 0.08, 0.04], [-800, 0.18, 0.05], [-1100, 0.3, 0.07]],
    moved: [[150, 0, 0.07], [130, 0.12, 0.07]],
    suggested: [[330, 0, 0.15], [392, 0.14, 0.15], [466, 0.28, 0.35]],
    passed: [[-420, 0, 0.08], [147, 0, 0.1]],
    unseen: [[-2000, 0, 0.14]],
    seen: [[-2600, 0, 0.1], [880, 0.1, 0.25], [1319, 0.2, 0.5]],
    unanswered: [[294, 0, 1.1], [415, 0.18, 1], [587, 0.36, 1.2]],
    accused: [[147, 0, 0.25], [147, 0.25, 0.25], [208, 0.5, 0.9]],
    turned: [[-2200, 0, 0.12], [98, 0.05, 0.5]],
    wrong: [[233, 0, 0.3], [220, 0.3, 0.3], [208, 0.6, 0.3], [196, 0.9, 0.8]],
    nearly: [[523, 0, 0.2], [440, 0.18, 0.2], [587, 0.36, 0.6]],
    won: [[392, 0, 0.2], [494, 0.16, 0.2], [587, 0.32, 0.2], [784, 0.48, 0.9], [494, 0.48, 0.9]],
    mine: [[784, 0.1, 0.2], [1047, 0.25, 0.45]],
  };
  const VOLUME = 0.16;
  const box = document.getElementById("sound");
  let audio;
  let hiss;
  let touched = false;

  function voice(pitch) {
    if (pitch > 0) {
      const tone = new OscillatorNode(audio, { type: "triangle", frequency: pitch });
      return [tone, tone];
    }
    if (!hiss) {
      hiss = audio.createBuffer(1, audio.sampleRate, audio.sampleRate);
      hiss.getChannelData(0).forEach((_, i, samples) => { samples[i] = 6 * Math.random() - 3; });
    }
    const noise = new AudioBufferSourceNode(audio, { buffer: hiss });
    return [noise, noise.connect(new BiquadFilterNode(audio, { type: "bandpass", frequency: -pitch }))];
  }

  function play(name) {
    if (!box.checked || !TUNES[name]) return;
    audio ??= new AudioContext();
    // Browsers stay silent until the page is touched; notes queued before then would all sound at once.
    if (audio.state !== "running" && !touched) return;
    audio.resume();
    for (const [pitch, start, length] of TUNES[name]) {
      const at = audio.currentTime + start;
      const [source, output] = voice(pitch);
      const volume = new GainNode(audio, { gain: VOLUME });
      volume.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.001, at + length);
      output.connect(volume).connect(audio.destination);
      source.start(at);
      source.stop(at + length);
    }
  }

  for (const type of ["click", "keydown"]) addEventListener(type, () => { touched = true; }, true);
  preferences.remember(box);
  box.addEventListener("change", () => play("mine"));

  return { play };
})();
