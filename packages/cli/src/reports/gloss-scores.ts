import type { GlossScores, PrecisionRecall, VocabularyScores } from '@glosskit/metrics';
import { formatTable, percent, type Row } from './table.js';

const MOST_CONFUSIONS = 10;
const MOST_FORMS = 3;
const COVERAGES = [0.25, 0.5, 0.75, 0.9, 1];

function vocabularyRows(words: VocabularyScores, morphemes: VocabularyScores): Row[] {
  const accuracy = (side: VocabularyScores['inVocabulary']): string =>
    side.count > 0 ? percent(side.accuracy) : '-';
  const rate = ({
    inVocabulary,
    outOfVocabulary,
    outOfVocabularyRate,
  }: VocabularyScores): string =>
    inVocabulary.count + outOfVocabulary.count > 0 ? percent(outOfVocabularyRate) : '-';
  const both = [words, morphemes];
  return [
    ['  in vocabulary', ...both.map((split) => accuracy(split.inVocabulary))],
    ['  out of vocabulary', ...both.map((split) => accuracy(split.outOfVocabulary))],
    ['Share out of vocabulary', ...both.map(rate)],
  ];
}

function accuracyTable(scores: GlossScores): string {
  const { counts, vocabulary } = scores;
  const row = (name: string, own: GlossScores['perSentence']): Row => [
    name,
    percent(own.wordAccuracy),
    percent(own.morphemeAccuracy),
  ];
  return formatTable([
    ['', 'Words', 'Morphemes'],
    ['Scored', counts.words, counts.morphemes],
    row('Accuracy', scores),
    row('  mean per sentence', scores.perSentence),
    row('  without punctuation', scores.withoutPunctuation),
    ...(vocabulary ? vocabularyRows(vocabulary.words, vocabulary.morphemes) : []),
  ]);
}

function classTable({ stems, grammatical, segmentation }: GlossScores): string {
  const row = (name: string, { precision, recall, f1 }: PrecisionRecall): Row => [
    name,
    ...[precision, recall, f1].map(percent),
  ];
  return formatTable([
    ['', 'Precision', 'Recall', 'F1'],
    row('Stems', stems),
    row('Grammatical glosses', grammatical),
    ...(segmentation ? [row('Segmentation', segmentation)] : []),
  ]);
}

function otherScores(scores: GlossScores): string {
  const { segmentation, calibration, unknownWords } = scores;
  const rows: Row[] = [
    ['BLEU', scores.bleu.toFixed(4)],
    ['Morpheme error rate', scores.morphemeErrorRate.toFixed(4)],
  ];
  if (segmentation) rows.push(['Words segmented right', percent(segmentation.accuracy)]);
  if (calibration) rows.push(['Calibration error', calibration.expectedError.toFixed(4)]);
  if (unknownWords > 0) rows.push(['Words left as ???', unknownWords]);
  return formatTable(rows, { header: false });
}

function coverageTable({ calibration }: GlossScores): string {
  if (!calibration) return '';
  const points = COVERAGES.flatMap(
    (wanted) => calibration.coverage.find(({ coverage }) => coverage >= wanted) ?? [],
  );
  const rows = [...new Set(points)].map(({ threshold, coverage, accuracy }) => [
    `at least ${threshold.toFixed(3)}`,
    percent(coverage),
    percent(accuracy),
  ]);
  return formatTable([['Confidence', 'Words', 'Right'], ...rows]);
}

function confusionTable({ confusions }: GlossScores): string {
  if (confusions.length === 0) return '';
  const rows = confusions
    .slice(0, MOST_CONFUSIONS)
    .map(({ gold, predicted, count, forms }) => [
      gold,
      predicted,
      forms.slice(0, MOST_FORMS).join(', '),
      count,
    ]);
  const table = formatTable([['Gold', 'Predicted', 'Morphs', 'Times'], ...rows], {
    textColumns: 3,
  });
  return `Commonest confusions\n${table}`;
}

export function describeScores(scores: GlossScores): string {
  return [accuracyTable, classTable, otherScores, coverageTable, confusionTable]
    .map((describe) => describe(scores))
    .filter((section) => section !== '')
    .join('\n');
}
