// How functions and errors cross between the page and its worker.
import { problemOf } from '@glosskit/project';
import { transferHandlers, type TransferHandler } from 'comlink';

const [proxies, throws] = ['proxy', 'throw'].map(
  (name) => transferHandlers.get(name) as TransferHandler<unknown, unknown>,
);

transferHandlers.set('callback', {
  ...proxies,
  canHandle: (value): value is unknown => typeof value === 'function',
});

// Comlink's own handler would keep only an error's message, and lose its remedy.
transferHandlers.set('throw', {
  ...throws,
  serialize: (thrown) => [problemOf((thrown as { value: unknown }).value), []],
  deserialize(problem) {
    throw Object.assign(new Error(), problem);
  },
});
