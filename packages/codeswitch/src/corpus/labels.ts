import { splitTag } from '@glosskit/conllu';
import { GlosskitError } from '@glosskit/core';
import { isGuess } from '../guesses.js';
import {
  NAME,
  OUTSIDE,
  SPAN_LAYERS,
  type Labels,
  type Layer,
  type Sentence,
  type Token,
} from '../model.js';
import { assertTokenCount } from '../tokenize.js';

/** The labels in a combined tag, such as `ne-b-per`. A bare language leaves its spans unknown. */
export function labelsInTag(cell: string): Partial<Labels> {
  const tag = cell.trim().normalize();
  if (tag === '') return {};
  const parts = splitTag(tag);
  const labels: Partial<Labels> = { language: parts.language };
  for (const layer of SPAN_LAYERS) if (parts[layer] !== OUTSIDE) labels[layer] = parts[layer];
  return labels;
}

/** A combined tag has an entity only on a name. Another word's guessed one gives way to its language. */
export function fittedToTag(token: Token): Token {
  const isUnfit = token.entity !== OUTSIDE && token.language?.toLowerCase() !== NAME;
  return isUnfit && isGuess(token, 'entity') ? { ...token, entity: OUTSIDE } : token;
}

/** The labels of a token whose layers are written apart. An empty one is unknown. */
export function labelsFrom(
  cellOf: (layer: Layer) => string | undefined,
  line?: number,
): Partial<Labels> {
  const labels: Partial<Labels> = {};
  const language = cellOf('language')?.trim().normalize();
  if (language) labels.language = language;
  for (const layer of SPAN_LAYERS) {
    const label = cellOf(layer)?.trim().normalize();
    if (!label) continue;
    if (!/^(?:O$|[BI]-.)/.test(label)) {
      const message = `"${label}" is not a span label.`;
      const remedy = 'Write B-class on the first word of a span and I-class on the rest.';
      throw new GlosskitError({ code: 'invalid-label', message, remedy, line });
    }
    labels[layer] = label;
  }
  return labels;
}

/** A token's label as a table shows it: empty if it is unknown, or outside every span. */
export const shownLabel = (token: Token, layer: Layer): string =>
  layer !== 'language' && token[layer] === OUTSIDE ? '' : (token[layer] ?? '');

export type Labelled = Omit<Token, 'start' | 'end'>;

/** The labelled words as the tokens of the text, if they spell all of it. */
export function laidOver(text: string, words: readonly Labelled[]): Token[] | undefined {
  const gap = /[\s\p{Cf}\p{Cc}]/u;
  const tokens: Token[] = [];
  let start = 0;
  for (const word of words) {
    while (!text.startsWith(word.form, start) && gap.test(text.charAt(start))) start++;
    if (!text.startsWith(word.form, start)) return undefined;
    tokens.push({ ...word, start, end: (start += word.form.length) });
  }
  return /[^\s\p{Cf}\p{Cc}]/u.test(text.slice(start)) ? undefined : tokens;
}

/** A sentence whose file has no text but its tokens. */
export function joinTokens(parts: readonly Labelled[], line: number | undefined): Sentence {
  assertTokenCount(parts.length, line);
  let end = -1;
  const tokens = parts.map((part) => ({
    ...part,
    start: end + 1,
    end: (end += 1 + part.form.length),
  }));
  return { text: parts.map(({ form }) => form).join(' '), tokens, line };
}

/** Adds the fields that have a name and a value. */
export function withFields(
  sentence: Sentence,
  fields: readonly (readonly [string, string])[],
): Sentence {
  const filled = fields.filter(([name, value]) => name !== '' && value !== '');
  return filled.length > 0 ? { ...sentence, fields: Object.fromEntries(filled) } : sentence;
}

/** The fields in comment lines of the form `# name = value`. */
export function fieldsInComments(comments: readonly string[]): [string, string][] {
  return comments.flatMap((comment) => {
    const [, name = '', value] = /^#\s+([^=]{1,80})=(.*)$/s.exec(comment) ?? [];
    const isField = !['', 'text', 'language_guesses', 'global.columns'].includes(name.trim());
    return isField ? [[name.trim(), value.trim()]] : [];
  });
}

export function assertSameTokens(lengths: readonly number[], sentences: readonly Sentence[]): void {
  const isSame = (length: number, at: number) => length === sentences[at].tokens.length;
  if (lengths.length === sentences.length && lengths.every(isSame)) return;
  throw new GlosskitError({
    code: 'different-text',
    message: 'These are not the sentences that the file holds.',
    remedy: 'Write them as a new file, with formatSentences.',
  });
}

/** Tagging and checking a file whole takes about 2 kB for each token. */
const MOST_TOKENS_AT_ONCE = 1_000_000;

export function assertFitsInMemory(tokens: number): void {
  if (tokens <= MOST_TOKENS_AT_ONCE) return;
  throw new GlosskitError({
    code: 'too-large',
    message: `The file has over ${MOST_TOKENS_AT_ONCE} tokens, the limit for one that is held whole.`,
    remedy: 'Split it, or use plain text or JSON Lines in UTF-8, which have no limit.',
  });
}
