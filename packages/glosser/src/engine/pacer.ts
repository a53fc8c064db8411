import type { TaskOptions } from '@glosskit/igt-format';

const WORK_MILLISECONDS = 100;

/** Reports progress and lets the event loop run, so that an abort signal can arrive. */
export class Pacer {
  private resumed = 0;

  constructor(private readonly options: TaskOptions) {
    options.signal?.throwIfAborted();
  }

  get isDue(): boolean {
    return Date.now() - this.resumed >= WORK_MILLISECONDS;
  }

  async pause(stage: string, done: number, total: number): Promise<void> {
    this.options.onProgress?.({ stage, done, total });
    if (this.resumed > 0) await new Promise((resume) => setTimeout(resume));
    this.options.signal?.throwIfAborted();
    this.resumed = Date.now();
  }

  async forEach<T>(
    stage: string,
    items: readonly T[],
    work: (item: T, index: number) => void,
  ): Promise<void> {
    for (let i = 0; i < items.length; i++) {
      if (this.isDue) await this.pause(stage, i, items.length);
      work(items[i], i);
    }
    this.options.onProgress?.({ stage, done: items.length, total: items.length });
    this.options.signal?.throwIfAborted();
  }
}
