import { OUTSIDE, UNMARKED, type Sentence, type Token } from '../model.js';

/** Styles a stretch of text and its brackets, given its language. */
export type Paint = (text: string, language: string) => string;

function labelOf({ language = UNMARKED, entity = OUTSIDE, codeClass = OUTSIDE }: Token): string {
  const named = entity === OUTSIDE ? language : `${language}:${entity.slice(2)}`;
  return codeClass === OUTSIDE ? named : `${named}:${codeClass.slice(2)}`;
}

const startsSpan = ({ entity = OUTSIDE, codeClass = OUTSIDE }: Token): boolean =>
  entity.startsWith('B-') || codeClass.startsWith('B-');

/** Control characters would be commands to a terminal. */
const printable = (text: string): string =>
  /[^\S ]|\p{Cc}/u.test(text) ? text.replace(/\s/g, ' ').replace(/\p{Cc}/gu, '\uFFFD') : text;

/**
 * Shows a sentence for reading.
 *
 * @example
 * formatBrackets(tagged); // '[gn Aha] [ne:loc Luque-pe] [es:cc por la tarde]'
 */
export function formatBrackets(
  { text, tokens }: Sentence,
  paint: Paint = (plain) => plain,
): string {
  const groups: { label: string; language: string; gap: string; text: string }[] = [];
  tokens.forEach((token, at) => {
    const gap =
      at === 0
        ? ''
        : tokens[at - 1].start === token.start
          ? ' '
          : text.slice(tokens[at - 1].end, token.start);
    const label = labelOf(token);
    const last = groups.at(-1);
    if (last?.label === label && !startsSpan(token)) last.text += gap + token.form;
    else groups.push({ label, language: token.language ?? UNMARKED, gap, text: token.form });
  });
  const shown = groups.map(({ label, language, gap, text: words }) => {
    if (label === UNMARKED) return printable(gap + words);
    return printable(gap) + paint(printable(`[${label} ${words}]`), language);
  });
  return shown.join('');
}
