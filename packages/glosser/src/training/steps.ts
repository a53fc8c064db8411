import type { Pacer, Progress } from '@glosskit/core';

/** Long work that yields its progress, so that it can be run at once or paced. */
export type Steps<T> = Generator<Progress, T>;

export function runAtOnce<T>(steps: Generator<unknown, T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

export async function runPaced<T>(steps: Steps<T>, pacer: Pacer): Promise<T> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (step.value.done === 0 || pacer.isDue) await pacer.pause(step.value);
  }
}
