import { LIMITS, parseTiers, splitAtSpaces, type Sentence } from '@glosskit/igt-format';
import { isMarked, withoutNumber } from './clean.js';
import { gradeAlignment } from './grade.js';
import { bestLines, rawLanguageLines, type Line } from './lines.js';
import { bestPair, type Pair } from './pairs.js';
import { cleanTranslation, isRejectedReading } from './translation.js';
import { XIGT_LIMITS, type XigtEntry } from './xigt.js';

export type EntryFault =
  | 'too-large'
  | 'broken-reference'
  | 'no-text'
  | 'no-gloss'
  | 'side-by-side'
  | 'ungrammatical'
  | 'incomplete'
  | 'corrupted';

export type Conversion = { sentence: Sentence } | { fault: EntryFault };

const MOST_LINES_OF_A_KIND = 4;

const withRole = (lines: readonly Line[], role: Line['role']): Line[] =>
  lines.filter((line) => line.role === role);

/** Leaves out alternative wordings, unless the tier has nothing else. */
function withoutAlternatives(lines: readonly Line[]): Line[] {
  const isAlternative = ({ tags }: Line): boolean => tags.includes('AL');
  const complete = new Set(lines.filter((line) => !isAlternative(line)).map(({ role }) => role));
  return lines.filter(
    (line) => line.role === 'T' || !isAlternative(line) || !complete.has(line.role),
  );
}

/** A wrapped example is several stretches, each of language lines and then gloss lines. */
function stretchesOf(lines: readonly Line[]): Line[][] {
  const stretches: Line[][] = [];
  for (const line of lines) {
    const current = stretches.at(-1);
    if (line.role === 'T' || !/\p{L}|\d/u.test(withoutNumber(line.text))) continue;
    if (current && (line.role === 'G' || current.at(-1)?.role === 'L')) current.push(line);
    else stretches.push([line]);
  }
  // What wraps without a gloss and without letters is the end of a citation.
  return stretches.filter((stretch) =>
    stretch.some(({ role, text }) => role === 'G' || /\p{L}/u.test(text)),
  );
}

function sentenceOf(pairs: readonly Pair[], translation?: string): Sentence {
  const join = (parts: string[]): string => parts.join(' ').replace(/^[`"“]([^"“”]*)["”']$/, '$1');
  const [language, gloss] = [pairs.map((pair) => pair.language), pairs.map((pair) => pair.gloss)];
  // A word that wraps ends its line with a hyphen, on both tiers.
  for (let i = pairs.length - 2; i >= 0; i--) {
    if (!/\S[-=]$/.test(language[i]) || !/\S[-=]$/.test(gloss[i])) continue;
    for (const tier of [language, gloss]) tier.splice(i, 2, tier[i] + tier[i + 1]);
  }
  const unsegmented = (text: string): string => text.replace(/(?<=\S)[-=]+|[-=]+(?=\S)/g, '');
  const withoutPunctuation = (text: string): string =>
    text.replace(/(?<=[^\s.,;!])[.,;!…]+(?=\s|$)/g, '').replace(/(?<=[^\s?=-])\?+$/, '');
  const isSpelt = pairs.every((pair) => pair.spelling);
  return parseTiers({
    text: isSpelt ? join(pairs.map((pair) => pair.spelling ?? '')) : unsegmented(join(language)),
    segmentation: withoutPunctuation(join(language)),
    gloss: withoutPunctuation(join(gloss)),
    translation,
  });
}

function isUngrammatical(entry: XigtEntry, lines: readonly Line[]): boolean {
  const translations = withRole(lines, 'T');
  return (
    withRole(lines, 'L').some(({ text, judgment }) => judgment || isMarked(text)) ||
    rawLanguageLines(entry).some((text) => withoutNumber(text).startsWith('*')) ||
    (translations.length > 0 && translations.every(isRejectedReading))
  );
}

function isTooLarge({ tiers }: XigtEntry): boolean {
  return tiers.some(({ items }) =>
    items.some(({ text }) => text.length > XIGT_LIMITS.lineCharacters),
  );
}

function faultOf(entry: XigtEntry, lines: readonly Line[]): EntryFault | undefined {
  const isLongWord = (word: string): boolean => word.length > LIMITS.wordCharacters;
  if (lines.length > XIGT_LIMITS.lines) return 'too-large';
  if (lines.some(({ text }) => text.length > XIGT_LIMITS.lineCharacters)) return 'too-large';
  if (lines.some(({ text }) => splitAtSpaces(text).some(isLongWord))) return 'too-large';
  if (withRole(lines, 'G').length === 0) return 'no-gloss';
  if (withRole(lines, 'L').length === 0) return 'no-text';
  if (lines.some(({ tags }) => tags.includes('DB'))) return 'side-by-side';
  if (isUngrammatical(entry, lines)) return 'ungrammatical';
  return lines.some(({ text }) => text.includes('\uFFFD')) ? 'corrupted' : undefined;
}

/** Turns one entry into a clean sentence with its language, source and grade, or says why not. */
export function convertEntry(entry: XigtEntry): Conversion {
  if (isTooLarge(entry)) return { fault: 'too-large' };
  const found = bestLines(entry);
  if (!found) return { fault: 'broken-reference' };
  const lines = withoutAlternatives(found);
  const fault = faultOf(entry, lines);
  if (fault) return { fault };

  const stretches = stretchesOf(lines);
  const pairs = stretches.map((stretch) =>
    bestPair(
      withRole(stretch, 'L').slice(-MOST_LINES_OF_A_KIND),
      withRole(stretch, 'G').slice(0, MOST_LINES_OF_A_KIND),
    ),
  );
  if (pairs.length === 0 || !pairs.every((pair) => pair !== undefined)) {
    return { fault: 'incomplete' };
  }
  const sentence = sentenceOf(pairs, cleanTranslation(withRole(lines, 'T')));
  const alignment = gradeAlignment(sentence);
  const isDamaged = lines.some(({ role, tags }) => role !== 'T' && tags.includes('CR'));
  // Of a line that fell to pieces, some piece may have the right number of words by chance.
  const isInPieces = stretches.some((stretch) => stretch.length > 2);
  if (isDamaged && (isInPieces ? alignment !== 'morpheme' : alignment === 'unaligned')) {
    return { fault: 'corrupted' };
  }

  const { id, language, languageName, document: source, lines: sourceLines } = entry;
  const facts = Object.entries({ language, languageName, source, sourceLines, alignment });
  const metadata = Object.fromEntries(facts.filter(([, value]) => value)) as Record<string, string>;
  return { sentence: { ...sentence, ...(id && { id }), metadata } };
}
