import { createReadStream } from 'node:fs';
import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import { OUTPUT_FORMAT_NAMES } from '@glosskit/igt-format/node';
import type { Alignment, OdinReport } from '@glosskit/odin-import';
import { Option, type Command } from 'commander';
import { saveSentences } from '../io/documents.js';
import { inFile } from '../io/failures.js';
import { assertNotAnInput, writeOutput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import { addExamples, outputOption, parseWholeNumber } from '../options.js';

interface OdinFlags {
  minSentences: number;
  minAlignment: Alignment;
  exclude?: string[];
  to?: string;
  output?: string;
  report?: string;
}

async function filesAt(path: string): Promise<string[]> {
  if (path === '-' || !(await stat(path)).isDirectory()) return [path];
  const names = (await readdir(path)).filter((name) => /^(?!\._).*\.xml$/i.test(name)).sort();
  if (names.length > 0) return names.map((name) => join(path, name));
  const remedy = "Name the folder that holds ODIN's files.";
  throw new GlosskitError({ code: 'no-files', message: 'This folder has no .xml file.', remedy });
}

async function* textOf(path: string): AsyncGenerator<string> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch {
      const remedy = "Unpack ODIN's archive, and give its XML files in UTF-8.";
      throw new GlosskitError({
        code: 'invalid-bytes',
        message: 'This is not UTF-8 text.',
        remedy,
      });
    }
  };
  for await (const bytes of path === '-' ? process.stdin : createReadStream(path)) {
    yield decode(bytes as Buffer);
  }
  yield decode();
}

function describe(report: OdinReport): string {
  const list = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .sort((a, b) => b[1] - a[1])
      .map(([name, count]) => `${count} ${name}`)
      .join(', ') || 'none';
  const languages = Object.keys(report.languages).length;
  return [
    `Kept ${report.kept} of ${report.entries} entries. Languages: ${languages}.\n`,
    `Alignment: ${list(report.alignment)}.\n`,
    `Dropped: ${list(report.dropped)}.\n`,
    ...report.unmatchedExclusions.map((name) => `No language matches --exclude ${name}.\n`),
  ].join('');
}

async function run(paths: string[], flags: OdinFlags): Promise<void> {
  const { OdinImporter } = await import('@glosskit/odin-import');
  const files = (await Promise.all(paths.map((path) => inFile(path, () => filesAt(path))))).flat();
  for (const output of [flags.output, flags.report]) await assertNotAnInput(output, files);
  const importer = new OdinImporter(flags);
  await withProgress(async ({ onProgress }) => {
    for (const [i, file] of files.entries()) {
      await inFile(file, () => importer.add(textOf(file)));
      onProgress?.({ stage: 'Importing', done: i + 1, total: files.length });
    }
  });
  const { sentences, report } = importer.finish();
  await saveSentences(sentences, 'jsonl', flags, [paths[0], ...files]);
  if (flags.report) {
    await writeOutput(`${JSON.stringify(report, null, 2)}\n`, flags.report, [flags.output]);
  }
  process.stderr.write(describe(report));
}

export function registerOdin(program: Command): void {
  const command = program
    .command('odin')
    .description("import interlinear examples from ODIN's Xigt XML")
    .argument('<files...>', 'Xigt files, folders of them, or - for standard input')
    .option('--min-sentences <n>', 'drop languages with fewer', parseWholeNumber, 5)
    .addOption(
      new Option('--min-alignment <grade>', 'drop sentences that align less well')
        .choices(['unaligned', 'word', 'morpheme'])
        .default('unaligned'),
    )
    .option(
      '--exclude <languages>',
      'ISO 639-3 codes or names to leave out, separated by commas',
      (names: string, earlier: string[] = []) => [...earlier, ...names.split(/\s*,\s*/)],
    )
    .addOption(
      new Option(
        '--to <format>',
        "the output format; jsonl (the default) keeps each sentence's language",
      ).choices(OUTPUT_FORMAT_NAMES),
    )
    .addOption(outputOption())
    .option('--report <file>', 'also write the counts here, as JSON')
    .action(run);
  addExamples(command, [
    'odin odin-by-lang --exclude ddo,lez -o odin.jsonl',
    'odin tur.xml --min-alignment morpheme --to sigmorphon',
  ]);
}
