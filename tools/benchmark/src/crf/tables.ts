import { percent, printTable } from '../table.js';
import type { Report } from './protocol.js';
import type { Task } from './tasks.js';

export interface Run {
  engine: string;
  threads: number;
  report: Report;
}

/** The first run is the peer's. */
export interface Comparison {
  task: Task;
  runs: Run[];
}

const CLOSE_ENOUGH = 1.001;

const count = (value: number) => Math.round(value).toLocaleString('en-US');

/** A time, with how many times faster it is than the peer's. */
function beside(seconds: number | undefined, peer: number | undefined, digits = 2): string {
  if (seconds === undefined || peer === undefined) return 'not reached';
  const time = seconds.toFixed(digits);
  return seconds === peer ? time : `${time} (${(peer / seconds).toFixed(1)}×)`;
}

const finalObjective = ({ iterations }: Report) => iterations.at(-1)?.objective ?? NaN;

function perIteration({ iterations }: Report): number {
  return ((iterations.at(-1)?.wall ?? NaN) - iterations[0].wall) / (iterations.length - 1);
}

function printRuns(
  title: string,
  header: string[],
  comparisons: Comparison[],
  cells: (report: Report, peer: Report, task: Task) => (string | number)[] | undefined,
): void {
  const rows = comparisons.flatMap(({ task, runs }) =>
    runs.flatMap(({ engine, threads, report }) => {
      const row = cells(report, runs[0].report, task);
      return row
        ? [[task.name, threads > 1 ? `${engine}, ${threads} threads` : engine, ...row]]
        : [];
    }),
  );
  printTable(title, ['Task', 'Engine', ...header], rows);
}

export function printTasks(comparisons: Comparison[]): void {
  printTable(
    'Tasks',
    ['Task', 'Sequences', 'Items', 'Labels', 'Weights in CRFsuite', 'Weights in crf'],
    comparisons.map(({ task: { name, train }, runs }) => [
      name,
      count(train.length),
      count(train.flat().length),
      new Set(train.flat().map(([label]) => label)).size,
      ...runs.slice(0, 2).map(({ report }) => count(report.features)),
    ]),
  );
}

export function printTraining(comparisons: Comparison[]): void {
  printRuns(
    "Training, in seconds: to within 0.1% of CRFsuite's final objective, and until each stops",
    ['Objective', 'Iterations', 'To 0.1%, wall', 'To 0.1%, CPU', 'Total, wall', 'Total, CPU', 'MB'],
    comparisons,
    (report, peer) => {
      const [own, theirs] = [report, peer].map(({ iterations }) =>
        iterations.find(({ objective }) => objective <= CLOSE_ENOUGH * finalObjective(peer)),
      );
      return [
        finalObjective(report).toFixed(2),
        report.iterations.length,
        beside(own?.wall, theirs?.wall),
        beside(own?.cpu, theirs?.cpu),
        beside(report.training.wall, peer.training.wall),
        beside(report.training.cpu, peer.training.cpu),
        count(report.peakMegabytes),
      ];
    },
  );
}

export function printTagging(comparisons: Comparison[]): void {
  printRuns(
    'Tagging the dev set on one thread, in microseconds an item',
    ['Best labels', 'With their probability', 'Accuracy, %', "Same as CRFsuite's, %"],
    comparisons,
    ({ tagging: own }, { tagging: peer }, { dev }) => {
      if (!own || !peer) return undefined;
      const { labels } = own;
      const unit = 1e6 / labels.length;
      const agreement = (others: string[]) =>
        percent(labels.filter((label, index) => label === others[index]).length / labels.length);
      return [
        beside(own.best * unit, peer.best * unit, 1),
        beside(own.withProbability * unit, peer.withProbability * unit, 1),
        agreement(dev.flat().map(([label]) => label)),
        agreement(peer.labels),
      ];
    },
  );
}

export function printScaling(comparisons: Comparison[], copies: number): void {
  printRuns(
    `At ${copies} times the data, in seconds`,
    ['Weights', 'Set-up and first iteration', 'Each later iteration', 'Total, CPU', 'MB'],
    comparisons,
    (report, peer) => [
      count(report.features),
      beside(report.iterations[0].wall, peer.iterations[0].wall),
      beside(perIteration(report), perIteration(peer), 3),
      beside(report.training.cpu, peer.training.cpu),
      count(report.peakMegabytes),
    ],
  );
}
