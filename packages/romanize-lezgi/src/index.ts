export { toIpa, type IpaOptions } from './ipa.js';
export { fromLatin, toLatin } from './latin.js';
export { normalizePalochka } from './palochka.js';
export * from './romanize.js';
