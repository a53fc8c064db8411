import { GlosskitError, type Problem } from '@glosskit/core';
import type { FittedDictionary, Replacement } from '@glosskit/dict-postcorrect';
import type { Glosser, LexicalEntry, Sentence } from '@glosskit/igt-format';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { collect, encodingOption } from '../options.js';
import { inFile, warn } from './failures.js';
import { readBytes } from './input.js';

export interface DictionaryFlags {
  dictionary?: string;
  dictionaryLanguage?: string;
  dictionaryForm?: string;
  dictionaryGloss?: string;
  dictionaryVariant?: string[];
  dictionaryReplace?: Replacement[];
  dictionaryEncoding?: string;
  dictionarySheet?: string;
}

/** A dictionary's two uses. Each says on standard error what it did. */
export interface LoadedDictionary {
  /** For training: the entries in the corpus's spelling and style. */
  entriesFor(corpus: readonly Sentence[]): LexicalEntry[];
  /** For glossing: the glosser's output, post-corrected. Guesses that `given` already had stay. */
  correct(
    glossed: readonly Sentence[],
    glosser: Pick<Glosser, 'knowsMorph'>,
    given: readonly Sentence[],
  ): Sentence[];
}

function parseReplacement(value: string, earlier: Replacement[] = []): Replacement[] {
  const match = /^(.+?)=(.*)$/s.exec(value);
  if (!match) throw new InvalidArgumentError('Write it as FROM=TO, such as ng=ŋ.');
  return [...earlier, [match[1], match[2]]];
}

export function addDictionaryOptions(command: Command): Command {
  const encoding = new Option('--dictionary-encoding <name>', 'its encoding (default: utf-8)');
  encoding.parseArg = encodingOption().parseArg;
  return command
    .option('--dictionary <file>', 'a LIFT, SFM, Excel, CSV or TSV dictionary')
    .option('--dictionary-sheet <name>', 'its sheet, by name or number')
    .option('--dictionary-language <name>', "its gloss language (default: the corpus's)")
    .option('--dictionary-form <field>', 'its column or marker for headwords')
    .option('--dictionary-gloss <field>', 'its column or marker for glosses')
    .option(
      '--dictionary-variant <field>',
      'its column or marker for variants (repeatable)',
      collect,
    )
    .option('--dictionary-replace <from=to>', 'respell its forms (repeatable)', parseReplacement)
    .addOption(encoding);
}

function describeFit({ entries, glossLanguage, replacements }: FittedDictionary): string {
  const show = (text: string): string => (text ? `"${text.replace(/^\p{M}/u, '◌$&')}"` : 'nothing');
  return [
    `${new Set(entries.map((entry) => entry.source)).size} usable entries`,
    ...(glossLanguage ? [`glosses in ${glossLanguage}`] : []),
    ...replacements.map(([from, to]) => `${show(from)} read as ${show(to)}`),
  ].join(', ');
}

/** A dictionary's options have flags of their own, which a remedy must name. */
const FLAGS = new Map([
  ['encoding', 'dictionaryEncoding'],
  ['sheet', 'dictionarySheet'],
  ['formField', 'dictionaryForm'],
  ['glossField', 'dictionaryGloss'],
  ['variantFields', 'dictionaryVariant'],
]);

const reflagged = (problem: Problem): Problem => ({
  ...problem,
  option: FLAGS.get(problem.option ?? ''),
});

/** Reads the file that `--dictionary` names, if any. */
export async function loadDictionary(
  flags: DictionaryFlags,
): Promise<LoadedDictionary | undefined> {
  const path = flags.dictionary;
  if (path === undefined) return undefined;
  const { fitDictionary, openDictionary, postCorrect, toLexicalEntries } =
    await import('@glosskit/dict-postcorrect');
  const dictionary = await inFile(path, async () =>
    openDictionary(await readBytes(path), {
      name: path,
      encoding: flags.dictionaryEncoding,
      sheet: flags.dictionarySheet,
      glossLanguage: flags.dictionaryLanguage,
      formField: flags.dictionaryForm,
      glossField: flags.dictionaryGloss,
      variantFields: flags.dictionaryVariant,
    }).catch((error: unknown) => {
      throw error instanceof GlosskitError ? new GlosskitError(reflagged(error.toJSON())) : error;
    }),
  );
  warn(path, dictionary.problems.map(reflagged));
  const options = { replacements: flags.dictionaryReplace };
  return {
    entriesFor(corpus) {
      const fitted = fitDictionary(dictionary, corpus, options);
      process.stderr.write(`${path}: ${describeFit(fitted)}.\n`);
      return toLexicalEntries(fitted);
    },
    correct(glossed, glosser, given) {
      const { sentences, corrections, fitted } = postCorrect(glossed, dictionary, glosser, {
        ...options,
        given,
      });
      process.stderr.write(`${path}: ${describeFit(fitted)}; ${corrections.length} corrected.\n`);
      return sentences;
    },
  };
}
