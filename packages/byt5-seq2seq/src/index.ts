export { BYTE_CODEC, subwordCodec, type Codec } from './codec.js';
export { encodeSeq2Seq, type Seq2SeqCorpora, type Seq2SeqDataset } from './dataset.js';
export type { Seq2SeqEncodingOptions } from './dataset.js';
export { openSeq2SeqGlosser, type Seq2SeqGlosser, type Seq2SeqOptions } from './glosser.js';
export { openSeq2Seq, type GenerateOptions, type Seq2Seq } from './model.js';
export { PRESET_NAMES, type PresetName } from './presets/definitions.js';
export { PAPER_PROMPT, TRANSLITERATIONS, type Transliteration } from './prompt.js';
export { repairPunctuation } from './punctuation.js';
export type { Generated } from './search.js';
