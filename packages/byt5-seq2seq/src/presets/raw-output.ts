// Reads what a published glosser writes for text that has no segmentation.
import type { Problem } from '@glosskit/core';
import { matchKey } from '@glosskit/igt-format';
import type { Morph, ScoredGloss, Word } from '@glosskit/igt-format';
import { distance } from 'fastest-levenshtein';
import { isWritable, isWrittenWord, lineOf, misaligned, type Written } from '../output.js';

/** A word's morphs, and a gloss for each. */
export interface Guess {
  morphs: Morph[];
  glosses: ScoredGloss[];
}

const REMEDY = 'It is left as ???. Segment it, and the model gives each morph a gloss.';

/** Reads `COM(x)-buscar(tok)`. A gloss may have brackets of its own: `go(PL)(wa)`. */
function interleaved(parts: readonly Written[]): Guess | undefined {
  const guess: Guess = { morphs: [], glosses: [] };
  for (const { gloss: part, confidence, joiner } of parts) {
    const [, gloss, form] = /^(.+)\(([^()]*)\)$/.exec(part) ?? [];
    if (gloss === undefined || !isWritable(part)) return undefined;
    guess.morphs.push({ form, boundary: joiner ?? '' });
    guess.glosses.push({ gloss, confidence });
  }
  return guess.morphs.some(({ form }) => form !== '') ? guess : undefined;
}

/** With no morphs to go with, glosses are joined by periods (Leipzig rule 4). */
function wholeWord(parts: readonly Written[], { morphs }: Word): Guess | undefined {
  if (!parts.every(({ gloss }) => gloss !== '' && isWritable(gloss))) return undefined;
  const glosses = parts.map(({ gloss, confidence }) => ({
    gloss: gloss.replace(/^[¡¿"“«]+(?=.)|(?<=[^?])[.,;:!?"”»…]+$/g, ''),
    confidence,
  }));
  if (glosses.length === morphs.length) return { morphs, glosses };
  const form = morphs.map(({ boundary, form }) => (boundary === '<>' ? '' : boundary) + form);
  const gloss = glosses.map((each) => each.gloss).join('.');
  const confidence = glosses.reduce((product, each) => product * each.confidence, 1);
  return { morphs: [{ form: form.join(''), boundary: '' }], glosses: [{ gloss, confidence }] };
}

const lettersOf = (text: string): string =>
  matchKey(text)
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]/gu, '');

/** Morphs are often given in their underlying forms, so they need not spell a word exactly. */
const LEAST_LIKENESS = 0.6;

function likeness({ form }: Word, guess: Guess | undefined): number {
  if (!guess) return 0;
  const [a, b] = [form, guess.morphs.map((morph) => morph.form).join('')].map(lettersOf);
  const share = 1 - distance(a, b) / Math.max(a.length, b.length);
  return share >= LEAST_LIKENESS ? share : 0;
}

/** Pairs words, in order, with the guesses whose morphs spell them best. */
function bySpelling(words: readonly Word[], guesses: readonly (Guess | undefined)[]) {
  const best = Array.from({ length: words.length + 1 }, () => new Float64Array(guesses.length + 1));
  for (let w = words.length - 1; w >= 0; w--) {
    for (let g = guesses.length - 1; g >= 0; g--) {
      const paired = likeness(words[w], guesses[g]) + best[w + 1][g + 1];
      best[w][g] = Math.max(paired, best[w + 1][g], best[w][g + 1]);
    }
  }
  let g = 0;
  return words.map((word, w) => {
    for (; g < guesses.length; g++) {
      const own = likeness(word, guesses[g]);
      if (own > 0 && best[w][g] === own + best[w + 1][g + 1]) return guesses[g++];
      if (best[w][g] === best[w + 1][g]) break;
    }
    return undefined;
  });
}

/**
 * A guess for each word, or `undefined` where the output does not show which is its own. `words`
 * has no punctuation, and each has a provisional segmentation.
 */
export function readRaw(
  words: readonly Word[],
  written: readonly Written[][],
  { finished, interleaves }: { finished: boolean; interleaves: boolean },
): { guesses: (Guess | undefined)[]; problems: Problem[] } {
  const whole = finished ? written : written.slice(0, -1);
  const output = whole.filter(isWrittenWord);
  if (finished && output.length === words.length) {
    const guesses = output.map((parts, w) =>
      interleaves ? interleaved(parts) : wholeWord(parts, words[w]),
    );
    // A word left out and another added give the right count, but spell the words at other places.
    const spelt = interleaves ? bySpelling(words, guesses) : [];
    if (spelt.every((guess, w) => !guess || guess === guesses[w])) {
      const wrote = (w: number): string => JSON.stringify(lineOf([output[w]]));
      const problems = words.flatMap(({ form }, w) =>
        guesses[w] ? [] : misaligned(`The model wrote ${wrote(w)} for "${form}".`, REMEDY),
      );
      return { guesses, problems };
    }
  }
  const guesses = bySpelling(words, interleaves ? output.map(interleaved) : []);
  const lost = words.filter((_, w) => !guesses[w]).map(({ form }) => form);
  const what = finished ? 'does not line up with' : 'reached the length limit before';
  const message = `The model's output ${what} "${lost.join(' ')}": "${lineOf(output)}".`;
  return { guesses, problems: lost.length > 0 ? [misaligned(message, REMEDY)] : [] };
}
