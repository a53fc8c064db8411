import { loadDocument, outputFormat, type LoadedDocument, type WriteFlags } from './documents.js';
import { eachFile, refuseOutput } from './each-file.js';
import { formats } from './formats.js';

/** `flags` name this document's own output, and `inputs` all that it must not replace. */
type Work = (document: LoadedDocument, flags: WriteFlags, inputs: string[]) => Promise<unknown>;

/** Does `work` on each text that the paths name. Several go to a folder, each under its own name. */
export function eachDocument(
  paths: readonly string[],
  flags: WriteFlags,
  otherInputs: readonly (string | undefined)[],
  work: Work,
): Promise<void> {
  const check = (count: number): void => {
    if (flags.lift !== undefined && count > 1)
      refuseOutput('--lift takes the new morphs of one text.', 'Give one file at a time.');
  };
  return eachFile(
    paths,
    flags,
    otherInputs,
    async ({ path, inputs, placeInFolder }) => {
      const document = await loadDocument(path, flags);
      if (!placeInFolder) return work(document, flags, inputs);
      const to = outputFormat(document.format, { to: flags.to });
      const output = await placeInFolder(
        to === document.format ? undefined : formats.extensionOf(to),
      );
      return work(document, { ...flags, to, output }, inputs);
    },
    check,
  );
}
