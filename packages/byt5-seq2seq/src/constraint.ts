import type { Word } from '@glosskit/igt-format';
import { logSumExp } from '@glosskit/onnx';
import { utf8, type Codec } from './codec.js';

export const SPACE = 0x20;
export const HYPHEN = 0x2d;
export const EQUALS = 0x3d;
const END_OF_LINE = -1;

/** Decides which tokens may come next. It is immutable, so that beams can share it. */
export interface Constraint {
  /** The constraint after a token, or `undefined` if the token is not allowed. */
  after(id: number): Constraint | undefined;
  /** May change the next token's log probabilities. */
  adjust(logProbabilities: Float32Array): void;
}

/** What must follow a morph's gloss, and how long that gloss may be. */
interface Slot {
  terminator: number;
  /** The bytes that join glosses, and so cannot be in one. */
  joiners: readonly number[];
  mayBeEmpty: boolean;
  mostBytes: number;
}

interface Place {
  slot: number;
  bytes: number;
  /** How many continuation bytes the current character still needs, and the range of the next. */
  pending: number;
  low: number;
  high: number;
}

const startOf = (slot: number): Place => ({ slot, bytes: 0, pending: 0, low: 0, high: 0 });

/** Follows table 3-7 of the Unicode Standard, and leaves out the control characters. */
function afterByte(place: Place, byte: number, slots: readonly Slot[]): Place | undefined {
  const { slot, bytes, pending } = place;
  const next = (more: number, low = 0x80, high = 0xbf): Place => ({
    slot,
    bytes: bytes + 1,
    pending: more,
    low,
    high,
  });
  if (pending > 0) return byte >= place.low && byte <= place.high ? next(pending - 1) : undefined;
  const { terminator, joiners, mayBeEmpty, mostBytes } = slots[slot];
  if (byte === terminator) return bytes > 0 || mayBeEmpty ? startOf(slot + 1) : undefined;
  if (byte <= SPACE || joiners.includes(byte) || byte === 0x7f || bytes >= mostBytes)
    return undefined;
  if (byte < 0x80) return next(0);
  if (byte < 0xc2 || byte > 0xf4) return undefined;
  if (byte < 0xe0) return next(1, byte === 0xc2 ? 0xa1 : 0x80);
  if (byte < 0xf0) return next(2, byte === 0xe0 ? 0xa0 : 0x80, byte === 0xed ? 0x9f : 0xbf);
  return next(3, byte === 0xf0 ? 0x90 : 0x80, byte === 0xf4 ? 0x8f : 0xbf);
}

const FINISHED: Constraint = { after: () => undefined, adjust() {} };

/**
 * Returns a function that makes the constraint for some words: valid UTF-8, and exactly one gloss
 * for each morph. A gloss may be as long as `longestGloss` bytes, or as a copy of its morph.
 */
export function glossConstraints(
  codec: Codec,
  endId: number,
  longestGloss: number,
  joiners: readonly number[] = [HYPHEN],
): (words: readonly Word[]) => Constraint {
  const terminatorIds = new Map([[END_OF_LINE, endId]]);
  for (const byte of [SPACE, ...joiners]) {
    const id = codec.idOfByte(byte);
    if (id !== undefined) terminatorIds.set(byte, id);
  }

  function at(place: Place, slots: readonly Slot[], isFirstToken = false): Constraint {
    return {
      after(id) {
        if (id === endId) return afterByte(place, END_OF_LINE, slots) && FINISHED;
        const bytes = codec.bytesOf(id);
        if (!bytes?.length) return undefined;
        // SentencePiece starts a line with a space.
        const skipped = isFirstToken && codec.kind === 'subwords' && bytes[0] === SPACE ? 1 : 0;
        let next: Place | undefined = place;
        for (let i = skipped; next && i < bytes.length; i++)
          next = afterByte(next, bytes[i], slots);
        return next && at(next, slots);
      },
      // A model that ends a gloss with the wrong mark still means to end it. Forbidding that mark
      // without passing its probability on would make the model run on into nonsense.
      adjust(logProbabilities) {
        const required = terminatorIds.get(slots[place.slot].terminator);
        if (required === undefined || place.bytes === 0) return;
        const all = Float32Array.from(terminatorIds.values(), (id) => logProbabilities[id]);
        logProbabilities[required] = Math.min(0, logSumExp(all));
      },
    };
  }

  return (words) => {
    const slots = words.flatMap(({ morphs }, w) =>
      morphs.map(({ form }, m): Slot => {
        const endOfWord = w === words.length - 1 ? END_OF_LINE : SPACE;
        const isClitic = morphs[m + 1]?.boundary === '=' && joiners.includes(EQUALS);
        const joiner = isClitic ? EQUALS : HYPHEN;
        return {
          terminator: m < morphs.length - 1 ? joiner : endOfWord,
          joiners,
          mayBeEmpty: form === '',
          mostBytes: Math.max(longestGloss, utf8.encode(form).length),
        };
      }),
    );
    return at(startOf(0), slots, true);
  };
}
