import type { Problem } from '@glosskit/core';
import { formatSegmentation, type ScoredGloss, type Word } from '@glosskit/igt-format';
import { textOf, type Codec } from './codec.js';
import { HYPHEN, SPACE } from './constraint.js';
import { repairPunctuation } from './punctuation.js';
import type { Generated } from './search.js';

/**
 * Splits an output into words and glosses. A token's probability counts towards the gloss that it
 * first writes in, or else the one that it ends.
 */
export function glossesOf({ ids, logProbabilities }: Generated, codec: Codec): ScoredGloss[][] {
  let gloss = { bytes: [] as number[], score: 0 };
  const words = [[gloss]];
  ids.forEach((id, position) => {
    let bytes = codec.bytesOf(id) ?? new Uint8Array();
    if (position === 0 && codec.kind === 'subwords' && bytes[0] === SPACE)
      bytes = bytes.subarray(1);
    const ended = gloss;
    let written: typeof gloss | undefined;
    for (const byte of bytes) {
      if (byte === SPACE) words.push([]);
      if (byte === SPACE || byte === HYPHEN) {
        words[words.length - 1].push((gloss = { bytes: [], score: 0 }));
      } else {
        gloss.bytes.push(byte);
        written ??= gloss;
      }
    }
    (written ?? ended).score += logProbabilities[position];
  });
  return words.map((word) =>
    word.map(({ bytes, score }) => ({ gloss: textOf(bytes), confidence: Math.exp(score) })),
  );
}

function repaired(words: readonly ScoredGloss[][]): ScoredGloss[][] {
  return words.flatMap((word) => {
    const last = word[word.length - 1];
    const [gloss, punctuation] = repairPunctuation(last.gloss).split(' ');
    if (punctuation === undefined) return [word];
    return [[...word.slice(0, -1), { ...last, gloss }], [{ ...last, gloss: punctuation }]];
  });
}

export const lineOf = (words: readonly ScoredGloss[][]): string =>
  words.map((word) => word.map(({ gloss }) => gloss).join('-')).join(' ');

/** The paper repairs some languages only. Here it is done wherever it gives the right count. */
export function withRepair(output: ScoredGloss[][], wordCount: number): ScoredGloss[][] {
  if (output.length === wordCount) return output;
  const mended = repaired(output);
  return mended.length === wordCount ? mended : output;
}

const REMEDY = 'It is left as ???. Constrained decoding gives each morph one gloss.';
const misaligned = (message: string): Problem => ({
  code: 'misaligned-output',
  message,
  remedy: REMEDY,
});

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
      gloss === '' ? morphs[m].form === '' : !/[\p{Cc}\uFFFD]/u.test(gloss);
    if (output[w].length === morphs.length && output[w].every(isUsable)) return output[w];
    const wrote = JSON.stringify(lineOf([output[w]]));
    problems.push(misaligned(`The model wrote ${wrote} for "${formatSegmentation(morphs)}".`));
    return undefined;
  });
  return { glosses, problems };
}
