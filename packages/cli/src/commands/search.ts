import type { Hit, Query } from '@glosskit/corpus';
import { pathsOf } from '@glosskit/igt-format/node';
import { Option, type Command } from 'commander';
import { block, BRACKETS, counted, harmless, placeOf } from '../corpus/display.js';
import { loadTexts } from '../corpus/texts.js';
import { addReadOptions, addWriteOptions, outputFormat, saveSentences } from '../io/documents.js';
import type { WriteFlags } from '../io/documents.js';
import { writeOutput } from '../io/output.js';
import { addExamples, parseWholeNumber } from '../options.js';
import { formatTable } from '../reports/table.js';

interface SearchFlags extends WriteFlags, Omit<Query, 'partOfSpeech' | 'syntax'> {
  pos?: string;
  regex?: boolean;
  exact?: boolean;
  count?: boolean;
  json?: boolean;
  limit?: number;
}

function clock(milliseconds: number): string {
  const tenths = Math.round(milliseconds / 100);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

function heading(hit: Hit): string {
  const { id, speaker, time } = hit.example;
  const span = time && `${clock(time.start)}–${clock(time.end)}`;
  return [placeOf(hit), id, speaker, span].filter(Boolean).join('  ');
}

const asJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

async function counts(hits: readonly Hit[], { json, limit }: SearchFlags): Promise<string> {
  const { countHits } = await import('@glosskit/corpus');
  const all = countHits(hits);
  const forms = all.forms.slice(0, limit);
  if (json) return asJson({ ...all, forms });
  const byForm = forms.map(({ form, gloss = '', count }) => [form, gloss, count]);
  const byFile = all.files.map(({ file, count }) => [file, count]);
  const clean = (rows: (string | number)[][]) =>
    rows.map((row) => row.map((cell) => harmless(`${cell}`)));
  return [
    `${counted(all.matches, 'match', 'matches')} in ${counted(all.sentences, 'sentence')}.\n`,
    byForm.length > 0 &&
      formatTable([['Form', 'Gloss', 'Count'], ...clean(byForm)], { textColumns: 2 }),
    byFile.length > 1 && formatTable([['File', 'Count'], ...clean(byFile)]),
  ]
    .filter(Boolean)
    .join('\n');
}

async function concordance(hits: readonly Hit[], query: Query): Promise<string> {
  const { markHits } = await import('@glosskit/corpus');
  const marked = markHits(hits, query, BRACKETS);
  return hits.map((hit, i) => block(heading(hit), marked[i])).join('\n');
}

async function run(paths: string[], flags: SearchFlags): Promise<void> {
  const { search } = await import('@glosskit/corpus');
  const syntax = flags.regex ? 'regex' : flags.exact ? 'exact' : 'wildcard';
  const query: Query = { ...flags, partOfSpeech: flags.pos, syntax };
  // A malformed pattern is refused before any file is read.
  search([], query);
  const texts = await loadTexts(paths, flags);
  const inputs = texts.flatMap(pathsOf);
  const all = search(texts, query);
  if (flags.count) return writeOutput(await counts(all, flags), flags.output, inputs);
  const hits = all.slice(0, flags.limit);
  if (flags.json) await writeOutput(asJson({ total: all.length, hits }), flags.output, inputs);
  else if (!flags.to && outputFormat('text', flags) === 'text') {
    await writeOutput(await concordance(hits, query), flags.output, inputs);
  } else {
    // The hits come from many files, so what a format cannot hold is told of no one file or line.
    const examples = hits.map(({ example }) => ({ ...example, line: undefined }));
    await saveSentences(examples, 'text', flags, ['The hits', ...inputs]);
  }
  const shown = hits.length < all.length ? `, ${hits.length} shown` : '';
  process.stderr.write(`${counted(all.length, 'sentence')} found${shown}.\n`);
}

export function registerSearch(program: Command): void {
  const command = program
    .command('search')
    .description('find examples of a word, morph, gloss or translation')
    .argument('<corpus...>', 'texts or folders of them, or - for standard input')
    .option('--word <pattern>', 'a word; in any pattern * is any letters, and ? one')
    .option('--morph <pattern>', 'a morph; -ler and ni- also say where it attaches')
    .option('--gloss <pattern>', 'a gloss or a label in one; with --morph, on that morph')
    .option('--pos <pattern>', 'a part of speech')
    .option('--translation <pattern>', 'whole words in the translation')
    .addOption(new Option('--regex', 'the patterns are regular expressions').conflicts('exact'))
    .option('--exact', '* and ? stand for themselves')
    .option('-i, --ignore-case', 'also in morphs and glosses')
    .option('--guesses', "include a model's unreviewed guesses")
    .addOption(new Option('--count', 'count the hits by form, gloss and file').conflicts('to'))
    .addOption(new Option('--json', 'write the hits or counts as JSON').conflicts('to'))
    .option('--limit <n>', 'list only the first few', parseWholeNumber)
    .action(run);
  addExamples(addWriteOptions(addReadOptions(command)), [
    'search texts/ --gloss PST',
    'search texts/ --morph -ka --count',
    'search texts/ --regex --word "^ni.+ka$"',
    'search texts/ --translation "dog*" --limit 3 --to latex --fragment',
  ]);
}
