export { ensembleGlossers } from '@glosskit/igt-format/glossing';
export type { Dataset } from './dataset.js';
export { encodeGlossing, type GlossCorpora } from './glossing/encoding.js';
export { openGlosser, type TransformerGlosser } from './glossing/glosser.js';
export type { OpenOptions } from './graph.js';
export { encodeTagging, type TagCorpora, type TagEncodingOptions } from './tagging/encoding.js';
export { combineTaggers, openTagger, type TransformerTagger } from './tagging/tagger.js';
