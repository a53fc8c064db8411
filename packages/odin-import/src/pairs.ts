import { splitAtSpaces } from '@glosskit/igt-format';
import { closeBracket, isAnnotated, squeeze, withHyphens, withoutBrackets } from './clean.js';
import { withoutCitation, withoutFootnoteMark, withoutNumber } from './clean.js';
import type { Line } from './lines.js';

/** A language line with its gloss line, and its unsegmented spelling if the source gives one. */
export interface Pair {
  language: string;
  gloss: string;
  spelling?: string;
}

type Repair = (text: string) => string;

const attachPunctuation: Repair = (text) => text.replace(/\s+([.,;!?…)]+)(?=\s|$)/g, '$1');
const joinAtBoundaries: Repair = (text) => text.replace(/\s*([-=])\s*/g, '$1');
/** Small capitals were extracted with spaces: `P S T` is `PST`, and `3 PL` is `3PL`. */
const joinSmallCapitals: Repair = (text) =>
  text
    .replace(/(?<=(?<![A-Za-z])[A-Z]) (?=[A-Z](?![a-z]))|(?<=[A-Z]) (?=[A-Z](?![A-Za-z]))/g, '')
    .replace(/(?<=(?<!\d)[123]) (?=SG|PL|DU|sg|pl|du)|(?<=[A-Z\d]\.) (?=[A-Z]{2})/g, '');
const dropTraces: Repair = (text) =>
  text.replace(
    /(?<!\S)(?:t_?[ijk\d]?|e[ijk]|_+[ijk]?|pro[ij]?|PRO[ij]?|Op[ij]?|[Ø∅]|[^\p{L}\p{N}\s]+)(?!\S)/gu,
    ' ',
  );
const dropBareNumber: Repair = (text) => text.replace(/^(?:\d{1,3}|[a-h]\s)\s+(?=\S)/, '');

const MOST_CUTS = 4;
/** What stands well apart after a sentence's end, on a line that ODIN tags as annotated. */
const SURE_REMARK = /(?<=[.?!])\s{3,}(?:[([`'"].*|[^\s=-]+(?: \S+){0,3})$/;
const REST_OF_SENTENCE = /^\s*\p{Ll}[^()]*[.?!](?:\s|$)/u;
const LIKELY_REMARK = /(?<=[.?!])\s{2,}\S.*|\s{2,}\([^()]*\)?$/;

/** The line, and what is left of it without a remark at its end. The likeliest comes first. */
function readingsOf(line: Line): string[] {
  const whole = withHyphens(line.text).trim();
  const isNumbered = line.role === 'L' || /^(?:\(\d+\)|[a-h]\.)\s/.test(whole);
  let text = withoutCitation(isNumbered ? withoutNumber(whole) : whole);
  text = text.replace(/^(?:\.{3,}|…)\s*/, '');
  if (line.role === 'L') text = withoutFootnoteMark(text);
  if (isAnnotated(line)) text = text.replace(SURE_REMARK, '');
  const cuts = isAnnotated(line)
    ? /(?<=\S)\s{3}|\s(?=[([])|(?<=[.?!])\s/g
    : /(?<=[.?!\s])\s(?=[([])/g;
  const shorter = [...text.matchAll(cuts)]
    .filter(({ index }) => !REST_OF_SENTENCE.test(text.slice(index)))
    .slice(-MOST_CUTS)
    .map(({ index }) => text.slice(0, index));
  const likeliest = isAnnotated(line) ? [text.replace(LIKELY_REMARK, '')] : [];
  return [...likeliest, text, ...shorter.reverse()].map((t) => closeBracket(withoutBrackets(t)));
}

/** A tier's lines one by one, then joined in case they wrap, then as they were before cleaning. */
function linesToTry(lines: Line[]): Line[] {
  if (lines.length === 0) return [];
  const letters = ({ text }: Line): number => text.replace(/\P{L}/gu, '').length;
  const most = Math.max(...lines.map(letters));
  // Stray accents are extracted as a short line of their own.
  const single = lines.filter((line) => letters(line) >= most / 2);
  const uncleaned = single.flatMap((line) => (line.raw ? { ...line, text: line.raw } : []));
  // Of two language lines, the segmented one stands next to the glosses.
  if (lines[0].role === 'L') single.reverse();
  if (lines.length === 1) return [...single, ...uncleaned];
  const text = lines.map((line) => line.text.trim()).join('\n');
  const joined = {
    ...lines[0],
    text: text.replaceAll('\n', ' '),
    tags: lines.flatMap((l) => l.tags),
  };
  return /\p{L}[-=]\n|\n[-=]\p{L}/u.test(text)
    ? [joined, ...single]
    : [...single, joined, ...uncleaned];
}

/** How many morphs each word seems to have. */
const shapeOf = (text: string): number[] =>
  splitAtSpaces(text).map((token) => token.split(/[-=]/).length);

interface Variant {
  text: string;
  shape: number[];
  /** Whether affixes that stood apart, as in `go -PST`, were joined; missing if there were none. */
  isJoined?: boolean;
}

function variantsOf(lines: Line[], repairs: Repair[]): Variant[] {
  const variants = new Map<string, Variant>();
  const add = (untidy: string, isJoined?: boolean): void => {
    const text = squeeze(untidy);
    if (variants.has(text) || !/[\p{L}\p{N}]/u.test(text)) return;
    variants.set(text, { text, shape: shapeOf(text), isJoined });
  };
  for (const reading of new Set(lines.flatMap(readingsOf).map(squeeze))) {
    const text = attachPunctuation(reading);
    const joined = joinAtBoundaries(text);
    if (joined !== text) add(joined, true);
    add(text, joined === text ? undefined : false);
  }
  for (const repair of repairs) {
    for (const { text, isJoined } of [...variants.values()]) add(repair(text), isJoined);
  }
  return [...variants.values()];
}

/** Below 0 if the words do not pair up; then up to 1, the share of words whose morphs do. */
function fit(language: number[], gloss: number[]): number {
  if (language.length !== gloss.length) return -1;
  return language.filter((count, i) => count === gloss[i]).length / language.length;
}

/**
 * Chooses, among a stretch's language lines and gloss lines and their repairs, the two that align
 * best. A repair is kept only if it improves the alignment.
 */
export function bestPair(languageLines: Line[], glossLines: Line[]): Pair | undefined {
  const languages = variantsOf(linesToTry(languageLines), [dropTraces, dropBareNumber]);
  const glosses = variantsOf(linesToTry(glossLines), [joinSmallCapitals]);
  let best: (Pair & { score: number }) | undefined;
  for (const language of languages) {
    for (const gloss of glosses) {
      if (language.isJoined !== undefined && gloss.isJoined === !language.isJoined) continue;
      const score = fit(language.shape, gloss.shape);
      if (score > (best?.score ?? -Infinity)) {
        best = { language: language.text, gloss: gloss.text, score };
      }
    }
  }
  if (!best) return undefined;
  const { language, gloss } = best;
  const [above] = variantsOf(languageLines.slice(-2, -1), []);
  const isSpelling =
    above?.shape.length === shapeOf(language).length &&
    !/[-=]/.test(above.text) &&
    /[-=]/.test(language);
  return { language, gloss, spelling: isSpelling ? above.text : undefined };
}
