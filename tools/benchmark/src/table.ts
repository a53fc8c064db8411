export function printTable(title: string, header: string[], rows: (string | number)[][]): void {
  const lines = [header, header.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`);
  console.log(`${title}\n\n${lines.join('\n')}\n`);
}

export const percent = (fraction: number): string => (100 * fraction).toFixed(2);

export const mean = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value, 0) / values.length;
