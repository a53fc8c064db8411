// An updated file is read back and compared with what was meant, before anyone can save it.
import type { Problem } from '@glosskit/core';
import type { Sentence } from '../model.js';
import { differencesOf, isSameText } from './compare.js';
import type { Difference } from './differences.js';
import { Losses } from './losses.js';
import { compare, readSharing, unwritable, writeAndRead } from './read-back.js';
import type { Medium, Written } from './read-back.js';
import type { Steps } from './steps.js';

/** A fault that spoils the sentences near it hides theirs, which then take another round. */
const MOST_ROUNDS = 12;
/** How many sentences in a row a fault may have joined or made. */
const MOST_SLIPPED = 8;
const MISSING: Sentence = { text: '', words: [] };

/** Finds what the update got wrong, as against a change that the format has no place for. */
function faultOf(
  differences: readonly Difference[],
  meant: Sentence,
  original: Sentence,
): Difference | undefined {
  const asked = new Set(differencesOf(meant, original).map(({ what }) => what));
  // Where a file makes a word's spelling from its morphs, new morphs respell it.
  if (asked.has('morphs') || asked.has('segmentations')) asked.add('spellings of words');
  return differences.find(
    ({ how, what, isGuess }) =>
      how === 'wrong' || how === 'approved' || (how === 'lost' && !isGuess && !asked.has(what)),
  );
}

function notWritten({ what }: Difference, { line }: Sentence): Problem {
  return {
    code: 'not-written',
    message: `This sentence was left as it was, because its ${what} would not read back rightly.`,
    remedy: 'Check that its lines align, or write another format.',
    line,
  };
}

/** A guess that has no place in the file costs the person nothing. */
const isSerious = ({ how, isGuess }: Difference): boolean =>
  !isGuess || how === 'wrong' || how === 'approved';

type Places = [meant: number, read: number];

/** The nearest places after a fault from which the two lists agree again. */
function inStepAfter(
  meant: readonly Sentence[],
  read: readonly Sentence[],
  [i, j]: Places,
): Places | undefined {
  const agree = (own?: Sentence, other?: Sentence): boolean =>
    own && other ? isSameText(own, other) : own === other;
  const isInStep = ([a, b]: Places): boolean =>
    [0, 1, 2].every((ahead) => agree(meant[a + ahead], read[b + ahead]));
  for (let far = 1; far <= MOST_SLIPPED; far++) {
    for (let near = far; near >= 0; near--) {
      const [one, other]: Places[] = [
        [i + far, j + near],
        [i + near, j + far],
      ];
      if (isInStep(one)) return one;
      if (near > 0 && isInStep(other)) return other;
    }
  }
  return undefined;
}

class Update<Content> {
  readonly meant: Sentence[];
  readonly left = new Map<number, Problem>();

  constructor(
    private readonly medium: Medium<Content>,
    private readonly source: Content,
    sentences: readonly Sentence[],
    private originals?: readonly Sentence[],
  ) {
    this.meant = [...sentences];
  }

  /** Writes once. If anything comes back wrong, puts back the sentences to blame and returns nothing. */
  *attempt(): Steps<Written<Content> | undefined> {
    const { medium, meant } = this;
    const written = yield* writeAndRead(medium, meant);
    const read = written.sentences;
    const losses = new Losses();
    let lastFault = -1;
    for (let [i, j] = [0, 0]; i < meant.length; i++, j++) {
      const serious = compare(medium, meant[i], read.at(j) ?? MISSING).filter(isSerious);
      if (serious.length === 0) continue;
      // Callers may have edited the sentences that they read, so these are read anew.
      this.originals ??= yield* readSharing(medium, this.source, meant);
      const fault = faultOf(serious, meant[i], this.originals[i]);
      if (!fault) {
        losses.addAll(serious, meant[i].line);
        continue;
      }
      const next = inStepAfter(meant, read, [i, j]);
      if (!this.putBack(fault, this.originals, lastFault, i) && lastFault < 0)
        throw unwritable(medium, `Its ${fault.what} differ.`);
      lastFault = i;
      if (next && next[0] - i !== next[1] - j) [i, j] = [next[0] - 1, next[1] - 1];
      else if (!next && read.length - j !== meant.length - i) break;
    }
    if (lastFault >= 0 || read.length !== meant.length) return undefined;
    return { ...written, problems: [...written.problems, ...losses.problems(medium.format)] };
  }

  /** An untouched sentence can be spoilt only by a change before it, since the last fault. */
  private putBack(
    fault: Difference,
    originals: readonly Sentence[],
    after: number,
    at: number,
  ): boolean {
    for (let i = at; i > after; i--) {
      if (differencesOf(this.meant[i], originals[i]).length === 0) continue;
      this.left.set(i, notWritten(fault, originals[i]));
      this.meant[i] = originals[i];
      return true;
    }
    return false;
  }
}

/** Updates `source`. A sentence that does not come back is left as it was, and reported. */
export function* checkedUpdate<Content>(
  medium: Medium<Content>,
  source: Content,
  sentences: readonly Sentence[],
  originals?: readonly Sentence[],
): Steps<Written<Content>> {
  const update = new Update(medium, source, sentences, originals);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const written = yield* update.attempt();
    if (!written) continue;
    const reports = [...update.left].sort(([a], [b]) => a - b).map(([, problem]) => problem);
    return { ...written, problems: [...reports, ...written.problems] };
  }
  throw unwritable(medium, 'Its sentences differ.');
}
