import { assertSameSentenceCount, type Corpus, type Format } from '../format.js';
import type { Sentence } from '../model.js';
import { withoutBlanks } from '../shared/choices.js';
import { alignmentProblems } from '../tiers.js';
import { joined, rootName, type XmlSource } from '../xml/index.js';
import { hasMarksOnGlosses, type ImportOptions } from './entries.js';
import { languagesFor, languagesOf, type LanguageOptions } from './languages.js';
import { PhraseReader } from './read.js';
import { scan, type Phrase } from './scan.js';
import { PhraseUpdater } from './update.js';
import { writeFlextext } from './write.js';

export interface FlextextOptions extends LanguageOptions, ImportOptions {}

function read(source: XmlSource, options: FlextextOptions = {}): Corpus {
  const { visitor, choice } = scan(source, options, ({ languages }) => {
    const reader = new PhraseReader(languages);
    const sentences: Sentence[] = [];
    return { sentences, phrase: (phrase: Phrase) => void sentences.push(reader.sentence(phrase)) };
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

function write(sentences: readonly Sentence[], options: FlextextOptions = {}): string {
  return writeFlextext(sentences, {
    ...languagesFor(sentences, options),
    marksOnGlosses: hasMarksOnGlosses(sentences),
    importable: options.importable,
  });
}

function update(
  source: string,
  sentences: readonly Sentence[],
  options: FlextextOptions = {},
): string[] {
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
  write,
  update: (...given) => joined(update(...given)),
  inPieces: { read, update },
};
