export interface ExportFormat {
  label: string;
  extension: string;
  marksGuesses: boolean;
}

export const EXPORT_FORMATS = new Map<string, ExportFormat>([
  ['flextext', { label: 'FLEx', extension: '.flextext', marksGuesses: true }],
  ['toolbox', { label: 'Toolbox', extension: '.txt', marksGuesses: true }],
  ['eaf', { label: 'ELAN', extension: '.eaf', marksGuesses: true }],
  ['jsonl', { label: 'JSON Lines', extension: '.jsonl', marksGuesses: true }],
  ['conllu', { label: 'CoNLL-U', extension: '.conllu', marksGuesses: true }],
  ['sigmorphon', { label: 'Shared-task text', extension: '.txt', marksGuesses: false }],
  ['html', { label: 'HTML', extension: '.html', marksGuesses: true }],
  ['latex', { label: 'LaTeX', extension: '.tex', marksGuesses: true }],
  ['text', { label: 'Aligned text', extension: '.txt', marksGuesses: false }],
]);

/** `story.eaf` becomes `story-glossed.eaf`, so that it is not saved over the original. */
export function derivedName(name: string, suffix: string, extension?: string): string {
  const [, stem, own = ''] = /^(.+?)(\.[^.]*)?$/s.exec(name) ?? [name, name];
  return `${stem}${suffix}${extension ?? own}`;
}

export function download(bytes: Uint8Array, name: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
