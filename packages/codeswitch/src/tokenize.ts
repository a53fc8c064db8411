import { GlosskitError } from '@glosskit/core';
import { LIMITS, linesOf } from '@glosskit/igt-format';
import type { Sentence, Token } from './model.js';

/** What people type for an apostrophe or a glottal stop, such as Guarani's puso. */
export const APOSTROPHES = "'’‘‛ʼʻʽˈʹꞌꞋ´`′＇";

const LETTER = String.raw`[\p{L}\p{M}\p{N}]`;
const WEB_ADDRESS = String.raw`(?:https?://|www\.)[^\s<>"“”«»]*[^\s<>"“”«».,;:!?'’)\]…]`;
const EMAIL = String.raw`[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+`;
const EMOJI = String.raw`[\p{Extended_Pictographic}\p{Regional_Indicator}\p{Emoji_Modifier}]`;
const EMOJI_JOINER = String.raw`\u200D|\uFE0E|\uFE0F|\u20E3|[\u{E0020}-\u{E007F}]`;
/** A keyboard's stray accents and invisible joiners stay inside a word, as does 1,500 or 20:00. */
const WORD_JOINER = String.raw`[${APOSTROPHES}^~¨]{1,2}|[-‐‑_*\u00AD\p{Join_Control}]|(?<=\d)[.,:/](?=\d)`;
const WORD = `${LETTER}+(?:(?:${WORD_JOINER})${LETTER}+)*`;
/** A short cut for most tokens of the Latin script, which `WORD` would also find. */
const PLAIN_WORD = String.raw`[A-Za-z\u00F8-\u02AF\u00DF-\u00F6\u1E00-\u1EFF]+(?=[ ,])`;

/** The first that matches wins. */
const TOKEN = new RegExp(
  [
    PLAIN_WORD,
    WEB_ADDRESS,
    EMAIL,
    String.raw`(?:[#*\d]\uFE0F?\u20E3|${EMOJI})(?:${EMOJI}|${EMOJI_JOINER})*`,
    `[@#]_*${WORD}_*`,
    // Initials: EE.UU., and the J. of J. Pérez.
    String.raw`(?:(?:\p{Lu}\p{M}*){1,2}\.){2,8}|\p{Lu}\p{M}*\.(?= \S)`,
    String.raw`${WORD}(?:(?<=\d)[%°]|(?<=[A-Z])\$)?`,
    String.raw`(?:[:;=]['-]?(?:\)+|\(+|[DPOpov3/|*])|<3|\(\?\))(?!${LETTER})`,
    '[.!?…]+|[¡¿]+',
    String.raw`[^\s\p{Cf}\p{Cc}]\p{M}*`,
  ].join('|'),
  'gu',
);

export const isWebAddress = (form: string): boolean => /^(?:https?:\/\/|www\.)\S/i.test(form);

export function assertTokenCount(count: number, line?: number): void {
  if (count <= LIMITS.sentenceWords) return;
  throw new GlosskitError({
    code: 'too-large',
    message: `This sentence has more tokens than the limit of ${LIMITS.sentenceWords}.`,
    remedy: 'Split it into shorter sentences.',
    line,
  });
}

/** The first token of the text that starts at `from` or later. */
export function nextToken(text: string, from = 0): Token | undefined {
  TOKEN.lastIndex = from;
  const match = TOKEN.exec(text);
  return match ? { form: match[0], start: match.index, end: TOKEN.lastIndex } : undefined;
}

/**
 * Splits one sentence or post into tokens.
 *
 * @example
 * tokenize("¿Mba'e @ana?").tokens.map((token) => token.form); // ['¿', "Mba'e", '@ana', '?']
 */
export function tokenize(text: string, line?: number): Sentence {
  const tokens: Token[] = [];
  for (let token = nextToken(text); token; token = nextToken(text, token.end))
    assertTokenCount(tokens.push(token), line);
  return { text, tokens, line };
}

/** Reads raw text, with one sentence or post on each line. */
export function tokenizeLines(source: string): Sentence[] {
  return Array.from(linesOf(source), ({ text, number }) => tokenize(text, number)).filter(
    ({ tokens }) => tokens.length > 0,
  );
}
