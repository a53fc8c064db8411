import type { Boundary, Morph, Word } from './model.js';

/** Holds the place of a missing segmentation or gloss in a line of text, as in Toolbox. */
export const GAP = '***';

/** Corpora also use `~`, `=` and `<>` inside forms and glosses, so narrower readings are tried too. */
const READINGS = [
  { separators: /([-=~])/, infixes: true },
  { separators: /([-=~])/, infixes: false },
  { separators: /([-=])/, infixes: false },
  { separators: /(-)/, infixes: false },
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
    morphs.push({ form: match[1], boundary: '<>', infix: { offset, glossFirst: offset === 0 } });
    removed += match[0].length;
  }
  return morphs;
}

function split(token: string, { separators, infixes }: Reading): Morph[] {
  if (/^[-=~]*$/.test(token)) return [{ form: token, boundary: '' }];
  const parts = token.split(separators);
  const morphs: Morph[] = [];
  for (let i = 0; i < parts.length; i += 2) {
    const boundary = (i === 0 ? '' : parts[i - 1]) as Boundary;
    if (infixes && parts[i].includes('<')) morphs.push(...splitInfixes(parts[i], boundary));
    else morphs.push({ form: parts[i], boundary });
  }
  return morphs;
}

/** Splits `b<um>ili-n=ka` into morphs, by Leipzig rules 2, 9 and 10. It splits a gloss likewise. */
export function parseSegmentation(segmentation: string): Morph[] {
  return split(segmentation, READINGS[0]);
}

function attach(morphs: Morph[], glosses: Morph[]): Morph[] {
  morphs.forEach((morph, i) => {
    const { form: gloss, infix } = glosses[i];
    if (gloss !== GAP && (gloss !== '' || morph.form === '')) morph.gloss = gloss;
    if (morph.infix && infix) morph.infix.glossFirst = infix.glossFirst;
  });
  return morphs;
}

/** Pairs each morph with its gloss, or returns `undefined` if the two break Leipzig rule 2. */
export function alignMorphs(segmentation: string, gloss: string): Morph[] | undefined {
  let sameCount: [Morph[], Morph[]] | undefined;
  for (const reading of READINGS) {
    const morphs = split(segmentation, reading);
    const glosses = split(gloss, reading);
    if (morphs.length !== glosses.length) continue;
    if (morphs.every((morph, i) => morph.boundary === glosses[i].boundary)) {
      return attach(morphs, glosses);
    }
    sameCount ??= [morphs, glosses];
  }
  return sameCount && attach(...sameCount);
}

/** Builds a word from its tokens on each tier. A gloss that does not align stays on the word. */
export function parseWord(form: string, segmentation?: string, gloss?: string): Word {
  const hasGloss = gloss !== undefined && gloss !== '' && gloss !== GAP;
  if (!segmentation || segmentation === GAP) {
    return hasGloss ? { form, morphs: [], gloss } : { form, morphs: [] };
  }
  if (!hasGloss) return { form, morphs: parseSegmentation(segmentation) };
  const morphs = alignMorphs(segmentation, gloss);
  return morphs ? { form, morphs } : { form, morphs: parseSegmentation(segmentation), gloss };
}

/** Keeps a form or gloss in one piece in a line of text: `sister-in-law` is `sister.in.law`. */
function unbroken(text: string, joiner: string, isWholeWord: boolean): string {
  if (isWholeWord && /^-+$/.test(text)) return text;
  return text.replace(/[\s-]+/g, joiner);
}

function join(
  morphs: readonly Morph[],
  show: (morph: Morph) => string,
  placeInfix: (host: string, infix: Morph, inserted: number) => number,
): string {
  let done = '';
  let host = '';
  let inserted = 0;
  morphs.forEach((morph, i) => {
    if (morph.boundary === '<>' && i > 0) {
      const at = placeInfix(host, morph, inserted);
      const infix = `<${show(morph)}>`;
      host = host.slice(0, at) + infix + host.slice(at);
      if (at < host.length - infix.length) inserted += infix.length;
    } else {
      done += host + (i === 0 ? '' : morph.boundary || '-');
      host = show(morph);
      inserted = 0;
    }
  });
  return done + host;
}

/** Writes morphs as one token, such as `esyu-bi-ł`. */
export function formatSegmentation(morphs: readonly Morph[]): string {
  return join(
    morphs,
    (morph) => unbroken(morph.form, '_', morphs.length === 1),
    (host, { infix }, inserted) => Math.min(host.length, (infix?.offset ?? Infinity) + inserted),
  );
}

/** Writes a word's gloss as one token, such as `brother-PL-CONT.ESS`, with `***` for what is missing. */
export function formatGloss({ morphs, gloss }: Pick<Word, 'morphs' | 'gloss'>): string {
  if (gloss !== undefined) return gloss.replace(/\s+/g, '.') || GAP;
  if (morphs.every((morph) => morph.gloss === undefined)) return GAP;
  const token = join(
    morphs,
    (morph) => unbroken(morph.gloss ?? GAP, '.', morphs.length === 1),
    (host, { infix }, inserted) => (infix?.glossFirst ? inserted : host.length),
  );
  return token || GAP;
}
