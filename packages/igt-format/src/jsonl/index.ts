import { GlosskitError } from '@glosskit/core';
import * as v from 'valibot';
import { TextPacker } from '../encoding/packed-text.js';
import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import { CorpusSize, tooLarge } from '../limits.js';
import { linesIn, type Line } from '../lines.js';
import type { Morph, Sentence, Word } from '../model.js';
import { joined, type LongText, type Pieces } from '../pieces.js';
import { alignmentProblems } from '../tiers.js';
import { sentenceSchema } from './schema.js';

/** A shorter line cannot be nested too deeply to write again. */
const LONG_LINE = 4000;
/** With lists. A glossed word with its alternatives has about 16. */
const MOST_OBJECTS = 20_000_000;

function invalid(message: string, line: number): GlosskitError {
  const remedy = 'Write one JSON object on each line, with "text" and, optionally, "words".';
  return new GlosskitError({ code: 'invalid-jsonl', message, remedy, line });
}

function sentenceOf({ text, number }: Line): Sentence {
  let value: unknown;
  try {
    // A reviver is slow, and is needed only for nulls and to refuse deep nesting.
    const isPlain = !text.includes('null') && text.length < LONG_LINE;
    value = JSON.parse(text, isPlain ? undefined : (_, field: unknown) => field ?? undefined);
  } catch {
    throw invalid('This line is not valid JSON, or is nested too deeply.', number);
  }
  const result = v.safeParse(sentenceSchema, value, { abortEarly: true });
  if (result.success) return { ...result.output, line: number };
  const [issue] = result.issues;
  throw invalid(`${v.getDotPath(issue) ?? 'The sentence'}: ${issue.message}.`, number);
}

function* filledLines(source: Pieces): Generator<Line> {
  for (const line of linesIn(source)) if (line.text.trim() !== '') yield line;
}

function* sentencesIn(source: Pieces): Generator<Sentence> {
  const size = new CorpusSize();
  let objects = 0;
  for (const line of filledLines(source)) {
    // Alternatives and an application's own fields take memory too.
    const opening = /[[{]/g;
    while (opening.test(line.text))
      if (++objects > MOST_OBJECTS) throw tooLarge('objects and lists', MOST_OBJECTS);
    yield size.add(sentenceOf(line));
  }
}

/** Beside a guessed gloss, a value with no origin reads as a guess, so a person's must say so. */
function withStatedOrigins(word: Word): Word {
  const isUnclear = ({ origin, partOfSpeech, lexeme }: Morph): boolean =>
    origin === 'model' && (partOfSpeech ?? lexeme) !== undefined;
  if (!word.morphs.some(isUnclear)) return word;
  const stated = (morph: Morph): Morph => ({
    ...morph,
    partOfSpeechOrigin: morph.partOfSpeech ? (morph.partOfSpeechOrigin ?? 'person') : undefined,
    lexemeOrigin: morph.lexeme && (morph.lexemeOrigin ?? 'person'),
  });
  return {
    ...word,
    morphs: word.morphs.map((morph) => (isUnclear(morph) ? stated(morph) : morph)),
  };
}

function serialize({ line, ...sentence }: Sentence): string {
  return JSON.stringify({ ...sentence, words: sentence.words.map(withStatedOrigins) });
}

/** Also claims a JSON array, or lines under a title, so that they get an error that says why. */
function detect(source: string): boolean {
  return /^\s*(\[\s*)?\{\s*"/.test(source) || /^\{ ?"\w+":.*\}$/m.test(source.slice(0, 10_000));
}

function read(source: Pieces): Corpus {
  const sentences = [...sentencesIn(source)];
  return { sentences, problems: sentences.flatMap(alignmentProblems) };
}

function write(sentences: readonly Sentence[]): Pieces {
  const written = new TextPacker();
  for (const sentence of sentences) written.add(`${serialize(sentence)}\n`);
  return written.finish();
}

function update(source: LongText, sentences: readonly Sentence[]): Pieces {
  const written = new TextPacker();
  let [count, copied] = [0, 0];
  for (const line of filledLines(source)) {
    if (count++ >= sentences.length) continue;
    const text = serialize(sentences[count - 1]);
    const isSame = text === line.text || text === serialize(sentenceOf(line));
    written.add(source.slice(copied, line.start));
    written.add(isSame ? line.text : text);
    copied = line.start + line.text.length;
  }
  assertSameSentenceCount(count, sentences.length);
  written.add(source.slice(copied, Infinity));
  return written.finish();
}

/** JSON Lines: one {@link Sentence} a line, with nothing lost. */
export const jsonl: Format = {
  name: 'jsonl',
  extensions: ['.jsonl', '.ndjson'],
  detect,
  read,
  write: (sentences) => joined(write(sentences)),
  update: (source, sentences) => joined(update(source, sentences)),
  inPieces: { read, sentences: sentencesIn, write, update },
};
