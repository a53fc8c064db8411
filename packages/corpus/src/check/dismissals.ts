import type { Finding } from './finding.js';

/** The ids in a file of dismissals: the first word of each line that is not a comment. */
export function parseDismissals(source: string): string[] {
  return source
    .split(/[\r\n]+/)
    .flatMap((line) => /^[^\s#]+/.exec(line.trim().toLowerCase()) ?? []);
}

/** The line that dismisses a finding: its id, then a reminder for people. */
export function formatDismissal({ id, kind, form, gloss }: Finding): string {
  const reminder = [kind, form, gloss].filter(Boolean).join(' ');
  return `${id}  ${reminder.replace(/\s+/g, ' ')}\n`;
}
