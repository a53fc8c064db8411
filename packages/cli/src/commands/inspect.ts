import type { Problem } from '@glosskit/core';
import { countCorpus, findInconsistencies, isGuessed } from '@glosskit/igt-format';
import type { Document } from '@glosskit/igt-format/formats';
import type { Command } from 'commander';
import { addReadOptions, loadDocument, type ReadFlags } from '../io/documents.js';
import { describeProblem } from '../io/failures.js';
import { print } from '../io/output.js';
import { addExamples } from '../options.js';
import { formatTable } from '../reports/table.js';

function inspect({ format, sentences, problems, choices = {}, skipped = [] }: Document) {
  return {
    format,
    ...countCorpus(sentences),
    translatedSentences: sentences.filter((sentence) => sentence.translation).length,
    guessedWords: sentences.flatMap((sentence) => sentence.words).filter(isGuessed).length,
    choices,
    skipped,
    problems,
    inconsistencies: findInconsistencies(sentences),
  };
}

function section(title: string, lines: readonly string[]): string {
  return lines.length > 0 ? `\n${title}\n${lines.map((line) => `  ${line}\n`).join('')}` : '';
}

function describe(report: ReturnType<typeof inspect>, file: string): string {
  const list = (title: string, problems: readonly Problem[]): string =>
    section(
      `${title} (${problems.length})`,
      problems.map((problem) => describeProblem(problem, file)),
    );
  const counts = [
    ['Format', report.format],
    ['Sentences', report.sentences],
    ['  translated', report.translatedSentences],
    ['Words', report.words],
    ['  guessed by a model', report.guessedWords],
    ['Morphs', report.morphs],
    ['  glossed', report.glossedMorphs],
  ];
  const choices = Object.entries(report.choices).map(([name, value]) => `${name}: ${value}`);
  return [
    formatTable(counts, { header: false }),
    section('Read as', choices),
    section('Not read', report.skipped),
    list('Problems', report.problems) || '\nNo problems.\n',
    list('Likely inconsistencies', report.inconsistencies),
  ].join('');
}

export function registerInspect(program: Command): void {
  const command = program
    .command('inspect')
    .description('count what a file holds, and list its problems and likely inconsistencies')
    .argument('<file>', 'the text, or - for standard input')
    .option('--json', 'print the report as JSON')
    .action(async (file: string, flags: ReadFlags & { json?: boolean }) => {
      const report = inspect(await loadDocument(file, flags));
      await print(flags.json ? `${JSON.stringify(report, null, 2)}\n` : describe(report, file));
    });
  addExamples(addReadOptions(command), ['inspect corpus.txt', 'inspect corpus.flextext --json']);
}
