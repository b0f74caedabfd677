// A stage's sound, mixed a little ahead of the browser's audio clock.

const AHEAD_SECONDS = 0.07;

let context;
let mixedUntil = 0;

/** Call it every frame. */
export function playSound(stage) {
  const sampleRate = stage.sound_rate();
  context ??= new AudioContext({ sampleRate });
  // A browser holds it back until somebody has pressed something.
  if (context.state === 'suspended') context.resume();
  mixedUntil = Math.max(mixedUntil, Math.ceil(context.currentTime * sampleRate));
  const length = Math.floor((context.currentTime + AHEAD_SECONDS) * sampleRate) - mixedUntil;
  if (length <= 0) return;
  const [samples, buffer] = [stage.sound(length), new AudioBuffer({ length, sampleRate, numberOfChannels: 2 })];
  buffer.copyToChannel(samples.subarray(0, length), 0);
  buffer.copyToChannel(samples.subarray(length), 1);
  const source = new AudioBufferSourceNode(context, { buffer });
  source.connect(context.destination);
  source.start(mixedUntil / sampleRate);
  mixedUntil += length;
}
