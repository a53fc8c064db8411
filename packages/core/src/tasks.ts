export interface Progress {
  stage: string;
  done: number;
  total: number;
}

/** The options of any call that can take long. */
export interface TaskOptions {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

export type Pause = () => Promise<void>;

const BUSY_MILLISECONDS = 50;

/** Shared by all tasks, so that a loop of short calls lets timers run as one long call does. */
let resumed = performance.now();

/** Unlike a timer, a message is not slowed down in a background tab. */
async function letEventLoopRun(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  resumed = performance.now();
}

/** Paces long work: reports progress, lets the event loop run, and throws once it is aborted. */
export class Pacer {
  constructor(private readonly options: TaskOptions = {}) {
    options.signal?.throwIfAborted();
  }

  /** Whether to await {@link pause} now. Checking this first keeps a hot loop synchronous. */
  get isDue(): boolean {
    return performance.now() - resumed >= BUSY_MILLISECONDS;
  }

  async pause(progress?: Progress): Promise<void> {
    if (progress) this.options.onProgress?.(progress);
    if (this.isDue) await letEventLoopRun();
    this.options.signal?.throwIfAborted();
  }

  /** Does `work` on each item, as one stage of the task. */
  async forEach<T>(
    stage: string,
    items: readonly T[],
    work: (item: T, index: number) => void,
  ): Promise<void> {
    const total = items.length;
    for (let done = 0; done < total; done++) {
      if (done === 0 || this.isDue) await this.pause({ stage, done, total });
      work(items[done], done);
    }
    await this.pause({ stage, done: total, total });
  }
}

/** A {@link Pacer} with no progress, as a function to await between the steps of long work. */
export function pauser(signal: AbortSignal | undefined): Pause {
  const pacer = new Pacer({ signal });
  return () => pacer.pause();
}
