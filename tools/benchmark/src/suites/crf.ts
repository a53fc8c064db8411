import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { Command } from 'commander';
import { linesOf, type Job, type Report } from '../crf/protocol.js';
import { printScaling, printTagging, printTasks, printTraining } from '../crf/tables.js';
import type { Comparison, Run } from '../crf/tables.js';
import { guaSpaTask, repeated, tsezTask } from '../crf/tasks.js';

interface Options {
  python: string;
  l1: number;
  l2: number;
  allTransitions: boolean;
  iterations: number;
  threads: number;
  tsezSentences: number;
  scale: number;
  scaleIterations: number;
  only?: string;
}

const script = (path: string) => fileURLToPath(new URL(path, import.meta.url));

function runEngines(job: Job, options: Options): Run[] {
  const run = (engine: string, command: string, path: string, task: Job): Run => {
    console.error(`${engine}, ${task.threads} thread(s)`);
    const output = execFileSync(command, [script(path), JSON.stringify(task)], {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'inherit'],
      maxBuffer: 2 ** 28,
    });
    return { engine, threads: task.threads, report: JSON.parse(output) as Report };
  };
  const runOurs = (task: Job) => run('crf', process.execPath, '../crf/run-glosskit.js', task);
  const { threads } = options;
  return [
    run('CRFsuite', options.python, '../../python/run_crfsuite.py', job),
    runOurs(job),
    ...(threads > 1 ? [runOurs({ ...job, dev: undefined, threads })] : []),
  ];
}

async function compare(guaSpa: string, sharedTask: string, options: Options): Promise<void> {
  const tasks = [guaSpaTask(guaSpa), tsezTask(sharedTask, options.tsezSentences)].filter(
    ({ name }) => name === (options.only ?? name),
  );
  const folder = mkdtempSync(join(tmpdir(), 'glosskit-crf-'));
  const [train, dev] = [join(folder, 'train'), join(folder, 'dev')];
  const { l1, l2, allTransitions, scale } = options;
  const job = { train, l1, l2, allTransitions, threads: 1 };
  const plain: Comparison[] = [];
  const scaled: Comparison[] = [];
  try {
    for (const task of tasks) {
      console.error(task.name);
      await writeFile(train, linesOf(task.train));
      await writeFile(dev, linesOf(task.dev));
      const runs = runEngines({ ...job, dev, maxIterations: options.iterations }, options);
      plain.push({ task, runs });
      if (scale <= 1) continue;
      await writeFile(train, linesOf(repeated(task.train, scale)));
      const maxIterations = options.scaleIterations;
      scaled.push({ task, runs: runEngines({ ...job, maxIterations }, options) });
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  printTasks(plain);
  printTraining(plain);
  printTagging(plain);
  if (scale > 1) printScaling(scaled, scale);
}

export function registerCrf(program: Command): void {
  const command = program.command('crf');
  command
    .description('the CRF beside python-crfsuite, on the same features and penalties')
    .argument('<gua-spa>', 'a copy of github.com/pln-fing-udelar/gua-spa-2023')
    .argument('<shared-task>', 'a copy of github.com/sigmorphon/2023glossingST')
    .option('--python <path>', 'a Python that has python-crfsuite', 'python3')
    .option('--l1 <c1>', 'the L1 penalty', Number, 0)
    .option('--l2 <c2>', 'the L2 penalty', Number, 1)
    .option('--all-transitions', 'give unseen transitions a weight too', false)
    .option('--iterations <n>', 'stop there if not converged', Number, 1000)
    .option('--threads <n>', 'for the threaded run; 1 skips it', Number, 2)
    .option('--tsez-sentences <n>', 'train on the first n; there are 3,558', Number, 500)
    .option('--scale <n>', 'also run on n times the data; 1 skips it', Number, 10)
    .option('--scale-iterations <n>', 'iterations at that size', Number, 6)
    .addOption(command.createOption('--only <task>', 'run one task').choices(['GUA-SPA', 'Tsez']))
    .action(compare);
}
