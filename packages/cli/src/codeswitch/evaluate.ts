import type { ScoresByClass, TaggingScores } from '@glosskit/metrics';
import { inFile } from '../io/failures.js';
import { print } from '../io/output.js';
import { formatTable } from '../reports/table.js';
import { loadCorpus, warnOfSome, type CorpusFlags } from './files.js';

interface EvaluateFlags extends CorpusFlags {
  gold: string;
  json?: boolean;
  approve?: boolean;
}

function describeTask(
  title: string,
  scores: ScoresByClass & { f1: number; sentences: number },
): string {
  if (scores.support === 0) return `${title}: the gold has none.\n`;
  const averages = (['micro', 'macro', 'weighted'] as const).map((kind) => ({
    label: `${kind} average`,
    ...scores[kind],
    support: scores.support,
  }));
  const rows = [...scores.classes, ...averages].map(({ label, precision, recall, f1, support }) => [
    label,
    ...[precision, recall, f1].map((score) => score.toFixed(3)),
    support,
  ]);
  const table = formatTable([['Class', 'Precision', 'Recall', 'F1', 'Gold'], ...rows]);
  return `${title}: F1 ${scores.f1.toFixed(4)} on ${scores.sentences} sentences\n${table}`;
}

function describeScores({ languageId, namedEntities, codeClass }: TaggingScores): string {
  const { labels, counts } = languageId.confusion;
  return [
    describeTask('Language ID (tokens, weighted)', languageId),
    formatTable([['Gold \\ predicted', ...labels], ...counts.map((row, i) => [labels[i], ...row])]),
    describeTask('Named entities (exact spans, micro)', namedEntities),
    describeTask('Code class (exact spans, micro)', codeClass),
  ].join('\n');
}

export async function evaluate(file: string, flags: EvaluateFlags): Promise<void> {
  const library = await import('@glosskit/codeswitch');
  const predicted = await loadCorpus(file, flags);
  warnOfSome(file, predicted.problems);
  const gold = library.personsLabels(await loadCorpus(flags.gold, flags), flags);
  await inFile(flags.gold, () => library.assertLabelled(gold));
  warnOfSome(flags.gold, gold.problems);
  const scores = await inFile(file, () => library.evaluate(predicted.sentences, gold.sentences));
  await print(flags.json ? `${JSON.stringify(scores, null, 2)}\n` : describeScores(scores));
}
