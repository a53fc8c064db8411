import type { Problem } from '@glosskit/core';
import {
  formatSegmentation,
  isPunctuation,
  type ScoredGloss,
  type Word,
} from '@glosskit/igt-format';
import { textOf, type Codec } from './codec.js';
import { HYPHEN, SPACE } from './constraint.js';
import { repairPunctuation } from './punctuation.js';
import type { Generated } from './search.js';

/** A gloss as the model wrote it, with the mark that joins it to the one before. */
export interface Written extends ScoredGloss {
  joiner?: '-' | '=';
}

/**
 * Splits an output into words and glosses. A token's probability counts towards the gloss that it
 * first writes in, or else the one that it ends.
 */
export function glossesOf(
  { ids, logProbabilities }: Generated,
  codec: Codec,
  joiners: readonly number[] = [HYPHEN],
): Written[][] {
  let gloss: { bytes: number[]; score: number; joiner?: Written['joiner'] } = {
    bytes: [],
    score: 0,
  };
  const words = [[gloss]];
  ids.forEach((id, position) => {
    let bytes = codec.bytesOf(id) ?? new Uint8Array();
    if (position === 0 && codec.kind === 'subwords' && bytes[0] === SPACE)
      bytes = bytes.subarray(1);
    const ended = gloss;
    let written: typeof gloss | undefined;
    for (const byte of bytes) {
      if (byte === SPACE) words.push([]);
      if (byte === SPACE || joiners.includes(byte)) {
        const joiner = byte === SPACE ? undefined : byte === HYPHEN ? '-' : '=';
        words[words.length - 1].push((gloss = { bytes: [], score: 0, joiner }));
      } else {
        gloss.bytes.push(byte);
        written ??= gloss;
      }
    }
    (written ?? ended).score += logProbabilities[position];
  });
  return words.map((word) =>
    word.map(({ bytes, score, joiner }) => ({
      gloss: textOf(bytes),
      confidence: Math.exp(score),
      joiner,
    })),
  );
}

function repaired(words: readonly ScoredGloss[][]): ScoredGloss[][] {
  return words.flatMap((word) => {
    const last = word[word.length - 1];
    const [gloss, punctuation] = repairPunctuation(last.gloss).split(' ');
    if (punctuation === undefined) return [word];
    return [
      [...word.slice(0, -1), { ...last, gloss }],
      [{ confidence: last.confidence, gloss: punctuation }],
    ];
  });
}

export const lineOf = (words: readonly (readonly Written[])[]): string =>
  words.map((word) => word.map(({ joiner = '', gloss }) => joiner + gloss).join('')).join(' ');

/** Whether it is more than punctuation. `???` is a gloss, although it has no letter. */
export function isWrittenWord(word: readonly Written[]): boolean {
  const text = lineOf([word]);
  return text.includes('??') || (text !== '' && !isPunctuation(text));
}

/** Free decoding can write control characters, and bytes that are no UTF-8. */
export const isWritable = (gloss: string): boolean => !/[\p{Cc}\uFFFD]/u.test(gloss);

/** The paper repairs some languages only. Here it is done wherever it gives the right count. */
export function withRepair(output: ScoredGloss[][], wordCount: number): ScoredGloss[][] {
  if (output.length === wordCount) return output;
  const mended = repaired(output);
  return mended.length === wordCount ? mended : output;
}

const REMEDY = 'It is left as ???. Constrained decoding gives each morph one gloss.';
export function misaligned(message: string, remedy = REMEDY): Problem {
  return { code: 'misaligned-output', message, remedy };
}

/** Each word's glosses, or `undefined` where the output does not show which morph has which. */
export function align(
  words: readonly Word[],
  output: readonly ScoredGloss[][],
  finished: boolean,
): { glosses: (ScoredGloss[] | undefined)[]; problems: Problem[] } {
  if (!finished || output.length !== words.length) {
    const message = finished
      ? `The model wrote ${output.length} glosses for ${words.length} words: "${lineOf(output)}".`
      : 'The model had not finished this sentence at the length limit.';
    return { glosses: words.map(() => undefined), problems: [misaligned(message)] };
  }
  const problems: Problem[] = [];
  const glosses = words.map(({ morphs }, w) => {
    const isUsable = ({ gloss }: ScoredGloss, m: number): boolean =>
      gloss === '' ? morphs[m].form === '' : isWritable(gloss);
    if (output[w].length === morphs.length && output[w].every(isUsable)) {
      return output[w].map(({ gloss, confidence }) => ({ gloss, confidence }));
    }
    const wrote = JSON.stringify(lineOf([output[w]]));
    problems.push(misaligned(`The model wrote ${wrote} for "${formatSegmentation(morphs)}".`));
    return undefined;
  });
  return { glosses, problems };
}
