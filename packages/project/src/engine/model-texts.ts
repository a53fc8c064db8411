import { readModelTexts } from '@glosskit/glosser';
import type { LexicalEntry } from '@glosskit/igt-format';
import { formatCsv } from '@glosskit/igt-format/csv';
import { jsonl } from '@glosskit/igt-format/jsonl';
import { splitName, type Source } from '../project.js';

function tableOf(entries: readonly LexicalEntry[]): string {
  const rows = entries.map(({ forms: [form, ...variants], headword = form, glosses }) => [
    headword,
    variants.join('; '),
    glosses.join('; '),
  ]);
  return formatCsv([['headword', 'variants', 'gloss'], ...rows]);
}

/** The corpus, lessons and dictionary that a model keeps, as files. Most models keep none. */
export function sourcesInModel({ name, bytes }: Source): Source[] {
  const { sentences = [], taught = [], dictionary = [] } = readModelTexts(bytes) ?? {};
  const files = [
    ['-corpus.jsonl', 'text', jsonl.write(sentences)],
    ['-corrections.jsonl', 'text', jsonl.write(taught)],
    ['-dictionary.csv', 'dictionary', dictionary.length > 0 ? tableOf(dictionary) : ''],
  ];
  return files
    .filter(([, , content]) => content !== '')
    .map(([ending, kind, content]) => ({
      name: splitName(name)[0] + ending,
      bytes: new TextEncoder().encode(content),
      options: { kind },
    }));
}
