import { extname } from 'node:path';
import type { CorpusStats, ReportOptions, StatsOptions } from '@glosskit/codeswitch';
import { writeOutput } from '../io/output.js';
import { formatTable } from '../reports/table.js';
import { loadTagged, type TaggedFlags } from './files.js';

interface StatsFlags extends TaggedFlags, StatsOptions {
  json?: boolean;
  csv?: boolean;
}

/** Users' text must not send commands to a terminal, or break a row. */
const printable = (cell: string | number): string => String(cell).replace(/\p{Cc}+/gu, ' ');

const table = (rows: readonly (readonly (string | number)[])[], textColumns = 1): string =>
  formatTable(
    rows.map((row) => row.map(printable)),
    { textColumns },
  );

async function describe(stats: CorpusStats): Promise<string> {
  const { FORMULAS, summaryRows, WORD_LISTS } = await import('@glosskit/codeswitch');
  const switches = stats.switches.map(({ from, to, count }) => [`${from} → ${to}`, count]);
  const spans = Object.entries(stats.spanLengths).map(([language, { spans, mean, lengths }]) => [
    language,
    spans,
    mean.toFixed(2),
    lengths[1] ?? 0,
    Object.keys(lengths).at(-1) ?? 0,
  ]);
  const lists = WORD_LISTS.map(([key, title]) => [
    [title, 'Label', 'Count'],
    ...stats[key].map(({ word, language, count }) => [word, language, count]),
  ]);
  const passed = Object.entries({
    ...stats.passedOver,
    ...(stats.unlabelled > 0 && { 'with no label': stats.unlabelled }),
  });
  const notes = [
    `Passed over: ${passed.map(([label, count]) => `${count} ${label}`).join(', ') || 'nothing'}.`,
    `${(100 * stats.guessedShare).toFixed(1)}% of the labels are guesses.`,
    ...FORMULAS.map(([name, formula, source]) => `${name}: ${formula} (${source}).`),
  ];
  const details = [
    [['Switch', 'Count'], ...switches],
    [['Language', 'Spans', 'Mean length', 'Of one token', 'Longest'], ...spans],
  ];
  return [
    table(summaryRows(stats)),
    ...details.filter(({ length }) => length > 1).map((rows) => table(rows)),
    ...lists.filter(({ length }) => length > 1).map((rows) => table(rows, 2)),
    `${notes.map(printable).join('\n')}\n`,
  ].join('\n');
}

export async function stats(paths: string[], flags: StatsFlags): Promise<void> {
  const { formatStatsCsv, mixingStats } = await import('@glosskit/codeswitch');
  const result = mixingStats(await loadTagged(paths, flags), flags);
  const extension = extname(flags.output ?? '').toLowerCase();
  if (flags.json || (extension === '.json' && !flags.csv))
    return writeOutput(`${JSON.stringify(result, null, 2)}\n`, flags.output);
  // Excel reads UTF-8 only after a byte order mark.
  if (flags.csv || extension === '.csv')
    return writeOutput((extension ? '\uFEFF' : '') + formatStatsCsv(result), flags.output);
  await writeOutput(await describe(result), flags.output);
}

export async function report(paths: string[], flags: TaggedFlags & ReportOptions): Promise<void> {
  const { formatReport } = await import('@glosskit/codeswitch');
  await writeOutput(formatReport(await loadTagged(paths, flags), flags), flags.output);
}
