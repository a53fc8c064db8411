// Text formats answer at once and binary ones later. The check is written once, as steps for both.

export type Steps<T> = Generator<unknown, T, unknown>;

export function* waitFor<T>(result: T | Promise<T>): Steps<T> {
  return (yield result) as T;
}

/** For steps that wait for no promise. */
export function runNow<T>(steps: Steps<T>): T {
  let step = steps.next();
  while (!step.done) step = steps.next(step.value);
  return step.value;
}

export async function runLater<T>(steps: Steps<T>): Promise<T> {
  let step = steps.next();
  while (!step.done) {
    step = await Promise.resolve(step.value).then(
      (value) => steps.next(value),
      (error: unknown) => steps.throw(error),
    );
  }
  return step.value;
}
