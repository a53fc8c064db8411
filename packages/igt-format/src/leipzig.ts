import type { Boundary, Morph, Word } from './model.js';
import { withoutOptionalMarks, withPlainMarks } from './typography.js';

/** Holds the place of a missing segmentation or gloss in a line of text, as in Toolbox. */
export const GAP = '***';

/** Whether a value only holds a place. DoReCo's corpora write a star more. */
export const isGap = (value: string | undefined): boolean => value === GAP || value === '****';

/** Corpora also use `~`, `=` and `<>` inside forms and glosses, so narrower readings are tried too. */
const READINGS = [
  { separators: '-=~', infixes: true },
  { separators: '-=~', infixes: false },
  { separators: '-=', infixes: false },
  { separators: '-', infixes: false },
];
type Reading = (typeof READINGS)[number];

const INFIX = /<([^<>]+)>/g;

function splitInfixes(piece: string, boundary: Boundary): Morph[] {
  const host = piece.replace(INFIX, '');
  if (host === '') return [{ form: piece, boundary }];
  const morphs: Morph[] = [{ form: host, boundary }];
  let removed = 0;
  for (const match of piece.matchAll(INFIX)) {
    const offset = match.index - removed;
    // Rule 9: an infix near the start of its host is glossed before it.
    const glossFirst = offset * 2 < host.length;
    morphs.push({ form: match[1], boundary: '<>', infix: { offset, glossFirst } });
    removed += match[0].length;
  }
  return morphs;
}

const MAY_DIVIDE = /[-=~<]/;

