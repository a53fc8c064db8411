import { createReadStream, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { writeSentences } from '@glosskit/igt-format/formats';
import { OdinImporter, readXigt } from '@glosskit/odin-import';
import type { Command } from 'commander';
import { printTable } from '../table.js';

async function cpuSeconds(work: () => Promise<void>): Promise<number> {
  const start = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

async function run(folder: string): Promise<void> {
  const files = readdirSync(folder).filter((name) => name.endsWith('.xml'));
  const open = (name: string): AsyncIterable<string> =>
    createReadStream(join(folder, name), 'utf8');
  const parsing = await cpuSeconds(async () => {
    for (const file of files) for await (const entry of readXigt(open(file))) void entry;
  });
  const importer = new OdinImporter();
  const converting = await cpuSeconds(async () => {
    for (const file of files) await importer.add(open(file));
    Buffer.from(writeSentences(importer.finish().sentences, 'jsonl'));
  });

  const { entries, kept, alignment, dropped, languages } = importer.finish().report;
  const rows = (prefix: string, counts: Record<string, number>): (string | number)[][] =>
    Object.entries(counts)
      .sort((a, b) => b[1] - a[1])
      .map(([name, count]) => [`${prefix} \`${name}\``, count]);
  printTable(
    `ODIN: ${files.length} files`,
    ['Measure', 'Value'],
    [
      ['Entries', entries],
      ['Kept', kept],
      ['Languages kept', Object.keys(languages).length],
      ...rows('Graded', alignment),
      ...rows('Dropped as', dropped),
      ['CPU seconds', converting.toFixed(1)],
      ['Ratio to only parsing the XML', (converting / parsing).toFixed(1)],
      ['Peak memory, MB', Math.round(process.resourceUsage().maxRSS / 1024)],
    ],
  );
}

export function registerOdin(program: Command): void {
  program
    .command('odin')
    .description('what the ODIN importer keeps and drops, and what it costs')
    .argument('<folder>', "ODIN's Xigt files, unpacked")
    .action(run);
}
