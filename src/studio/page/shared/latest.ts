import { signal } from "@preact/signals";

/** After this long, a newer job no longer waits for the one before it. */
const patienceMilliseconds = 1500;

/**
 * Runs jobs of which only the newest matters, such as one for each key typed. They run one at a
 * time, and those that were overtaken while they waited never start.
 */
export class Latest {
  readonly busy = signal(false);
  private waiting?: () => Promise<void>;
  private started = 0;
  private isHeld = false;

  /** `done` or `failed` is called unless a newer job has started by then. */
  run<T>(job: () => Promise<T>, done: (result: T) => void, failed: (error: unknown) => void): void {
    this.waiting = async () => {
      const number = ++this.started;
      try {
        const result = await job();
        if (number === this.started) done(result);
      } catch (error) {
        if (number === this.started) failed(error);
      }
      if (number === this.started && !this.waiting) this.busy.value = false;
    };
    this.busy.value = true;
    void this.drain();
  }

  private async drain(): Promise<void> {
    if (this.isHeld) return;
    this.isHeld = true;
    for (let job = this.waiting; job; job = this.waiting) {
      this.waiting = undefined;
      await Promise.race([job(), new Promise((end) => setTimeout(end, patienceMilliseconds))]);
    }
    this.isHeld = false;
  }
}
