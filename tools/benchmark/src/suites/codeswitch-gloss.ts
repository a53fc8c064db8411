import { readFileSync } from 'node:fs';
import { trainTagger, withTagger } from '@glosskit/codeswitch';
import {
  covered,
  formatGloss,
  type Glosser,
  type Morph,
  type Sentence,
  type Word,
} from '@glosskit/igt-format';

import type { Command } from 'commander';
import { distance } from 'fastest-levenshtein';
import { trainGlosser } from '../glossing/train.js';
import { readSentences, taskPath } from '../shared-task.js';
import { percent, printTable } from '../table.js';

const SHORTEST_LOAN = 4;

const lettersOf = (text = ''): string =>
  text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[^\p{L}']/gu, '');

/** The glosses are in Spanish, so a Spanish morph is spelt much as its gloss is. No tagger decides. */
function isSpanish({ form, gloss }: Morph): boolean {
  const letters = lettersOf(form);
  return (
    letters.length >= SHORTEST_LOAN && distance(letters, lettersOf(gloss)) <= letters.length / 3
  );
}

const KINDS = ['Spanish', 'Mixed', 'Other'];
const kindOf = ({ morphs }: Word): string =>
  KINDS[morphs.some(isSpanish) ? Number(morphs.length > 1) : 2];

async function score(glosser: Glosser, gold: readonly Sentence[]): Promise<string[]> {
  const raw = gold.map((sentence) => covered(sentence, { segmentation: true }));
  const glossed = await glosser.gloss(raw, { minConfidence: 0, alternatives: 0 });
  const pairs = gold.flatMap(({ words }, sentence) =>
    words.map((word, at) => [word, glossed[sentence].words[at]]),
  );
  const share = (kind: string, isRight: (gold: Word, guess: Word) => boolean): string => {
    const own = pairs.filter(([word]) => kindOf(word) === kind);
    return `${percent(own.filter(([word, guess]) => isRight(word, guess)).length / own.length)} of ${own.length}`;
  };
  const glosses = KINDS.map((kind) =>
    share(kind, (word, guess) => formatGloss(word) === formatGloss(guess)),
  );
  return [share('Spanish', (_, guess) => guess.morphs.length === 1), ...glosses];
}

async function run(
  repository: string,
  wordList: string,
  flags: { sizes: number[]; test?: boolean },
): Promise<void> {
  const all = readSentences(taskPath(repository, 'usp', 'train-track2-uncovered'));
  const gold = readSentences(
    taskPath(repository, 'usp', `${flags.test ? 'test' : 'dev'}-track2-uncovered`),
  );
  const rows: (string | number)[][] = [];
  for (const size of flags.sizes) {
    const train = all.slice(0, size);
    const languages = {
      usp: train.map(({ text }) => text).join('\n'),
      es: [...train.map(({ translation }) => translation), readFileSync(wordList, 'utf8')].join(
        '\n',
      ),
    };
    const glosser = await trainGlosser(train);
    const tagger = await trainTagger([], { languages });
    rows.push([train.length, 'no', ...(await score(glosser, gold))]);
    rows.push([train.length, 'yes', ...(await score(withTagger(glosser, tagger), gold))]);
  }
  const header = [
    'Training sentences',
    'Tagger',
    'Spanish words left whole',
    ...KINDS.map((kind) => `${kind} words right`),
  ];
  printTable('Raw Uspanteko, in percent', header, rows);
}

export function registerCodeswitchGloss(program: Command): void {
  program
    .command('codeswitch-gloss')
    .description('glossing Uspanteko with and without a tagger that finds its Spanish words')
    .argument('<repository>', 'a copy of github.com/sigmorphon/2023glossingST')
    .argument('<word-list>', 'a list of Spanish words')
    .option(
      '--sizes <list>',
      'how many sentences to train on',
      (list) => list.split(',').map(Number),
      [100, 1000, 10_000],
    )
    .option('--test', 'score the test split instead of dev')
    .action(run);
}
