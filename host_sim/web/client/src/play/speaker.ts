// A buzzer: one square wave, whose pitch follows the board's PWM.

const VOLUME = 0.06;
const DELAY = 0.03; // seconds, which leave time to place each change exactly
const FURTHEST_AHEAD = 10;

export class Speaker {
  private wave: OscillatorNode | undefined;
  private volume: GainNode | undefined;
  private isOn = true;
  /** The audio clock's time at the board's time 0. */
  private epoch: number | undefined;

  /** A browser allows sound only once the user has pressed something. */
  allow(): void {
    if (!this.wave) {
      const audio = new AudioContext();
      this.wave = new OscillatorNode(audio, { type: "square" });
      this.volume = new GainNode(audio, { gain: 0 });
      this.wave.connect(this.volume).connect(audio.destination);
      this.wave.start();
    }
    (this.wave.context as AudioContext).resume();
  }

  setOn(isOn: boolean): void {
    this.isOn = isOn;
    this.hush();
  }

  tone(hz: number, boardMs: number): void {
    if (!this.wave || !this.volume || !this.isOn) return;
    const now = this.wave.context.currentTime;
    let at = (this.epoch ?? -Infinity) + boardMs / 1000;
    if (!(at >= now && at < now + FURTHEST_AHEAD)) {
      at = now + DELAY;
      this.epoch = at - boardMs / 1000;
    }
    const isHeard = hz >= 20 && hz <= 20_000;
    if (isHeard) this.wave.frequency.setValueAtTime(hz, at);
    this.volume.gain.setTargetAtTime(isHeard ? VOLUME : 0, at, 0.002);
  }

  hush(): void {
    this.epoch = undefined;
    this.wave?.frequency.cancelScheduledValues(0);
    this.volume?.gain.cancelScheduledValues(0).setValueAtTime(0, this.volume.context.currentTime);
  }
}
