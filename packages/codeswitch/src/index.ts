export { formatBrackets, type Paint } from './corpus/brackets.js';
export {
  EXTENSIONS,
  openCorpus,
  outputFormatOf,
  saveCorpus,
  type SavedCorpus,
} from './corpus/files.js';
export {
  assertLabelled,
  personsLabels,
  type LabelledOptions,
  formatSentences,
  labelledSentences,
  readCorpus,
  readLabelledCorpus,
  writeCorpus,
} from './corpus/index.js';
export * from './corpus/tag-file.js';
export type { Corpus, CorpusFormat, ReadOptions, WriteOptions } from './corpus/types.js';
export * from './decode.js';
export * from './ensemble.js';
export type { EntityGuess } from './entity-choice.js';
export * from './evaluate.js';
export * from './gold.js';
export * from './guesses.js';
export * from './model.js';
export { learnScheme, type Scheme } from './scheme.js';
export { mayFollow, spansOf } from './spans.js';
export * from './tagger.js';
export { tokenize, tokenizeLines } from './tokenize.js';
export * from './train.js';
export { worthCorrecting, type Suggestion } from './review.js';
export { formatReport, type ReportOptions } from './report/index.js';
export { mixingStats } from './stats/index.js';
export type {
  CorpusStats,
  GroupStats,
  SpanLengths,
  Stats,
  StatsOptions,
  WordCount,
} from './stats/index.js';
export { FORMULAS, formatStatsCsv, statsRows, summaryRows, WORD_LISTS } from './stats/table.js';
export { withTagger, type Convention, type WithTaggerOptions } from './glossing/index.js';
