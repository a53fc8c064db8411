import { formatCsv, guardFormula } from '@glosskit/igt-format/csv';
import type { CorpusStats, Stats } from './index.js';

/** The name of the row for all sentences, and of that for the ones with no value to group by. */
export const [ALL_GROUPS, NO_GROUP] = ['(all)', '(none)'];

/** Each group and then the whole corpus, by name. */
export const namedStats = (stats: CorpusStats): [name: string, Stats][] => [
  ...(stats.groups ?? []).map((own): [string, Stats] => [own.group || NO_GROUP, own]),
  [ALL_GROUPS, stats],
];

const rounded = (value: number | null): number | null => value && Number(value.toFixed(6));

/** A row of headings, a row for each group, and one for the whole corpus. */
export function statsRows(stats: CorpusStats): (string | number | null)[][] {
  const languages = Object.keys(stats.languages);
  type Column = [heading: string, valueOf: (own: Stats) => number | null];
  const columns: Column[] = [
    ['sentences', (own) => own.sentences],
    ['mixed_sentences', (own) => own.mixedSentences],
    ['tokens', (own) => own.tokens],
    ...languages.map((name): Column => [`tokens_${name}`, (own) => own.languages[name]]),
    ['switch_points', (own) => own.switchPoints],
    ...stats.switches.map(({ from, to }): Column => [
      `switches_${from}_to_${to}`,
      (own) => own.switches.find((each) => each.from === from && each.to === to)?.count ?? 0,
    ]),
    ...languages.map((name): Column => [`mean_span_${name}`, (own) => own.spanLengths[name].mean]),
    ['m_index', (own) => own.mIndex],
    ['i_index', (own) => own.iIndex],
    ['cmi', (own) => own.cmi],
    ['cmi_of_mixed', (own) => own.cmiOfMixed],
    ['burstiness', (own) => own.burstiness],
    ['guessed_share', (own) => own.guessedShare],
  ];
  return [
    [stats.by?.join(' / ') ?? 'group', ...columns.map(([heading]) => heading)],
    ...namedStats(stats).map(([name, own]) => [
      name,
      ...columns.map(([, valueOf]) => rounded(valueOf(own))),
    ]),
  ];
}

export function formatStatsCsv(stats: CorpusStats): string {
  const cellOf = (value: string | number | null): string =>
    typeof value === 'string' ? guardFormula(value) : String(value ?? '');
  return formatCsv(statsRows(stats).map((row) => row.map(cellOf)));
}

const fixed = (value: number | null, digits: number): string => value?.toFixed(digits) ?? '–';

/** The main figures, rounded for reading, with a row of headings. */
export function summaryRows(stats: CorpusStats): string[][] {
  const languages = Object.keys(stats.languages);
  return [
    [
      stats.by?.join(' / ') ?? '',
      'Sentences',
      ...languages,
      'Switches',
      'M-index',
      'I-index',
      'CMI',
      'Burstiness',
      'Guessed',
    ],
    ...namedStats(stats).map(([name, own]) => [
      name,
      ...[
        own.sentences,
        ...languages.map((language) => own.languages[language]),
        own.switchPoints,
      ].map(String),
      ...[fixed(own.mIndex, 3), fixed(own.iIndex, 3), fixed(own.cmi, 1), fixed(own.burstiness, 3)],
      `${fixed(100 * own.guessedShare, 1)}%`,
    ]),
  ];
}

/** Each index's name, formula and source. */
export const FORMULAS: readonly (readonly [name: string, formula: string, source: string])[] = [
  ['M-index', '(1 − Σp²) / ((k − 1) Σp²), for k languages with shares p', 'Barnett et al. 2000'],
  ['I-index', 'switch points / pairs of neighbouring language tokens', 'Guzmán et al. 2017'],
  ['CMI', "mean over sentences of 100 × (1 − commonest language's share)", 'Das & Gambäck 2014'],
  ['Burstiness', '(σ − m) / (σ + m), of the lengths of spans', 'Goh & Barabási 2008'],
];

export const WORD_LISTS = [
  ['loans', 'Commonest loans'],
  ['mixedWords', 'Commonest mixed words'],
  ['beforeSwitch', 'Commonest words before a switch'],
] as const;
