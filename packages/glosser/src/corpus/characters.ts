// What kind of character a code unit is. Unicode patterns are slow, so each is tried once.

export const LETTER = 1;
export const MARK = 2;
export const NUMBER = 4;
export const UPPER = 8;
/** A small letter, or one of a script without case. */
export const LOWER = 16;
export const APOSTROPHE = 32;
/** Lowering its case, decomposing it or composing it with a neighbour may change it. */
export const VARIES = 64;
const TRIED = 128;

const PATTERNS: [trait: number, pattern: RegExp][] = [
  [LETTER, /\p{L}/u],
  [MARK, /\p{M}/u],
  [NUMBER, /\p{N}/u],
  [UPPER, /[\p{Lu}\p{Lt}]/u],
  [LOWER, /[\p{Ll}\p{Lo}]/u],
  [APOSTROPHE, /['’]/],
  [VARIES, /[\p{M}\u1100-\u11ff]/u],
];

const known = new Uint8Array(2 ** 16);

function workOut(text: string, at: number): number {
  const isSecondHalf = (text.codePointAt(at - 1) ?? 0) > 0xffff;
  const code = text.codePointAt(isSecondHalf ? at - 1 : at) ?? 0;
  const character = String.fromCodePoint(code);
  let traits = character.toLowerCase().normalize('NFD') === character ? TRIED : TRIED | VARIES;
  for (const [trait, pattern] of PATTERNS) if (pattern.test(character)) traits |= trait;
  if (code < 0xd800 || (code > 0xdfff && code <= 0xffff)) known[code] = traits;
  return traits;
}

/** The traits of the character that this code unit belongs to. */
export const traitsAt = (text: string, at: number): number =>
  known[text.charCodeAt(at)] || workOut(text, at);

/** The first place from `start` whose character has none of the traits, or the end. */
export function skip(text: string, start: number, traits: number): number {
  let at = start;
  while (at < text.length && traitsAt(text, at) & traits) at++;
  return at;
}

/** The first place from `start` whose character has any of the traits, or the end. */
export function seek(text: string, start: number, traits: number): number {
  let at = start;
  while (at < text.length && !(traitsAt(text, at) & traits)) at++;
  return at;
}

/** The last place before `end` whose character has any of the traits, or -1. */
export function seekBack(text: string, end: number, traits: number): number {
  let at = end - 1;
  while (at >= 0 && !(traitsAt(text, at) & traits)) at--;
  return at;
}

/** Whether the text is the same in NFC, in NFD, in lower case and without diacritics. */
export const isPlain = (text: string): boolean => seek(text, 0, VARIES) === text.length;
