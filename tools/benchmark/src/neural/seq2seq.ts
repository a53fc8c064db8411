import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { BYTE_CODEC, openSeq2SeqGlosser } from '@glosskit/byt5-seq2seq';
import { covered, type Problem } from '@glosskit/igt-format';
import { LANGUAGES, readSentences, taskPath, type Language } from '../shared-task.js';
import { printTable } from '../table.js';
import { scoreCells, type SplitFlags } from './glossing.js';
import { askPython } from './peer.js';
import { printTraining } from './training.js';

const DECODINGS = [
  { name: 'unconstrained, greedy', constrain: false, beams: 1 },
  { name: 'constrained, greedy', constrain: true, beams: 1 },
  { name: 'constrained, 4 beams', constrain: true, beams: 4 },
];

export async function scoreSeq2Seq(
  repository: string,
  language: Language,
  models: string[],
  flags: SplitFlags & { greedy?: boolean },
): Promise<void> {
  const rows: (string | number)[][] = [];
  for (const model of models) {
    for (const { name, ...decoding } of DECODINGS) {
      if (flags.greedy && decoding.beams > 1) continue;
      const misaligned = new Set<number | undefined>();
      const onProblem = ({ line }: Problem): void => void misaligned.add(line);
      const glosser = await openSeq2SeqGlosser(model, { ...flags, ...decoding, onProblem });
      const row: (string | number)[] = [basename(model), name];
      for (const split of flags.splits) {
        const gold = readSentences(taskPath(repository, language, `${split}-track2-uncovered`));
        const unglossed = gold.map((sentence) => covered(sentence));
        misaligned.clear();
        const predicted = await glosser.gloss(unglossed, { minConfidence: 0 });
        row.push(...scoreCells(predicted, gold), `${misaligned.size} of ${gold.length}`);
      }
      rows.push(row);
      await glosser.dispose();
    }
  }
  const columns = flags.splits.flatMap((split) =>
    ['Words', 'Morphemes', 'Misaligned sentences'].map((score) => `${score}, ${split}`),
  );
  printTable(`Accuracy on ${language}, segmented`, ['Model', 'Decoding', ...columns], rows);
  await printTraining(models);
}

/** Fails if any line of the dev and test files is tokenized differently from Transformers. */
export function compareTokenizer(repository: string, { python }: { python: string }): void {
  const files = (Object.keys(LANGUAGES) as Language[]).map((language) => ({
    language,
    lines: (['dev', 'test'] as const)
      .map((split) =>
        readFileSync(taskPath(repository, language, `${split}-track2-uncovered`), 'utf8'),
      )
      .flatMap((source) => source.split('\n').filter(Boolean)),
  }));
  const expected = askPython<number[][]>(
    python,
    '--tokenize',
    files.flatMap(({ lines }) => lines),
  );
  let next = 0;
  const rows = files.map(({ language, lines }) => {
    const equal = lines.filter(
      (line) => String(BYTE_CODEC.encode(line)) === String(expected[next++]),
    );
    if (equal.length < lines.length) process.exitCode = 1;
    return [LANGUAGES[language], lines.length, equal.length];
  });
  printTable("Token ids beside Transformers' ByT5Tokenizer", ['Language', 'Lines', 'Equal'], rows);
}
