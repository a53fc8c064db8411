import { dirname, join } from 'node:path';
import { readBytes, statusOf } from '@glosskit/core/node';

/** Language Science Press has the first name for every book, and theses often have one of the others. */
const NAMES = ['localcommands.tex', 'commands.tex', 'macros.tex', 'preamble.tex'];
const LARGEST = 1_000_000;

/** The files of macros that lie beside a LaTeX chapter or one folder up, with the nearest last. */
export async function preambleOf(chapter: string): Promise<string> {
  let preamble = '';
  for (const folder of ['..', '.']) {
    for (const name of NAMES) {
      const path = join(dirname(chapter), folder, name);
      const status = await statusOf(path);
      if (status?.isFile() && status.size <= LARGEST)
        preamble += `${new TextDecoder().decode(await readBytes(path, LARGEST))}\n\n`;
    }
  }
  return preamble;
}
