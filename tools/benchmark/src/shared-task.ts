import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Sentence } from '@glosskit/igt-format';
import { sigmorphon } from '@glosskit/igt-format/sigmorphon';

export const LANGUAGES = {
  git: 'Gitksan',
  lez: 'Lezgi',
  ntu: 'Natugu',
  nyb: 'Nyangbo',
  ddo: 'Tsez',
  usp: 'Uspanteko',
  arp: 'Arapaho',
} as const;

export type Language = keyof typeof LANGUAGES;

/** The languages over which means are taken. */
export const SIX_LANGUAGES: readonly Language[] = ['git', 'lez', 'ntu', 'nyb', 'ddo', 'usp'];

export type TaskFile = `${'train' | 'dev' | 'test'}-track${1 | 2}-${'covered' | 'uncovered'}`;

/** `repository` is a copy of github.com/sigmorphon/2023glossingST. */
export function taskPath(repository: string, language: Language, file: TaskFile): string {
  return join(repository, 'data', LANGUAGES[language], `${language}-${file}`);
}

export function readSentences(path: string): Sentence[] {
  return sigmorphon.read(readFileSync(path, 'utf8')).sentences;
}
