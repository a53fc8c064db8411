// A token's mark repeats the labels that a model gave it, and how sure it was of the language:
// `gn@0.99`, `ne,B-loc@0.80`, or `,,B-cc@` where only the code class is a guess. A note holds the
// marks of a sentence, by word: `Che=gn@0.99 aha=gn@0.97`.
import { isGuess } from '../guesses.js';
import { LAYERS, OUTSIDE, SPAN_LAYERS, UNMARKED, type Labels, type Token } from '../model.js';

const escaped = (text: string): string => text.replace(/[\s%,@=|]/g, encodeURIComponent);
const unescaped = (text: string): string =>
  text.replace(/(?:%[0-9A-F]{2})+/g, (codes) =>
    new TextDecoder().decode(
      Uint8Array.from(codes.slice(1).split('%'), (code) => parseInt(code, 16)),
    ),
  );

/** Empty if the token shows no guess. No format spells out `O`, so it needs no mark. */
export function markOf(token: Token): string {
  if (!token.guess) return '';
  const labels = LAYERS.map((layer) =>
    isGuess(token, layer) && (layer === 'language' || token[layer] !== OUTSIDE)
      ? escaped(token[layer] ?? '')
      : '',
  );
  const confidence = labels[0] ? token.confidence?.language?.toFixed(2) : undefined;
  const text = labels.join().replace(/,+$/, '');
  return text && `${text}@${confidence ?? ''}`;
}

const MARK = /^([^\s,@]*)(?:,([^\s,@]*))?(?:,([^\s,@]*))?@([01](?:\.\d+)?)?$/;

export const isMark = (text: string): boolean => MARK.test(text);

/** Some formats keep no case. */
const isSame = (a?: string, b?: string): boolean =>
  a === b || a?.normalize().toLowerCase() === b?.normalize().toLowerCase();

/**
 * Records the guesses of a token that has just been read. If a person has changed one of them
 * since, the token is theirs; spans that were guessed for another language are then dropped.
 */
export function applyGuess(
  token: Token,
  guess: Partial<Labels>,
  confidence?: Token['confidence'],
): void {
  if (guess.language === UNMARKED) token.language ??= UNMARKED;
  const guessed = LAYERS.filter((layer) => guess[layer] !== undefined);
  const kept = guessed.filter((layer) => isSame(guess[layer], token[layer]));
  if (kept.length === guessed.length) {
    token.guess = Object.fromEntries(kept.map((layer) => [layer, token[layer]]));
    if (confidence) token.confidence = confidence;
  } else if (guess.language !== undefined && !kept.includes('language')) {
    for (const layer of SPAN_LAYERS) if (kept.includes(layer)) Reflect.deleteProperty(token, layer);
  }
}

export function applyMark(token: Token, mark: string): void {
  const match = MARK.exec(mark.trim());
  if (!match) return;
  const [language, entity, codeClass] = match
    .slice(1, 4)
    .map((each) => (each ? unescaped(each) : undefined));
  applyGuess(
    token,
    { language, entity, codeClass },
    match[4] ? { language: Number(match[4]) } : undefined,
  );
}

const keyOf = (form: string): string => form.normalize().replace(/\s+/g, '_');

/** Empty if the tokens show no guess. */
export function noteOf(tokens: readonly Token[]): string {
  const marks = tokens.map(markOf);
  const keys = tokens.map(({ form }) => keyOf(form));
  const guessed = new Set(keys.filter((_, at) => marks[at]));
  // A person's word that is spelt like a guessed one is listed too, so that they are told apart.
  return keys.flatMap((key, at) => (guessed.has(key) ? `${key}=${marks[at]}` : [])).join(' ');
}

const entriesOf = (note: string): [key: string, mark: string][] =>
  (note.match(/\S+/g) ?? []).map((entry) => {
    const equals = entry.lastIndexOf('=');
    return [entry.slice(0, Math.max(0, equals)), entry.slice(equals + 1)];
  });

/** Whether text is a note, and not a person's own words in a place of the same name. */
export const isNote = (text: string): boolean =>
  entriesOf(text).every(([key, mark]) => key !== '' && (mark === '' || isMark(mark)));

function append<Item>(lists: Map<string, Item[]>, key: string, item: Item): void {
  if (!lists.get(key)?.push(item)) lists.set(key, [item]);
}

/** Marks go by word, so adding or removing a token moves none. */
export function applyNote(tokens: readonly Token[], note: string): void {
  if (note === '') return;
  const [marks, alike] = [new Map<string, string[]>(), new Map<string, Token[]>()];
  for (const [key, mark] of entriesOf(note)) append(marks, keyOf(key), mark);
  for (const token of tokens) append(alike, keyOf(token.form), token);
  alike.forEach((own, key) => {
    const listed = marks.get(key) ?? [];
    if (listed.length === own.length)
      return own.forEach((token, at) => applyMark(token, listed[at]));
    // It is not known which one was added or removed, so any that fits a mark stays a guess.
    const different = [...new Set(listed)];
    const fits = (token: Token, mark: string): boolean => {
      const copy = { ...token };
      applyMark(copy, mark);
      return copy.guess !== undefined;
    };
    for (const token of own) applyMark(token, different.find((mark) => fits(token, mark)) ?? '');
  });
}

const NOTE_COMMENT = /^#\s*language_guesses\s*=(.*)$/s;

/** The note that a comment line holds, if it holds one. */
export function noteInComment(comment: string): string | undefined {
  const note = NOTE_COMMENT.exec(comment)?.[1];
  return note !== undefined && isNote(note) ? note : undefined;
}

/** The comment line for the tokens' note, or none. */
export function noteComments(tokens: readonly Token[]): string[] {
  const note = noteOf(tokens);
  return note ? [`# language_guesses = ${note}`] : [];
}
