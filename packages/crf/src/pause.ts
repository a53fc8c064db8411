const BUSY_MILLISECONDS = 100;

export type Pause = () => Promise<void>;

/**
 * Returns a function to await between steps of long work. It throws once `signal` is aborted, and
 * now and then lets the event loop run, so that timers and handlers can abort it.
 */
export function pauser(signal: AbortSignal | undefined): Pause {
  let resumed = performance.now();
  return async () => {
    if (performance.now() - resumed > BUSY_MILLISECONDS) {
      // Unlike a timer, a message is not slowed down in a background tab.
      const { port1, port2 } = new MessageChannel();
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(null);
      });
      port1.close();
      resumed = performance.now();
    }
    signal?.throwIfAborted();
  };
}
