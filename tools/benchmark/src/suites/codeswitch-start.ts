import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import {
  evaluate,
  readLabelledCorpus,
  trainTagger,
  withoutLabels,
  worthCorrecting,
} from '@glosskit/codeswitch';
import type { Sentence } from '@glosskit/codeswitch';
import type { Command } from 'commander';
import { printTable } from '../table.js';

interface Flags {
  language: string[];
  sizes: number[];
  python?: string;
}

const read = (path: string): string => readFileSync(path, 'utf8');

/** The share of the tokens whose gold is one of the languages that got it. */
function accuracy(
  predicted: readonly string[][],
  gold: readonly Sentence[],
  languages: readonly string[],
): string {
  const verdicts = gold.flatMap(({ tokens }, sentence) =>
    tokens.flatMap(({ language = '' }, at) =>
      languages.includes(language) ? predicted[sentence][at] === language : [],
    ),
  );
  return (verdicts.filter(Boolean).length / verdicts.length).toFixed(4);
}

function peerRows(
  python: string,
  gold: readonly Sentence[],
  languages: readonly string[],
): string[][] {
  const script = fileURLToPath(new URL('../../python/run_identifiers.py', import.meta.url));
  const sentences = gold.map(({ tokens }) => tokens.map(({ form }) => form));
  const output = execFileSync(python, [script], {
    input: JSON.stringify({ languages, sentences }),
    encoding: 'utf8',
  });
  const labellings = Object.entries(JSON.parse(output) as Record<string, string[][]>);
  return labellings.map(([name, labels]) => [name, accuracy(labels, gold, languages), '', '']);
}

async function run(trainPath: string, devPath: string | undefined, flags: Flags): Promise<void> {
  const pool = readLabelledCorpus(read(trainPath)).sentences;
  const gold = devPath
    ? readLabelledCorpus(read(devPath)).sentences
    : pool.splice(pool.length >> 1);
  const pairs = flags.language.map((pair) => pair.split(/=(.*)/s));
  const languages = Object.fromEntries(pairs.map(([name, path]) => [name, read(path)]));
  const names = Object.keys(languages);
  const rows = flags.python ? peerRows(flags.python, gold, names) : [];
  const always = gold.map(({ tokens }) => tokens.map(() => names[0]));
  rows.push([`Always \`${names[0]}\``, accuracy(always, gold, names), '', '']);

  async function measure(name: string, sentences: readonly Sentence[], corrected = '') {
    const tagger = await trainTagger(sentences, { languages });
    const tagged = await tagger.tag(gold.map(withoutLabels));
    const labels = tagged.map(({ tokens }) => tokens.map(({ language }) => language));
    rows.push([
      name,
      accuracy(labels, gold, names),
      evaluate(tagged, gold).languageId.f1.toFixed(4),
      corrected,
    ]);
    return tagger;
  }
  const keeping = (places: readonly number[]) =>
    pool.map((own, at) => (places.includes(at) ? own : withoutLabels(own)));
  await measure('No labels', []);
  const first = await measure('No labels, adapted to the unlabelled training text', keeping([]));
  const guessed = await first.tag(keeping([]));
  function errorsIn(places: readonly number[]): string {
    const verdicts = places.flatMap((at) =>
      pool[at].tokens.map(({ language }, i) => language !== guessed[at].tokens[i].language),
    );
    return `${verdicts.filter(Boolean).length} of ${verdicts.length}`;
  }
  for (const size of flags.sizes) {
    const spread = Array.from({ length: size }, (_, at) => Math.floor((at * pool.length) / size));
    const reviewed = worthCorrecting(guessed, size).map(({ index }) => index);
    await measure(`${size} sentences, evenly spread`, keeping(spread), errorsIn(spread));
    await measure(`${size} sentences, from \`review\``, keeping(reviewed), errorsIn(reviewed));
  }
  await measure(`All ${pool.length} sentences`, pool);
  printTable(
    `A start with no labels, on ${gold.length} sentences`,
    [
      'System',
      `Accuracy on ${names.join(' and ')}`,
      'F1, all labels',
      'Labels that needed correcting',
    ],
    rows,
  );
}

export function registerCodeswitchStart(program: Command): void {
  program
    .command('codeswitch-start')
    .description('a tagger from a text of each language, with more and more labelled sentences')
    .argument('<train>', 'labelled sentences')
    .argument('[dev]', 'the sentences to score; by default, the second half of the others')
    .requiredOption(
      '--language <label=file...>',
      "each language's text or word list, the main one first",
    )
    .option(
      '--sizes <list>',
      'how many sentences to label',
      (list) => list.split(',').map(Number),
      [20, 100],
    )
    .option('--python <path>', 'also run Lingua and CLD2, in a Python that has them')
    .action(run);
}
