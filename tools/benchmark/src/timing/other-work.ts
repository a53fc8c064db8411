// The commands that the main table leaves out, each on a small input and a large one.
import { join } from 'node:path';
import { cli, type Work, type Workloads } from './work.js';

const NEW_COMMANDS = /^(check|search|lexicon|rename|codeswitch (stats|report|review))/;

/** Names each command, with the options that are part of its name, after its input. */
const on =
  (input: string) =>
  (command: string, ...args: string[]): Work => ({
    ...cli(`\`${command}\`, ${input}`, ...command.split(' '), ...args),
    isNew: NEW_COMMANDS.test(command),
  });

function withoutModel(name: string, corpus: string): Work[] {
  const work = on(name);
  return [
    work('inspect', corpus),
    work('evaluate', corpus, '--gold', corpus),
    work('convert', corpus, '--to', 'jsonl'),
    work('augment', corpus),
    work('search', corpus, '--gloss', 'PL'),
    work('lexicon', corpus),
    work('rename', corpus, '--gloss', 'PL=PLUR'),
  ];
}

function withModel(name: string, language: 'git' | 'ntu', workloads: Workloads): Work[] {
  const train = workloads.task(language, 'train-track2-uncovered');
  const raw = workloads.task(language, 'dev-track1-covered');
  const dictionary = join(workloads.data, 'gitksan-dictionary/dict.csv');
  const work = on(name);
  return [
    work('train', train, '-o', name),
    work('learn', workloads.task(language, 'dev-track2-uncovered'), '-m', name, '-o', '/dev/null'),
    work('review', raw, '-m', name),
    work('gloss --dictionary', dictionary, raw, '-m', name),
    work('check', train),
    work('train --cross-validate', train),
  ];
}

function codeSwitching(name: string, corpus: string): Work[] {
  const work = on(name);
  return [
    work('codeswitch tag --retag', corpus, '-m', 'tagger', '-o', `${name}.txt`),
    work('codeswitch evaluate', `${name}.txt`, '--gold', corpus),
    ...['stats', 'report', 'review'].map((command) => work(`codeswitch ${command}`, `${name}.txt`)),
  ];
}

export function otherWork(workloads: Workloads): Work[] {
  const { data, scale, guaSpa } = workloads;
  const lezgi = workloads.task('lez', 'train-track2-uncovered');
  return [
    ...withoutModel('Gitksan', workloads.task('git', 'train-track2-uncovered')),
    ...withoutModel('39,132 sentences', scale),
    ...withModel('Gitksan', 'git', workloads),
    ...withModel('Natugu', 'ntu', workloads),
    on('one sentence')('romanize', workloads.start(lezgi, 'lez-one', 1)),
    on('Lezgi')('romanize', lezgi),
    on('older dialect')('odin', join(data, 'odin/dialect-older')),
    on('1,501 entries')('odin', join(data, 'odin/dialect-2.1')),
    on('GUA-SPA')('codeswitch train', guaSpa, '-o', 'tagger'),
    ...codeSwitching('GUA-SPA dev', join(data, 'gua-spa-2023/gua_spa_dev_gold.txt')),
    ...codeSwitching('GUA-SPA', guaSpa),
  ];
}
