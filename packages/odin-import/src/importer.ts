import type { TaskOptions } from '@glosskit/core';
import { formatTiers, matchKey, type Sentence } from '@glosskit/igt-format';
import { convertEntry, type EntryFault } from './convert.js';
import { ALIGNMENTS, gradeAlignment, type Alignment } from './grade.js';
import { readXigt, type XigtEntry, type XigtSource } from './xigt.js';

export interface OdinOptions extends TaskOptions {
  /** Languages left with fewer sentences are dropped. Default: 5. */
  minSentences?: number;
  /** ISO 639-3 codes or names of languages to leave out, such as those of a test set. */
  exclude?: readonly string[];
  /** The worst alignment to keep. Default: `unaligned`, which keeps all. */
  minAlignment?: Alignment;
}

export type DropReason =
  | EntryFault
  | 'excluded-language'
  | 'unknown-language'
  | 'poorly-aligned'
  | 'duplicate'
  | 'rare-language';

export interface OdinReport {
  /** Every entry read: those kept and those dropped. */
  entries: number;
  kept: number;
  dropped: Partial<Record<DropReason, number>>;
  alignment: Record<Alignment, number>;
  /** The sentences kept, by language. */
  languages: Record<string, number>;
  /** The members of `exclude` that matched no entry. */
  unmatchedExclusions: string[];
}

export interface OdinImport {
  /** Grouped by language. */
  sentences: Sentence[];
  report: OdinReport;
}

const rankOf = (sentence: Sentence): number => ALIGNMENTS.indexOf(gradeAlignment(sentence));
const qualityOf = (sentence: Sentence): number =>
  2 * rankOf(sentence) + (sentence.translation ? 1 : 0);

/** Papers quote each other's examples with other capitals, spacing and punctuation. */
function duplicateKey(sentence: Sentence): string {
  const { text, gloss = '' } = formatTiers(sentence);
  return matchKey(`${text}\n${gloss}`)
    .toLowerCase()
    .replace(/[ .,;:!?_=-]/g, '');
}

/** Collects the sentences of any number of files; only what is kept stays in memory. */
export class OdinImporter {
  private entries = 0;
  private readonly dropped: OdinReport['dropped'] = {};
  private readonly byLanguage = new Map<string, Map<string, Sentence>>();
  private readonly matchedExclusions = new Set<string>();

  constructor(private readonly options: OdinOptions = {}) {}

  async add(source: XigtSource): Promise<void> {
    for await (const entry of readXigt(source)) {
      this.options.signal?.throwIfAborted();
      this.entries++;
      const reason = this.keep(entry);
      if (reason) this.dropped[reason] = (this.dropped[reason] ?? 0) + 1;
    }
  }

  /** Keeps the entry, or says why one is dropped. */
  private keep(entry: XigtEntry): DropReason | undefined {
    const { exclude = [], minAlignment = 'unaligned' } = this.options;
    const { language = '', languageName = '' } = entry;
    const names = [language, ...language.split(':'), languageName].map((n) => n.toLowerCase());
    const exclusions = exclude.filter((name) => name !== '' && names.includes(name.toLowerCase()));
    for (const name of exclusions) this.matchedExclusions.add(name);
    if (exclusions.length > 0) return 'excluded-language';
    if (!/^[a-z]{2,3}\b/i.test(language) || language === 'und') return 'unknown-language';

    const conversion = convertEntry(entry);
    if ('fault' in conversion) return conversion.fault;
    const { sentence } = conversion;
    if (rankOf(sentence) < ALIGNMENTS.indexOf(minAlignment)) return 'poorly-aligned';

    const sentences = this.byLanguage.get(language) ?? new Map<string, Sentence>();
    this.byLanguage.set(language, sentences);
    const key = duplicateKey(sentence);
    const earlier = sentences.get(key);
    // A copy, because a substring would keep its whole piece of the file in memory.
    if (!earlier || qualityOf(sentence) > qualityOf(earlier))
      sentences.set(key, structuredClone(sentence));
    return earlier && 'duplicate';
  }

  finish(): OdinImport {
    const { minSentences = 5, exclude = [] } = this.options;
    const dropped = { ...this.dropped };
    const kept = [...this.byLanguage].filter(([, { size }]) => {
      if (size < minSentences) dropped['rare-language'] = (dropped['rare-language'] ?? 0) + size;
      return size >= minSentences;
    });
    const sentences = kept.flatMap(([, group]) => [...group.values()]);
    const alignment = { morpheme: 0, word: 0, unaligned: 0 };
    for (const sentence of sentences) alignment[gradeAlignment(sentence)]++;
    const report: OdinReport = {
      entries: this.entries,
      kept: sentences.length,
      dropped,
      alignment,
      languages: Object.fromEntries(kept.map(([language, { size }]) => [language, size])),
      unmatchedExclusions: exclude.filter((name) => !this.matchedExclusions.has(name)),
    };
    return { sentences, report };
  }
}

/** Imports ODIN's Xigt files (He et al. 2023, section 2.2). */
export async function importOdin(
  sources: readonly XigtSource[],
  options: OdinOptions = {},
): Promise<OdinImport> {
  const importer = new OdinImporter(options);
  for (const [i, source] of sources.entries()) {
    await importer.add(source);
    options.onProgress?.({ stage: 'Importing', done: i + 1, total: sources.length });
  }
  return importer.finish();
}
