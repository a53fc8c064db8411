const BUSY_MILLISECONDS = 200;

export type Pause = () => Promise<void>;

/** Await the result between steps of long work, so that a handler gets the chance to abort it. */
export function pauser(signal?: AbortSignal): Pause {
  let busySince = Date.now();
  return async () => {
    if (signal && Date.now() - busySince > BUSY_MILLISECONDS) {
      await new Promise((resolve) => setTimeout(resolve));
      busySince = Date.now();
    }
    signal?.throwIfAborted();
  };
}
