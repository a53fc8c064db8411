// Files of labels go through the check that glossed text does: written, read back and compared.
import type { Sentence as Interlinear, Word } from '@glosskit/igt-format';
import { checkedConversion, checkedUpdate } from '@glosskit/igt-format/checking';
import type { Medium, Steps, Written } from '@glosskit/igt-format/checking';
import { withoutGuesses } from '../guesses.js';
import { UNMARKED, type Sentence, type Token } from '../model.js';
import { linesWith } from './lines.js';
import type { Codec, CorpusFormat, Reading, ReadOptions, WriteOptions } from './types.js';

export type AnyCodec<Content> = Codec<
  Content,
  Content | Promise<Content>,
  Reading | Promise<Reading>
>;

type Compared = Interlinear & { own: Sentence };

const IGNORE_CASE: readonly CorpusFormat[] = ['gua-spa', 'csv', 'xlsx'];

function wordOf(token: Token, format: CorpusFormat): Word {
  const lines = linesWith(undefined, token);
  if (format === 'conllu' && token.language === UNMARKED && !lines.language.origin)
    delete lines.language;
  if (IGNORE_CASE.includes(format))
    for (const line of Object.values(lines)) line.value = line.value.toLowerCase();
  // The letter keeps the check from passing over punctuation, which has labels here.
  return { form: `w${token.form}`, morphs: [], lines };
}

function compared(own: Sentence, format: CorpusFormat): Compared {
  const words = own.tokens.map((token) => wordOf(token, format));
  // A table of tokens numbers its sentences itself.
  const { sentence, ...metadata } = own.fields ?? {};
  return { text: own.text, words, line: own.line, metadata, own };
}

const hasGuesses = ({ words }: Interlinear): boolean =>
  words.some(({ lines = {} }) => Object.values(lines).some(({ origin }) => origin === 'model'));

/** The check takes the guesses out of a sentence in which they cannot be marked. */
function sentenceOf(sentence: Interlinear): Sentence {
  const { own } = sentence as Compared;
  return hasGuesses(sentence) ? own : withoutGuesses(own);
}

function mediumOf<Content>(
  format: CorpusFormat,
  codec: AnyCodec<Content>,
  options: ReadOptions,
  write: (sentences: readonly Sentence[]) => Content | Promise<Content>,
): Medium<Content> {
  const corpusOf = ({ sentences }: Reading) => ({
    sentences: sentences.map((sentence) => compared(sentence, format)),
    problems: [],
  });
  return {
    format,
    write: (sentences) => write(sentences.map(sentenceOf)),
    read(content) {
      const reading = codec.read(content, { ...options, from: format });
      return reading instanceof Promise ? reading.then(corpusOf) : corpusOf(reading);
    },
  };
}

/** Puts labels into the file that the sentences were read from. */
export function updating<Content>(
  format: CorpusFormat,
  codec: AnyCodec<Content>,
  source: Content,
  sentences: readonly Sentence[],
  options: ReadOptions,
): Steps<Written<Content>> {
  const medium = mediumOf(format, codec, options, (each) => codec.update(source, each, options));
  return checkedUpdate(
    medium,
    source,
    sentences.map((sentence) => compared(sentence, format)),
  );
}

/** Writes a new file. */
export function creating<Content>(
  format: CorpusFormat,
  codec: AnyCodec<Content>,
  sentences: readonly Sentence[],
  options: WriteOptions,
): Steps<Written<Content>> {
  const textColumn = options.rows === 'tokens' ? 'token' : 'text';
  const medium = mediumOf(format, codec, { textColumn }, (each) => codec.write(each, options));
  const worded = sentences.filter(({ tokens }) => tokens.length > 0);
  return checkedConversion(
    medium,
    worded.map((sentence) => compared(sentence, format)),
  );
}
