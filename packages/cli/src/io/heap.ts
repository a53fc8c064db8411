import { stat } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';

/** A Word document of this size may have half a million words. */
const LARGE_FILE_BYTES = 2_000_000;
/** Only XML is as large, and its bytes leave less room for the heap. */
const HUGE_FILE_BYTES = 200_000_000;

/** V8 lets garbage grow to three times what is in use, which for a large file is gigabytes. */
export const limitGarbage = (percent: number): void =>
  setFlagsFromString(`--heap-growing-percent=${percent}`);

export async function keepHeapSmallFor(path: string): Promise<void> {
  const size = await stat(path).then(
    (stats) => stats.size,
    () => 0,
  );
  if (size > LARGE_FILE_BYTES) limitGarbage(size > HUGE_FILE_BYTES ? 15 : 50);
}
