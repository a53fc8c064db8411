import type { Problem } from '@glosskit/core';
import type { Inspection } from '@glosskit/corpus';
import type { Command } from 'commander';
import { loadDismissals } from '../corpus/dismissals.js';
import { harmless } from '../corpus/display.js';
import { textOf, type LoadedText } from '../corpus/texts.js';
import { loadDocuments } from '../io/corpora.js';
import { addReadOptions, type ReadFlags } from '../io/documents.js';
import { describeProblem } from '../io/failures.js';
import { print } from '../io/output.js';
import { addExamples } from '../options.js';
import { formatTable } from '../reports/table.js';

function reportOf(texts: readonly LoadedText[], { inconsistencies, ...counts }: Inspection) {
  const files = texts.map(({ name: file, format, sentences, choices = {}, skipped = [] }) => {
    return { file, format, sentences: sentences.length, choices, skipped };
  });
  const isOne = files.length === 1;
  return {
    format: [...new Set(files.map(({ format }) => format))].join(', '),
    ...counts,
    choices: isOne ? files[0].choices : {},
    skipped: files.flatMap(({ file, skipped }) =>
      skipped.map((s) => (isOne ? s : `${file}: ${s}`)),
    ),
    files,
    problems: texts.flatMap(({ name: file, problems }) => problems.map((p) => ({ ...p, file }))),
    inconsistencies,
  };
}

function section(title: string, lines: readonly string[]): string {
  const indented = lines.map((line) => `  ${harmless(line)}\n`);
  return lines.length > 0 ? `\n${title}\n${indented.join('')}` : '';
}

function describe(report: ReturnType<typeof reportOf>): string {
  const list = (title: string, problems: readonly Problem[]): string =>
    section(
      `${title} (${problems.length})`,
      problems.map((problem) => describeProblem(problem)),
    );
  const { files } = report;
  const counts = [
    ['Format', report.format],
    ...(files.length > 1 ? [['Files', files.length]] : []),
    ['Sentences', report.sentences],
    ['  translated', report.translatedSentences],
    ['Words', report.words],
    ['  guessed by a model', report.guessedWords],
    ['Morphs', report.morphs],
    ['  glossed', report.glossedMorphs],
  ];
  const readAs = files.flatMap(({ file, format, choices }) => {
    const lines = Object.entries(choices).map(([name, value]) => `${name}: ${value}`);
    return files.length > 1 ? `${file}: ${[format, ...lines].join(', ')}` : lines;
  });
  return [
    formatTable(counts, { header: false }),
    section('Read as', readAs),
    section('Not read', report.skipped),
    list('Problems', report.problems) + list('Likely inconsistencies', report.inconsistencies) ||
      '\nNo problems.\n',
  ].join('');
}

export function registerInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('count what a corpus holds, and list its problems and likely inconsistencies')
    .argument('<corpus...>', 'texts or folders of them, or - for standard input')
    .option('--json', 'print the report as JSON')
    .action(async (paths: string[], flags: ReadFlags & { json?: boolean }) => {
      const { inspect } = await import('@glosskit/corpus');
      const texts = (await loadDocuments(paths, flags)).map(textOf);
      const report = reportOf(texts, inspect(texts, (await loadDismissals(paths[0])).ids));
      await print(flags.json ? `${JSON.stringify(report, null, 2)}\n` : describe(report));
    });
  addExamples(addReadOptions(command), ['inspect corpus.txt', 'inspect texts/ --json']);
}
