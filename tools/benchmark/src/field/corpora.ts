import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { formatGloss, formatSegmentation, type Sentence, type Word } from '@glosskit/igt-format';
import { readSentences } from '../shared-task.js';

export interface FieldCorpus {
  name: string;
  sentences: Sentence[];
}

/** Every `.txt` file of a folder, in the shared task's format. */
export function readCorpora(folder: string): FieldCorpus[] {
  return readdirSync(folder)
    .filter((file) => file.endsWith('.txt'))
    .sort()
    .map((file) => ({
      name: basename(file, '.txt'),
      sentences: readSentences(join(folder, file)),
    }));
}

type Analysed = Pick<Word, 'morphs'>;

/** Clitics count as affixes. */
const plain = (line: string): string => line.replaceAll('=', '-').normalize();

export const glossesOf = (word: Analysed): string => plain(formatGloss(word));

export const morphsOf = ({ morphs }: Analysed): string =>
  plain(formatSegmentation(morphs)).toLowerCase();

export const isSameAnalysis = (a: Analysed, b: Analysed): boolean =>
  morphsOf(a) === morphsOf(b) && glossesOf(a) === glossesOf(b);
