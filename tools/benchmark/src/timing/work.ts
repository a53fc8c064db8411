// The work that the speed suite times. Each checkout runs it in order, in a folder of its own.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { taskPath, type Language, type TaskFile } from '../shared-task.js';
import { glosskit, THIS_CHECKOUT } from './process.js';

export interface Work {
  name: string;
  command: (checkout: string) => string[];
  /** The process prints the seconds that count, as for one library call. */
  timesItself?: boolean;
  /** The baseline lacks this command. */
  isNew?: boolean;
  /** Does the same with python-crfsuite: commands that prepare it, and last the one to time. */
  peer?: (python: string) => string[][];
}

export const cli = (name: string, ...args: string[]): Work => ({
  name,
  command: (checkout) => glosskit(checkout, ...args),
});

function loading(name: string, model: string): Work {
  const script = (checkout: string): string => `
    import { readFileSync } from 'node:fs';
    import { loadGlosser } from '${pathToFileURL(join(checkout, 'packages/glosser/dist/index.js')).href}';
    const bytes = readFileSync('${model}');
    const start = performance.now();
    loadGlosser(bytes);
    console.log((performance.now() - start) / 1000);`;
  const command = (checkout: string): string[] => [
    process.execPath,
    '--input-type=module',
    '--eval',
    script(checkout),
  ];
  return { name, command, timesItself: true };
}

export class Workloads {
  readonly scale: string;
  readonly guarani: string;
  readonly guaSpa: string;

  constructor(
    readonly data: string,
    private readonly scratch: string,
  ) {
    this.scale = join(data, 'scale/arp-train-reconstructed.txt');
    this.guarani = join(data, 'guarani-text/gn-wikipedia.txt');
    this.guaSpa = join(data, 'gua-spa-2023/gua_spa_train.txt');
  }

  task(language: Language, file: TaskFile): string {
    return taskPath(join(this.data, 'sigmorphon2023'), language, file);
  }

  /** A file with the first `count` records of another, or that share of them if under 1. */
  start(path: string, name: string, count: number, separator = '\n\n'): string {
    const records = readFileSync(path, 'utf8').split(separator);
    const kept = records.slice(0, count < 1 ? Math.round(count * records.length) : count);
    writeFileSync(join(this.scratch, name), `${kept.join(separator)}\n`);
    return join(this.scratch, name);
  }

  private training(name: string, corpus: string, model: string): Work {
    return cli(`\`train\`, ${name}`, 'train', corpus, '-o', model);
  }

  private tagging(name: string, text: string): Work {
    return cli(
      `\`codeswitch tag\`, ${name}`,
      'codeswitch',
      'tag',
      text,
      '-m',
      'tagger',
      '-o',
      '/dev/null',
    );
  }

  private peer(python: string): string[][] {
    const script = [python, join(THIS_CHECKOUT, 'tools/benchmark/python/tag_crfsuite.py')];
    return [
      [...script, 'train', this.guaSpa, this.scratch],
      [...script, 'tag', this.scratch, this.guarani],
    ];
  }

  main(): Work[] {
    const tsezSentence = this.start(this.task('ddo', 'dev-track1-covered'), 'ddo-one', 1);
    const rawArapaho = this.task('arp', 'test-track1-covered');
    const arapahoSentence = this.start(rawArapaho, 'arp-one', 1);
    return [
      cli('`--version`', '--version'),
      this.training('Lezgi', this.task('lez', 'train-track2-uncovered'), 'lez'),
      this.training('Tsez', this.task('ddo', 'train-track2-uncovered'), 'ddo'),
      this.training('39,132 sentences', this.scale, 'scale'),
      this.training('Arapaho dev', this.task('arp', 'dev-track2-uncovered'), 'arp'),
      loading('`loadGlosser`, Tsez', 'ddo'),
      cli('`gloss` one sentence, Tsez', 'gloss', tsezSentence, '-m', 'ddo'),
      cli('The same, model of 39,132 sentences', 'gloss', arapahoSentence, '-m', 'scale'),
      cli('`gloss` raw Arapaho test', 'gloss', rawArapaho, '-m', 'arp'),
      cli('`codeswitch train`, GUA-SPA', 'codeswitch', 'train', this.guaSpa, '-o', 'tagger'),
      { ...this.tagging('Guarani Wikipedia', this.guarani), peer: (python) => this.peer(python) },
    ];
  }

  /** To set beside the rows of {@link main} that have ten times the input. */
  tenths(): Work[] {
    return [
      this.training('a tenth of the 39,132', this.start(this.scale, 'tenth', 0.1), 'tenth'),
      this.tagging('a tenth of it', this.start(this.guarani, 'gn-tenth', 0.1, '\n')),
    ];
  }
}
