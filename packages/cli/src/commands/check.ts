import { extname } from 'node:path';
import type { Finding } from '@glosskit/corpus';
import { countCorpus, withoutGuesses } from '@glosskit/igt-format';
import { pathsOf } from '@glosskit/igt-format/node';
import { Option, type Command } from 'commander';
import { dismiss, DISMISSALS, loadDismissals } from '../corpus/dismissals.js';
import { block, BRACKETS, counted, placeOf } from '../corpus/display.js';
import { loadTexts } from '../corpus/texts.js';
import { addDictionaryOptions, loadDictionary, type DictionaryFlags } from '../io/dictionary.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { assertNotAnInput, writeOutput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import {
  addExamples,
  collect,
  outputOption,
  parseProbability,
  parseWholeNumber,
} from '../options.js';

interface CheckFlags extends ReadFlags, DictionaryFlags {
  json?: boolean;
  html?: boolean;
  output?: string;
  limit?: number;
  minScore?: number;
  model: boolean;
  strict?: boolean;
  dismiss?: string[];
  dismissed?: string;
}

const SHOWN_IN_A_TERMINAL = 20;
const MOST_PLACES = 4;

async function describe(
  findings: readonly Finding[],
  limit = SHOWN_IN_A_TERMINAL,
): Promise<string> {
  if (findings.length === 0) return 'No likely slips.\n';
  const { FINDING_KINDS, markSentence } = await import('@glosskit/corpus');
  const blocks = findings.slice(0, limit).map((finding) => {
    const { id, kind, replaces = 'gloss', suggestion, reason, places, example } = finding;
    const change = suggestion ? `: ${finding[replaces]} → ${suggestion}` : '';
    const others = places.slice(1, MOST_PLACES).map(placeOf);
    if (places.length > MOST_PLACES) others.push(`and ${places.length - MOST_PLACES} more`);
    return block(
      `${placeOf(finding)}: ${FINDING_KINDS[kind]}${change}  [${id}]`,
      markSentence(example, [finding], BRACKETS),
      others.length > 0 ? [reason, `Also at ${others.join(', ')}.`] : [reason],
    );
  });
  const rest = findings.length > limit ? `; --limit ${findings.length} shows them all` : '';
  const total = `${counted(findings.length, 'likely slip')}${rest}.`;
  return [...blocks, `${total} If one is no slip, give its id to --dismiss.\n`].join('\n');
}

function asJson(findings: readonly Finding[], limit?: number): string {
  const plain = findings.slice(0, limit).map(({ example, ...finding }) => ({
    ...finding,
    text: example.text,
    translation: example.translation,
  }));
  return `${JSON.stringify({ total: findings.length, findings: plain }, null, 2)}\n`;
}

async function render(findings: readonly Finding[], flags: CheckFlags): Promise<string> {
  const extension = extname(flags.output ?? '').toLowerCase();
  if (flags.json || (!flags.html && extension === '.json')) return asJson(findings, flags.limit);
  if (!flags.html && !/^\.html?$/.test(extension)) {
    return describe(findings, flags.limit ?? (flags.output ? Infinity : undefined));
  }
  const { findingsReport } = await import('@glosskit/corpus');
  return findingsReport(findings.slice(0, flags.limit));
}

async function run(paths: string[], flags: CheckFlags): Promise<void> {
  const { check } = await import('@glosskit/corpus');
  const dismissals = await loadDismissals(paths[0], flags.dismissed);
  const texts = await loadTexts(paths, flags);
  const inputs = [...texts.flatMap(pathsOf), flags.dictionary, dismissals.path];
  await assertNotAnInput(flags.output, inputs);
  const sentences = texts.flatMap((text) => text.sentences);
  const dictionary = (await loadDictionary(flags))?.entriesFor(sentences);
  if (flags.dismiss) {
    return dismiss(flags.dismiss, await check(texts, { dictionary, minScore: 0 }), dismissals);
  }
  const { minScore } = flags;
  const secondOpinion = flags.model ? (await import('@glosskit/glosser')).secondOpinion : undefined;
  const findings = await withProgress((task) =>
    check(texts, { ...task, secondOpinion, dictionary, minScore, dismissed: dismissals.ids }),
  );
  await writeOutput(await render(findings, flags), flags.output, inputs);
  const glosses = counted(
    countCorpus(sentences.map(withoutGuesses)).glossedMorphs,
    'glossed morph',
  );
  process.stderr.write(`Checked ${glosses} in ${counted(texts.length, 'file')}.\n`);
  if (flags.strict && findings.length > 0) process.exitCode = 1;
}

export function registerCheck(program: Command): void {
  const command = program
    .command('check')
    .description('rank the likely slips in a glossed corpus')
    .argument('<corpus...>', 'texts or folders of them, or - for standard input')
    .option('--json', 'write the findings as JSON')
    .addOption(new Option('--html', 'write them as one HTML page').conflicts('json'))
    .addOption(outputOption())
    .option(
      '--limit <n>',
      `list only the first few (default: ${SHOWN_IN_A_TERMINAL} in a terminal)`,
      parseWholeNumber,
    )
    .option(
      '--min-score <p>',
      'leave out findings that score less (default: 0.1)',
      parseProbability,
    )
    .option('--no-model', 'judge by counts and translations alone, which is quicker')
    .option('--strict', 'exit with status 1 if there is any finding')
    .option('--dismiss <id>', 'record that a finding is no slip (repeatable)', collect)
    .option('--dismissed <file>', `where those are kept (default: ${DISMISSALS} beside the corpus)`)
    .action(run);
  addExamples(addDictionaryOptions(addReadOptions(command)), [
    'check texts/',
    'check texts/ --dictionary lexicon.lift -o report.html',
    'check texts/ --dismiss 3f9a2c1e',
    'check texts/ --strict --min-score 0.8',
  ]);
}
