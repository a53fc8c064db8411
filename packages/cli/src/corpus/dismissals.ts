import { dirname, join, relative, resolve } from 'node:path';
import { GlosskitError } from '@glosskit/core';
import { statusOf } from '@glosskit/core/node';
import type { Finding } from '@glosskit/corpus';
import { readText } from '../io/input.js';
import { writeOutput } from '../io/output.js';
import { counted } from './display.js';

export const DISMISSALS = '.glosskit-dismissed';
const HEADING = '# Findings that are no slips. Delete a line to see its finding again.\n';

export interface Dismissals {
  path: string;
  source: string;
  ids: string[];
}

/** The nearest file of dismissals in or above the corpus, or else where a new one goes. */
async function findDismissals(corpus: string): Promise<string> {
  const start = resolve((await statusOf(corpus))?.isDirectory() ? corpus : dirname(corpus));
  for (let folder = start; ; folder = dirname(folder)) {
    const path = join(folder, DISMISSALS);
    if (await statusOf(path)) return relative('.', path);
    if (folder === dirname(folder)) return relative('.', join(start, DISMISSALS));
  }
}

export async function loadDismissals(corpus: string, named?: string): Promise<Dismissals> {
  const { parseDismissals } = await import('@glosskit/corpus');
  const path = named ?? (await findDismissals(corpus));
  const source = (await statusOf(path)) ? await readText(path) : HEADING;
  const ids = parseDismissals(source);
  const stray = ids.find((id) => !/^[0-9a-f]{8}$/.test(id));
  if (stray === undefined) return { path, source, ids };
  throw new GlosskitError({
    code: 'bad-dismissal',
    message: `A line starts with "${stray.slice(0, 40)}", which is not the id of a finding.`,
    remedy: 'Start each line with an id, or with # for a comment.',
    file: path,
  });
}

/** Adds findings to the file, by their ids. */
export async function dismiss(
  ids: readonly string[],
  findings: readonly Finding[],
  { path, source, ids: earlier }: Dismissals,
): Promise<void> {
  const { formatDismissal } = await import('@glosskit/corpus');
  const lines = [...new Set(ids)]
    .filter((id) => !earlier.includes(id))
    .map((id) => {
      const finding = findings.find((each) => each.id === id);
      if (finding) return formatDismissal(finding);
      throw new GlosskitError({
        code: 'unknown-finding',
        message: `No finding has the id "${id}".`,
        remedy: 'Copy it from the list, and give the same corpus and dictionary.',
      });
    });
  await writeOutput(source.replace(/(?<=[^\n])$/, '\n') + lines.join(''), path);
  process.stderr.write(`${path}: ${counted(lines.length, 'finding')} dismissed.\n`);
}
