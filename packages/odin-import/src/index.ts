export { convertEntry, type Conversion, type EntryFault } from './convert.js';
export { ALIGNMENTS, gradeAlignment, type Alignment } from './grade.js';
export * from './importer.js';
export { referenceResolver } from './references.js';
export { readXigt, XIGT_LIMITS } from './xigt.js';
export type { XigtEntry, XigtItem, XigtSource, XigtTier } from './xigt.js';
