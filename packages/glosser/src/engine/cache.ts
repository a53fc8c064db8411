import QuickLRU from 'quick-lru';

/** Up to twice as many are held. That covers the common words of a text, in a few megabytes. */
const MOST_CACHED = 5000;

/**
 * Remembers a function's latest results. Keep the cache in a model, never in a module, so that it
 * goes when the model does. Training passes `Infinity`, since it holds the whole corpus anyway.
 */
export function cached<T>(create: (text: string) => T, maxSize = MOST_CACHED): (text: string) => T {
  const cache = maxSize === Infinity ? new Map<string, T>() : new QuickLRU<string, T>({ maxSize });
  return (text) => {
    let value = cache.get(text);
    if (value === undefined) cache.set(text, (value = create(text)));
    return value;
  };
}
