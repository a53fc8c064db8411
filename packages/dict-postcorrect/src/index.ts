export * from './correct.js';
export type { Dictionary, DictionaryEntry, Meaning, ReadOptions, Sense } from './dictionary.js';
export { fitDictionary } from './fit.js';
export { toLexicalEntries } from './lexical.js';
export type { FitOptions, FittedDictionary, FittedEntry } from './fit.js';
export { isLift, readLift } from './lift.js';
export { isSfm, readSfm } from './sfm.js';
export type { Replacement } from './spelling.js';
export { toGlosses, type GlossStyle } from './style.js';
