// Carries a person's analyses over when words are respelt, split or joined.
import { isPunctuation, matchKey, type Morph, type Word } from '@glosskit/igt-format';
import { distance } from 'fastest-levenshtein';
import { bareForm, keyOf } from '../review/words.js';

const blank = (form: string): Word => ({ form, morphs: [] });
const spelling = (text: string): string => matchKey(text.toLowerCase());
const spellingOf = (morphs: readonly Morph[]): string =>
  spelling(morphs.map(({ form }) => form).join(''));

/** Whether one is a slip for the other, rather than another word. */
function isAlike(a: string, b: string): boolean {
  return distance(a, b) <= Math.max(a.length, b.length) / 2;
}

/** Where the morphs spell the word, a slip inside one of them is mended there too. */
function respeltMorphs({ form, morphs }: Word, next: string): Morph[] {
  const [old, mended] = [keyOf({ form }), keyOf({ form: next })];
  if (old === mended || spellingOf(morphs) !== old) return morphs;
  let start = 0;
  const fits = morphs.map((morph) => {
    const end = start + spelling(morph.form).length;
    const [before, after] = [old.slice(0, start), old.slice(end)];
    start = end;
    const isAround = mended.startsWith(before) && mended.endsWith(after);
    return isAround ? mended.slice(before.length, mended.length - after.length) : '';
  });
  const at = fits.findIndex((piece) => piece !== '');
  if (at < 0) return morphs;
  // The morph keeps the capital, and the composed or decomposed letters, that it had.
  const own = morphs[at].form;
  const cased =
    own === own.toLowerCase() ? fits[at] : fits[at].replace(/^./u, (c) => c.toUpperCase());
  const isDecomposed = next !== matchKey(next);
  return morphs.with(at, { ...morphs[at], form: isDecomposed ? cased.normalize('NFD') : cased });
}

function withBoundary(morphs: readonly Morph[], boundary: Morph['boundary']): Morph[] {
  return morphs.map((morph, i) => (i === 0 ? { ...morph, boundary } : morph));
}

function joined(words: readonly Word[], form: string): Word {
  const word = blank(form);
  if (words.some(({ morphs, gloss }) => morphs.length > 0 || gloss !== undefined)) {
    word.morphs = words.flatMap(({ form: own, morphs, gloss }, i) => {
      const whole: Morph = { form: bareForm(own), boundary: '', ...(gloss && { gloss }) };
      return withBoundary(morphs.length > 0 ? morphs : [whole], i === 0 ? '' : '-');
    });
  }
  const meanings = words.flatMap(({ meaning }) => meaning ?? []);
  if (meanings.length > 0) word.meaning = meanings.join(' ');
  if (words.some(({ origin }) => origin === 'model')) word.origin = 'model';
  return word;
}

/** Shares the morphs out, cutting where they come closest to spelling each new word. */
function split(word: Word, forms: readonly string[]): Word[] {
  let rest = word.morphs;
  return forms.map((form, i) => {
    const later = forms.slice(i + 1).map((own) => keyOf({ form: own }));
    const cost = (cut: number): number =>
      distance(spellingOf(rest.slice(0, cut)), keyOf({ form })) +
      distance(spellingOf(rest.slice(cut)), later.join(''));
    const cuts = [...rest.keys(), rest.length].filter((cut) => rest[cut]?.boundary !== '<>');
    const cut =
      later.length === 0 ? rest.length : cuts.reduce((a, b) => (cost(b) < cost(a) ? b : a));
    const own = rest.slice(0, cut);
    rest = rest.slice(cut);
    // A cut through the middle of a morph leaves its gloss true of neither half.
    const isWhole = own.length > 0 && (word.morphs.length > own.length || forms.length === 1);
    if (!isWhole) return blank(form);
    return { form, morphs: withBoundary(own, ''), ...(word.origin && { origin: word.origin }) };
  });
}

function rewordedWords(old: readonly Word[], forms: readonly string[]): Word[] {
  const keys = forms.map((form) => keyOf({ form }));
  if (old.length !== forms.length && isAlike(old.map(keyOf).join(''), keys.join(''))) {
    const lengths = [old.map(keyOf), keys].map((own) => own.join('').length);
    const isRegrouped = Math.abs(lengths[0] - lengths[1]) <= 1;
    if (isRegrouped && forms.length === 1) return [joined(old, forms[0])];
    if (isRegrouped) return split(joined(old, ''), forms);
  }
  let next = 0;
  return forms.map((form, i) => {
    const at = old.findIndex((word, own) => own >= next && isAlike(keyOf(word), keys[i]));
    if (at < 0) return blank(form);
    next = at + 1;
    return { ...old[at], form, morphs: respeltMorphs(old[at], form) };
  });
}

/** The words that `forms` spell, with the analyses of `old` wherever those still hold. */
export function reworded(old: readonly Word[], forms: readonly string[]): Word[] {
  const words = rewordedWords(
    old.filter(({ form }) => !isPunctuation(form)),
    forms.filter((form) => !isPunctuation(form)),
  );
  let next = 0;
  return forms.map((form) => (isPunctuation(form) ? blank(form) : words[next++]));
}
