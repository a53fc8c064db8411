import { stat } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';

const LARGE_FILE_BYTES = 10_000_000;

/** V8 lets garbage grow to three times what is in use, which for a large file is gigabytes. */
export const limitGarbage = (percent: number): void =>
  setFlagsFromString(`--heap-growing-percent=${percent}`);

export async function keepHeapSmallFor(path: string): Promise<void> {
  const size = await stat(path).then(
    (stats) => stats.size,
    () => 0,
  );
  if (size > LARGE_FILE_BYTES) limitGarbage(15);
}
