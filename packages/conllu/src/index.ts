export { GlosskitError as ConlluError, type Problem as ConlluProblem } from '@glosskit/core';
export { getComment, getMisc, parseMisc, setMisc, type MiscItem } from './attributes.js';
export { joinTag, splitTag, type TagParts } from './combined-tags.js';
export {
  CONLLU_COLUMNS,
  GUA_SPA_COLUMNS,
  lineOfRow,
  rangeOf,
  rowKind,
  wordsOf,
  type ConlluDocument,
  type ConlluSentence,
  type Dialect,
  type Row,
  type RowKind,
} from './model.js';
export { LIMITS } from './problems.js';
export { detectDialect, parseConllu, readSentences } from './read.js';
export { ConlluReader, type ReadOptions } from './reader.js';
export { formatConllu, formatSentence, writeSentences, type WriteOptions } from './write.js';
