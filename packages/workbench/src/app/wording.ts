// What the page calls the libraries' formats, options and lines.
import type { Problem } from '@glosskit/core';

const FORMATS: Record<string, string> = {
  flextext: 'FLEx',
  toolbox: 'Toolbox',
  eaf: 'ELAN',
  cldf: 'CLDF',
  csv: 'CSV',
  xlsx: 'Excel',
  docx: 'Word',
  conllu: 'CoNLL-U',
  jsonl: 'JSON Lines',
  sigmorphon: 'Shared-task text',
  html: 'HTML',
  latex: 'LaTeX',
  lift: 'LIFT',
  text: 'Plain text',
  dictionary: 'Dictionary',
  model: 'Model',
};

const LINES: Record<string, string> = {
  segmentation: 'Morphs',
  gloss: 'Gloss',
  pos: 'Category',
  entry: 'Entry',
  meaning: 'Word gloss',
  'word-pos': 'Word category',
};

const OPTIONS: Record<string, string> = {
  from: 'Format',
  kind: 'Read as',
  posTier: 'Category tier',
};

export const formatName = (format: string): string => FORMATS[format] ?? format;

export const lineName = (line: string): string => LINES[line] ?? line.slice(2);

/** `glossTier` is “Gloss tier”. */
export function optionName(option: string): string {
  const spaced = option.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);
  return OPTIONS[option] ?? spaced[0].toUpperCase() + spaced.slice(1);
}

/** A problem's own remedy names no control, so the page adds where to find its option. */
export function describe({ file, line, message, remedy, option, candidates }: Problem): string {
  const where = [file, line && `line ${line}`].filter(Boolean).join(', ');
  const control =
    option === 'to'
      ? '“Format” under “Export”'
      : option && `“${optionName(option)}” under “Reading options”`;
  const values = option === 'from' || option === 'to' ? candidates?.map(formatName) : candidates;
  const pointer = control && `Use ${control}${values?.length ? `: ${values.join(', ')}` : ''}.`;
  return [where && `${where}:`, message, remedy, pointer].filter(Boolean).join(' ');
}

export const count = (number: number): string => number.toLocaleString('en');

/** Never rounds up to certainty. */
export const percent = (share: number): string =>
  share < 0.01 ? '<1%' : `${Math.min(99, Math.round(share * 100))}%`;
