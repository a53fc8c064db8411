import { GlosskitError } from '@glosskit/core';
import type { FittedDictionary, Replacement } from '@glosskit/dict-postcorrect';
import type { Glosser, LexicalEntry, Sentence } from '@glosskit/igt-format';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { encodingOption } from '../options.js';
import { inFile, warn } from './failures.js';
import { readText } from './input.js';

export interface DictionaryFlags {
  dictionary?: string;
  dictionaryLanguage?: string;
  dictionaryForm?: string;
  dictionaryGloss?: string;
  dictionaryVariant?: string[];
  dictionaryReplace?: Replacement[];
  dictionaryEncoding?: string;
}

/** A dictionary's two uses. Each says on standard error what it did. */
export interface LoadedDictionary {
  /** For training: the entries in the corpus's spelling and style. */
  entriesFor(corpus: readonly Sentence[]): LexicalEntry[];
  /** For glossing: the glosser's output, post-corrected. */
  correct(glossed: readonly Sentence[], glosser: Pick<Glosser, 'knowsMorph'>): Sentence[];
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
    .option('--dictionary <file>', 'a CSV, TSV, LIFT or SFM dictionary')
    .option('--dictionary-language <name>', "its gloss language (default: the corpus's)")
    .option('--dictionary-form <field>', 'its column or marker for headwords')
    .option('--dictionary-gloss <field>', 'its column or marker for glosses')
    .option(
      '--dictionary-variant <field>',
      'its column or marker for variants (repeatable)',
      (field: string, earlier: string[] = []) => [...earlier, field],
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

/** The dictionary has an encoding option of its own, which a fault must name. */
function readSource(path: string, encoding?: string): Promise<string> {
  return readText(path, encoding).catch((error: unknown) => {
    if (!(error instanceof GlosskitError) || error.code !== 'invalid-bytes') throw error;
    const { code, message, line } = error;
    const remedy =
      'Save a spreadsheet as CSV UTF-8, or name the encoding, as in ' +
      '--dictionary-encoding windows-1252 or --dictionary-encoding utf-16le.';
    throw new GlosskitError({ code, message, remedy, line, file: path });
  });
}

/** Reads the file that `--dictionary` names, if any. */
export async function loadDictionary(
  flags: DictionaryFlags,
): Promise<LoadedDictionary | undefined> {
  const path = flags.dictionary;
  if (path === undefined) return undefined;
  const [{ fitDictionary, postCorrect, toLexicalEntries }, { readDictionary }] = await Promise.all([
    import('@glosskit/dict-postcorrect'),
    import('@glosskit/dict-postcorrect/node'),
  ]);
  const source = await readSource(path, flags.dictionaryEncoding);
  const dictionary = await inFile(path, () =>
    readDictionary(source, {
      glossLanguage: flags.dictionaryLanguage,
      formField: flags.dictionaryForm,
      glossField: flags.dictionaryGloss,
      variantFields: flags.dictionaryVariant,
    }),
  );
  warn(path, dictionary.problems);
  const options = { replacements: flags.dictionaryReplace };
  return {
    entriesFor(corpus) {
      const fitted = fitDictionary(dictionary, corpus, options);
      process.stderr.write(`${path}: ${describeFit(fitted)}.\n`);
      return toLexicalEntries(fitted);
    },
    correct(glossed, glosser) {
      const { sentences, corrections, fitted } = postCorrect(glossed, dictionary, glosser, options);
      process.stderr.write(`${path}: ${describeFit(fitted)}; ${corrections.length} corrected.\n`);
      return sentences;
    },
  };
}
