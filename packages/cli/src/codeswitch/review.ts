import type { CorpusFormat } from '@glosskit/codeswitch';
import { isStandardOutput, print, writeOutput } from '../io/output.js';
import { loadTagged, warnOfSome, type TaggedFlags } from './files.js';

interface ReviewFlags extends TaggedFlags {
  limit?: number;
  to?: CorpusFormat;
}

export async function review(paths: string[], flags: ReviewFlags): Promise<void> {
  const { formatBrackets, saveCorpus, worthCorrecting } = await import('@glosskit/codeswitch');
  const chosen = worthCorrecting(await loadTagged(paths, flags), flags.limit);
  if (chosen.length === 0)
    return void process.stderr.write('No sentence has a guess to correct.\n');
  if (isStandardOutput(flags.output) && !flags.to) {
    const lines = chosen.map(({ sentence, expectedErrors }) => {
      const place = `${sentence.fields?.file}:${sentence.line}`;
      return `${place}\t${expectedErrors.toFixed(1)}\t${formatBrackets(sentence)}\n`;
    });
    return print(['Place\tLikely errors\tSentence\n', ...lines].join(''));
  }
  const sentences = chosen.map(({ sentence }) => ({
    ...sentence,
    fields: { ...sentence.fields, line: String(sentence.line) },
  }));
  const { bytes, problems } = await saveCorpus(
    { format: 'csv', sentences, problems: [] },
    sentences,
    {
      to: flags.to,
      name: flags.output,
      rows: 'tokens',
    },
  );
  await writeOutput(bytes, flags.output);
  warnOfSome(flags.output ?? '-', problems);
}
