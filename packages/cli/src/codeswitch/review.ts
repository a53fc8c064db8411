import { stat } from 'node:fs/promises';
import type { CorpusFormat } from '@glosskit/codeswitch';
import { GlosskitError } from '@glosskit/core';
import { isStandardOutput, print, writeOutput } from '../io/output.js';
import { loadCorpus, loadTagged, warnOfSome, type TaggedFlags } from './files.js';

interface ReviewFlags extends TaggedFlags {
  limit?: number;
  to?: CorpusFormat;
}

/** People correct the file that `review` writes, so a second round must not replace it. */
async function assertUncorrected(file: string): Promise<void> {
  const { isGuess, labelledSentences } = await import('@glosskit/codeswitch');
  if (!(await stat(file).catch(() => undefined))?.isFile()) return;
  const corpus = await loadCorpus(file, {}).catch(() => undefined);
  const tokens = corpus ? labelledSentences(corpus).flatMap((own) => own.tokens) : [];
  if (!tokens.some((token) => token.language && !isGuess(token))) return;
  throw new GlosskitError({
    code: 'would-overwrite',
    message: "The output would replace a file that has a person's labels.",
    remedy: 'Give the output another name.',
    file,
  });
}

export async function review(paths: string[], flags: ReviewFlags): Promise<void> {
  const { formatBrackets, saveCorpus, worthCorrecting } = await import('@glosskit/codeswitch');
  if (flags.output && !isStandardOutput(flags.output)) await assertUncorrected(flags.output);
  const chosen = worthCorrecting(
    await loadTagged(paths, flags, { skipsTaught: true }),
    flags.limit,
  );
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
