import type { Pacer, Progress } from '@glosskit/core';

/**
 * Long work that yields its progress, so that it can be run at once or paced. It yields a promise to
 * wait for other threads, which work that is run at once does not have.
 */
export type Steps<T> = Generator<Progress | Promise<unknown>, T>;

/** How many small steps go by without a report, which would cost more than they do. */
export const UNREPORTED = 32;

export function* eachOf<T>(
  stage: string,
  items: readonly T[],
  work: (item: T) => void,
): Steps<void> {
  for (let done = 0; done < items.length; done++) {
    if (done % UNREPORTED === 0) yield { stage, done, total: items.length };
    work(items[done]);
  }
}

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
    if (step.value instanceof Promise) await step.value;
    else if (step.value.done === 0 || pacer.isDue) await pacer.pause(step.value);
  }
}