function split(token: string, { separators, infixes }: Reading): Morph[] {
  if (!MAY_DIVIDE.test(token)) return [{ form: token, boundary: '' }];
  if (/^(?:[-=~]*|[=~.,;:!"]+)$/.test(token)) return [{ form: token, boundary: '' }];
  const morphs: Morph[] = [];
  const hasInfixes = infixes && token.includes('<');
  let boundary: Boundary = '';
  for (let start = 0, end = 0; end <= token.length; end++) {
    const next = end < token.length ? token[end] : '';
    if (
      next !== '' &&
      !((next === '-' || next === '=' || next === '~') && separators.includes(next))
    )
      continue;
    const form = token.slice(start, end);
    if (hasInfixes) for (const morph of splitInfixes(form, boundary)) morphs.push(morph);
    else morphs.push({ form, boundary });
    boundary = next;
    start = end + 1;
  }
  // An array that has grown keeps room for 17 items, which a large corpus would pay for each word.
  return morphs.slice();
}

/** Splits `b<um>ili-n=ka` into morphs, by Leipzig rules 2, 9 and 10. It splits a gloss likewise. */
export function parseSegmentation(segmentation: string): Morph[] {
  return split(segmentation, READINGS[0]);
}

function attach(morphs: Morph[], glosses: Morph[]): Morph[] {
  for (let i = 0; i < morphs.length; i++) {
    const { form, boundary, infix } = morphs[i];
    const { form: gloss, infix: glossed } = glosses[i];
    if (infix && glossed) infix.glossFirst = glossed.glossFirst;
    if (isGap(gloss) || (gloss === '' && form !== '')) continue;
    // A field that is added later takes more memory.
    morphs[i] = infix ? { form, boundary, infix, gloss } : { form, boundary, gloss };
  }
  return morphs;
}

function alignPlain(segmentation: string, gloss: string): Morph[] | undefined {
  let sameCount: [Morph[], Morph[]] | undefined;
  for (const reading of READINGS) {
    const morphs = split(segmentation, reading);
    const glosses = split(gloss, reading);
    if (morphs.length !== glosses.length) continue;
    if (morphs.every((morph, i) => morph.boundary === glosses[i].boundary)) {
      return attach(morphs, glosses);
    }
    // An infix's place in the list says nothing of its place in a gloss without brackets.
    if (morphs.every((morph, i) => !morph.infix === !glosses[i].infix)) {
      sameCount ??= [morphs, glosses];
    }
  }
  return sameCount && attach(...sameCount);
}

const plusAsHyphen = (token: string): string => token.replace(/(?<=[^-=+])\+(?=[^-=+])/g, '-');

/**
 * Pairs each morph with its gloss, or returns `undefined` if the two break Leipzig rule 2. Typeset
 * marks, such as an en dash, and `+` are boundaries where the two then align, and otherwise letters.
 */
export function alignMorphs(segmentation: string, gloss: string): Morph[] | undefined {
  const isOptional = segmentation.includes('(') && gloss.includes('(');
  const [form, label] = isOptional
    ? withoutOptionalMarks(segmentation, gloss)
    : [segmentation, gloss];
  const plain = withPlainMarks(form);
  const plainGloss = withPlainMarks(label);
  // A token that is its own gloss, such as `1914–18`, is in one piece.
  const isTypeset = (plain !== segmentation || plainGloss !== gloss) && segmentation !== gloss;
  // A dash that both lines have is no letter, even if they do not align.
  const isShared = isTypeset && form.includes('–') && label.includes('–');
  return (
    (form.includes('+') &&
      form !== label &&
      alignPlain(plusAsHyphen(plain), plusAsHyphen(plainGloss))) ||
    (isTypeset && alignPlain(plain, plainGloss)) ||
    (isShared ? undefined : alignPlain(segmentation, gloss))
  );
}

/** With no gloss to confirm them, typeset marks are boundaries if they leave no morph empty. */
function parseUnglossed(segmentation: string): Morph[] {
  const typed = segmentation.includes('+') && !segmentation.includes('-');
  const plain = withPlainMarks(typed ? plusAsHyphen(segmentation) : segmentation);
  const morphs = parseSegmentation(plain);
  const isSound = plain === segmentation || morphs.every(({ form }) => /\p{L}/u.test(form));
  return isSound ? morphs : parseSegmentation(segmentation);
}

/** Builds a word from its tokens on each tier. A gloss that does not align stays on the word. */
export function parseWord(form: string, segmentation?: string, gloss?: string): Word {
  const hasGloss = gloss !== undefined && gloss !== '' && !isGap(gloss);
  if (!segmentation || isGap(segmentation)) {
    return hasGloss ? { form, morphs: [], gloss } : { form, morphs: [] };
  }
  if (!hasGloss) return { form, morphs: parseUnglossed(segmentation) };
  const morphs = alignMorphs(segmentation, gloss);
  return morphs ? { form, morphs } : { form, morphs: parseSegmentation(segmentation), gloss };
}

/** Keeps a form or gloss in one piece in a line of text: `sister-in-law` is `sister.in.law`. */
function unbroken(text: string, joiner: string, isWholeWord: boolean): string {
  if (!/[\s-]/.test(text) || (isWholeWord && /^[-=~]+$/.test(text))) return text;
  return text.trim().replace(/[\s-]+/g, joiner);
}

function join(
  morphs: readonly Morph[],
  show: (morph: Morph) => string,
  offsetOf: (infix: Morph) => number,
): string {
  if (morphs.length === 1) return show(morphs[0]);
  let done = '';
  let host = '';
  let written = 0;
  morphs.forEach((morph, i) => {
    if (morph.boundary === '<>' && i > 0) {
      const upTo = Math.max(written, offsetOf(morph));
      done += `${host.slice(written, upTo)}<${show(morph)}>`;
      written = upTo;
    } else {
      done += host.slice(written) + (i === 0 ? '' : morph.boundary || '-');
      host = show(morph);
      written = 0;
    }
  });
  return done + host.slice(written);
}

/** Writes morphs as one token, such as `esyu-bi-ł`. */
export function formatSegmentation(morphs: readonly Morph[]): string {
  return join(
    morphs,
    (morph) => unbroken(morph.form, '_', morphs.length === 1),
    ({ infix }) => infix?.offset ?? Infinity,
  );
}

/** Writes a word's gloss as one token, such as `brother-PL-CONT.ESS`, with `***` for what is missing. */
export function formatGloss({ morphs, gloss }: Pick<Word, 'morphs' | 'gloss'>): string {
  if (gloss !== undefined) return gloss.replace(/\s+/g, '.') || GAP;
  return formatLabels(morphs, (morph) => morph.gloss);
}

/** Writes one value of each morph as one token, as its glosses are written. */
export function formatLabels(
  morphs: readonly Morph[],
  labelOf: (morph: Morph) => string | undefined,
): string {
  if (morphs.every((morph) => labelOf(morph) === undefined)) return GAP;
  const token = join(
    morphs,
    (morph) => unbroken(labelOf(morph) ?? GAP, '.', morphs.length === 1),
    ({ infix }) => (infix?.glossFirst ? 0 : Infinity),
  );
  return token || GAP;
}
