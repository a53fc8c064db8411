import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import { CorpusSize } from '../limits.js';
import type { Sentence } from '../model.js';
import { joined, type LongText, type Pieces } from '../pieces.js';
import { withoutBlanks } from '../shared/choices.js';
import { alignmentProblems } from '../tiers.js';
import { rootName } from '../xml/index.js';
import { hasMarksOnGlosses, type ImportOptions } from './entries.js';
import { languagesFor, languagesOf, type LanguageOptions } from './languages.js';
import { PhraseReader } from './read.js';
import { scan, type Phrase } from './scan.js';
import { PhraseUpdater } from './update.js';
import { writeFlextext } from './write.js';

export interface FlextextOptions extends LanguageOptions, ImportOptions {}

function readPhrases(source: Pieces, options: FlextextOptions = {}, isShared = false): Corpus {
  const { visitor, choice } = scan(source, options, ({ languages }) => {
    const reader = new PhraseReader(languages, isShared);
    const sentences: Sentence[] = [];
    const size = new CorpusSize();
    const phrase = (own: Phrase): void => void sentences.push(size.add(reader.sentence(own)));
    return { sentences, phrase };
  });
  const { sentences } = visitor;
  const { known, skipped } = choice;
  if (Object.keys(known).length > 0)
    for (const sentence of sentences) sentence.languages = { ...known };
  const choices = withoutBlanks({
    writingSystem: known.text,
    glossLanguage: known.gloss,
    translationLanguage: known.translation,
  });
  return { sentences, problems: sentences.flatMap(alignmentProblems), choices, skipped };
}

const read = (source: Pieces, options?: FlextextOptions): Corpus => readPhrases(source, options);

function write(sentences: readonly Sentence[], options: FlextextOptions = {}): Pieces {
  return writeFlextext(sentences, {
    ...languagesFor(sentences, options),
    marksOnGlosses: hasMarksOnGlosses(sentences),
    importable: options.importable,
  });
}

function update(
  source: LongText,
  sentences: readonly Sentence[],
  options: FlextextOptions = {},
): Pieces {
  const style = { marksOnGlosses: hasMarksOnGlosses(sentences), importable: options.importable };
  const { visitor } = scan(
    source,
    { ...options, meant: languagesOf(sentences) },
    ({ languages }) => new PhraseUpdater(source, sentences, { ...languages, ...style }),
  );
  assertSameSentenceCount(visitor.count, sentences.length);
  return visitor.editor.finish();
}

/** FieldWorks Language Explorer's interlinear XML. Guesses have `analysisStatus="guess"`. */
export const flextext: Format<FlextextOptions> = {
  name: 'flextext',
  extensions: ['.flextext'],
  detect: (source) => rootName(source) === 'document',
  read,
  write: (...given) => joined(write(...given)),
  update: (...given) => joined(update(...given)),
  inPieces: {
    read,
    sentences: (source, options) => readPhrases(source, options, true).sentences,
    write,
    update,
  },
};
