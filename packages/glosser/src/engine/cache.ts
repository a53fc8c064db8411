const MOST_CACHED = 200_000;

/** Remembers a function's results, up to a bound, so that a long-lived model does not grow. */
export function cached<T>(create: (text: string) => T): (text: string) => T {
  const cache = new Map<string, T>();
  return (text) => {
    let value = cache.get(text);
    if (value !== undefined) return value;
    if (cache.size >= MOST_CACHED) cache.clear();
    cache.set(text, (value = create(text)));
    return value;
  };
}
