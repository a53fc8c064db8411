import { GlosskitError, type Problem } from '@glosskit/core';
import { holdsAModel } from '@glosskit/core/node';
import { UNKNOWN_GLOSS, withoutGuesses } from '@glosskit/igt-format';
import type { Glosser, Sentence } from '@glosskit/igt-format';
import { sharingWords } from '@glosskit/igt-format/checking';
import { windowsOf } from '@glosskit/igt-format/glossing';
import type { Command } from 'commander';
import {
  addTaggerOptions,
  withTaggerOption,
  type TaggerFlags,
} from '../codeswitch/gloss-option.js';
import { listCorpus, loadCorpora } from '../io/corpora.js';
import { addDictionaryOptions, loadDictionary, type DictionaryFlags } from '../io/dictionary.js';
import { addReadOptions, addWriteOptions, outputFormat, saveDocument } from '../io/documents.js';
import type { LoadedDocument, WriteFlags } from '../io/documents.js';
import { eachDocument } from '../io/each-document.js';
import { inFile, warn, warnOfAll } from '../io/failures.js';
import { readText } from '../io/input.js';
import { addModelOptions, openGlosser, type ModelFlags } from '../io/models.js';
import { assertNotAnInput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import { addExamples, collect, parseProbability, parseWholeNumber } from '../options.js';

interface GlossFlags extends WriteFlags, ModelFlags, DictionaryFlags, TaggerFlags {
  minConfidence?: number;
  alternatives?: number;
  examples?: number;
  corpus?: string[];
  newMorphs?: boolean;
  refresh?: boolean;
}

function countGuesses(sentences: readonly Sentence[]): { all: number; unsure: number } {
  const counts = { all: 0, unsure: 0 };
  for (const { words } of sentences) {
    for (const { morphs } of words) {
      for (const { origin, gloss } of morphs) {
        if (origin !== 'model') continue;
        counts.all++;
        if (gloss === UNKNOWN_GLOSS) counts.unsure++;
      }
    }
  }
  return counts;
}

/** Counts the guesses in the file that was written, of which `earlier` were there before. */
function summarise(file: string, written: readonly Sentence[], earlier: number): string {
  const { all, unsure } = countGuesses(written);
  const kept =
    earlier > 0 ? ` That includes ${earlier} from before; --refresh guesses those again.` : '';
  return `${file}: ${all - unsure} morphs glossed, ${unsure} left as ${UNKNOWN_GLOSS}.${kept}\n`;
}

async function listNewMorphs(glossed: readonly Sentence[], glosser: Glosser): Promise<string> {
  const { newMorphs } = await import('@glosskit/glosser');
  const rows = newMorphs(glossed, glosser).map(({ form, count, gloss = '', line = '' }) =>
    [form, count, gloss, line].join('\t'),
  );
  return ['New morph\tCount\tGuess\tFirst line', ...rows, ''].join('\n');
}

/** Only these formats show alternatives, which take time to find. */
const SHOWS_ALTERNATIVES = ['jsonl', 'html'];

/** A glosser holds all that it knows of a text until the end, so a longer one is glossed in parts. */
const PART_WORDS = 50_000;

async function fillGaps(
  document: LoadedDocument,
  given: readonly Sentence[],
  glosser: Glosser,
  flags: GlossFlags,
  corpus: readonly Sentence[] | undefined,
): Promise<Sentence[]> {
  if (given.length === 0) {
    const remedy = 'Give a file with text; "glosskit inspect" shows what was read.';
    throw new GlosskitError({ code: 'no-sentences', message: 'There are no sentences.', remedy });
  }
  const { minConfidence, examples } = flags;
  const isShown = SHOWS_ALTERNATIVES.includes(outputFormat(document.format, flags));
  const alternatives = isShown || flags.dictionary ? flags.alternatives : 0;
  const options = { minConfidence, alternatives, examples, corpus };
  return withProgress(async ({ onProgress }) => {
    const parts: Sentence[][] = [];
    let done = 0;
    for await (const part of windowsOf(given, { window: Infinity, windowWords: PART_WORDS })) {
      const isWhole = part.length === given.length;
      if (!isWhole) onProgress?.({ stage: 'Glossing', done, total: given.length });
      const glossed = await glosser.gloss(part, { ...options, ...(isWhole && { onProgress }) });
      parts.push(sharingWords(glossed, part));
      done += part.length;
    }
    return parts.flat();
  });
}

async function gloss(paths: string[], flags: GlossFlags): Promise<void> {
  const corpusFiles = (await listCorpus(flags.corpus ?? [], flags)).map(({ path }) => path);
  const otherInputs = [...flags.model, flags.tagger, flags.dictionary, ...corpusFiles];
  await assertNotAnInput(flags.output, [...paths, ...otherInputs]);
  // A model in the text's place says more of the slip than a text in the model's does.
  if (await holdsAModel(paths[0])) await readText(paths[0]);
  const dictionary = await loadDictionary(flags);
  let current = paths[0];
  const onProblem = (problem: Problem): void => warnOfAll(current, [problem]);
  const glosser = await withTaggerOption(await openGlosser({ ...flags, onProblem }), flags);
  const corpus = flags.corpus && (await loadCorpora(flags.corpus, flags));
  if (flags.examples && !corpus && 'keepsTexts' in glosser && !glosser.keepsTexts)
    process.stderr.write('The model holds no sentences. For examples, name them with --corpus.\n');
  await eachDocument(paths, flags, otherInputs, async (document, output, inputs) => {
    const { path, sentences } = document;
    current = path;
    const given = flags.refresh ? sentences.map(withoutGuesses) : sentences;
    const predicted = await inFile(path, () =>
      fillGaps(document, given, glosser, { ...flags, ...output }, corpus),
    );
    warn(path, document.problems);
    const glossed = dictionary?.correct(predicted, glosser, given) ?? predicted;
    const writesLift = flags.lift ?? outputFormat(document.format, output) === 'lift';
    const lexicon = writesLift ? dictionary?.entriesFor(glossed) : undefined;
    const saved = await saveDocument(
      document,
      glossed,
      { ...output, lexicon, originals: sentences },
      inputs,
    );
    // An importable file does not tell guesses apart.
    const written = flags.importable === undefined ? saved.sentences : glossed;
    process.stderr.write(summarise(path, written, countGuesses(given).all));
    if (flags.newMorphs) process.stderr.write(await listNewMorphs(glossed, glosser));
  }).finally(() => glosser.dispose?.());
}

export function registerGloss(program: Command): void {
  const command = program
    .command('gloss')
    .description('fill in the missing segmentation and glosses of a text')
    .argument(
      '<file...>',
      'raw, segmented or partly glossed texts, folders of them, or - for standard input',
    );
  addModelOptions(command)
    .option('--refresh', 'make earlier guesses again, ??? included')
    .option('--min-confidence <p>', 'write ??? below this; 0 always guesses', parseProbability)
    .option('--alternatives <n>', 'ranked alternatives to keep in jsonl', parseWholeNumber)
    .option('--examples <n>', 'supporting examples for each, in jsonl', parseWholeNumber)
    .option('--corpus <path>', 'glossed texts to take those examples from (repeatable)', collect)
    .option('--new-morphs', 'list the morphs that are new to the model, on standard error')
    .action(gloss);
  addTaggerOptions(addDictionaryOptions(addWriteOptions(addReadOptions(command))));
  addExamples(command, [
    'gloss story.txt -m model.glosskit -o story-glossed.txt',
    'gloss texts/ -m model.glosskit --refresh -o glossed/',
    'gloss story.txt -m model.glosskit --to jsonl --alternatives 5 --examples 2 --corpus texts/',
    'gloss story.txt -m model.glosskit --min-confidence 0 --new-morphs',
  ]);
}
