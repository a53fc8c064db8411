/** `(12)`, `(3.4a)`, `[7]`, `12.`, `b.`, `(b)`, `iv)` or Pandoc's `(@)`, or a bare number before a tab. */
const NUMBER = String.raw`[([]\d{1,6}(?:[.:-]\d{1,4})*[a-z]?['′’]?[)\]]\.?|\d{1,6}(?:\.\d{1,4})*[a-z]?[.)](?=\s|$)|\d{1,6}(?=\t)|\(@[\w-]{0,40}\)|[a-z] \.(?= \S)|(?:\(?(?:[a-z]|[ivx]{2,4})['′’]?\)|(?:[a-z]|[ivx]{2,4})['′’]?\.)(?=\s|$)`;
const NUMBERS = new RegExp(String.raw`^\s*(?:(?:${NUMBER})\s*){1,3}`);

export interface Numbered {
  /** The number and letter without their punctuation, as in `12a`. */
  id: string;
  /** The line with blanks in the number's place, so that its columns stay where they are. */
  text: string;
  /** Where the line goes on after its number. */
  end: number;
}

export function takeNumber(line: string): Numbered | undefined {
  const written = NUMBERS.exec(line)?.[0];
  if (!written) return undefined;
  return {
    id: written.replace(/[\s()[\]]|\.(?!\d)/g, ''),
    text: written.replace(/[^\t]/g, ' ') + line.slice(written.length),
    end: written.length,
  };
}
