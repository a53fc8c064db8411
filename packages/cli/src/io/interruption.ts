import { discardDrafts } from '@glosskit/core/node';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/**
 * Deletes the drafts of `write` if the process is told to stop. It listens only meanwhile, since a
 * listener makes Ctrl-C wait for the work in hand.
 */
export async function leavingNoDrafts(write: () => Promise<void>): Promise<void> {
  function stop(signal: NodeJS.Signals): void {
    discardDrafts();
    stopListening();
    process.kill(process.pid, signal);
  }
  const stopListening = (): void => SIGNALS.forEach((signal) => process.off(signal, stop));
  for (const signal of SIGNALS) process.on(signal, stop);
  await write().finally(stopListening);
}
