import type { ReviewItem } from '@glosskit/glosser';
import { withoutGuesses, type Sentence } from '@glosskit/igt-format';
import type { Command } from 'commander';
import { addReadOptions, loadDocument, type ReadFlags } from '../io/documents.js';
import { inFile, warnOfAll } from '../io/failures.js';
import { print } from '../io/output.js';
import { addModelOptions, openGlosser, type ModelFlags } from '../io/models.js';
import { withProgress } from '../io/progress.js';
import { addExamples, parseWholeNumber } from '../options.js';

interface ReviewFlags extends ReadFlags, ModelFlags {
  top: number;
  json?: boolean;
}

function describeQueue(queue: readonly ReviewItem[], sentences: readonly Sentence[]): string {
  const rows = queue.map(({ form, segmentation, gloss, expectedErrors, occurrences }) => {
    const line = sentences[occurrences[0].sentence].line ?? '';
    return [form, segmentation, gloss, occurrences.length, expectedErrors.toFixed(1), line].join(
      '\t',
    );
  });
  return ['Word\tSegmentation\tGuess\tCount\tLikely errors\tLine', ...rows].join('\n');
}

export function registerReview(program: Command): void {
  const command = program
    .command('review')
    .description('list the words of a text whose correction would help most')
    .argument('<file>', 'a text that is not fully glossed, or - for standard input');
  addModelOptions(command)
    .option('--top <n>', 'how many words to list', parseWholeNumber, 20)
    .option('--json', 'print JSON')
    .action(async (file: string, flags: ReviewFlags) => {
      const { reviewQueue } = await import('@glosskit/glosser');
      const sentences = (await loadDocument(file, flags)).sentences.map(withoutGuesses);
      const glosser = await openGlosser({ ...flags, onProblem: (each) => warnOfAll(file, [each]) });
      const glossed = await inFile(file, () =>
        withProgress((task) => glosser.gloss(sentences, { ...task, minConfidence: 0 })),
      ).finally(() => glosser.dispose?.());
      const queue = reviewQueue(glossed).slice(0, flags.top);
      const report = flags.json ? JSON.stringify(queue, null, 2) : describeQueue(queue, glossed);
      await print(`${report}\n`);
    });
  addExamples(addReadOptions(command), ['review story.txt -m model.glosskit --top 10']);
}
