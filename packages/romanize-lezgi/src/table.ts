/** A stretch of Lezgi letters, with any accents on them. */
export const CYRILLIC_WORD = /[а-яёѐѝА-ЯЁЀЍӀ][а-яёѐѝА-ЯЁЀЍӀ\p{M}]*/gu;

/** The consonants after which в marks lip rounding, instead of a sound of its own. */
export const ROUNDABLE: ReadonlySet<string> = new Set(
  'г гъ ж з к къ кь кӏ с т тӏ х хъ хь ц цӏ ч чӏ ш'.split(' '),
);

export interface Letter {
  /** In lower case. A letter of the alphabet may be two characters. */
  key: string;
  /** Its conversion, or the character itself if the table lacks it. */
  value: string;
  isCapital: boolean;
}

/** Splits words into letters by longest match. It works in NFD, so that accents pass through. */
export class Table {
  private readonly values: Map<string, string>;
  private readonly longest: number;

  constructor(pairs: readonly (readonly string[])[]) {
    this.values = new Map(pairs.map(([key, value]) => [key.normalize('NFD'), value]));
    this.longest = Math.max(...[...this.values.keys()].map((key) => key.length));
  }

  split(word: string): Letter[] {
    const text = word.normalize('NFD');
    const letters: Letter[] = [];
    for (let at = 0; at < text.length;) {
      let size = Math.min(this.longest, text.length - at);
      while (size > 1 && !this.values.has(text.slice(at, at + size).toLowerCase())) size--;
      const key = text.slice(at, at + size).toLowerCase();
      letters.push({ key, value: this.values.get(key) ?? key, isCapital: text[at] !== key[0] });
      at += size;
    }
    return letters;
  }
}

/** Reads `а=a б=b` as pairs. */
export const pairsOf = (text: string): string[][] =>
  text
    .trim()
    .split(/\s+/)
    .map((pair) => pair.split('='));

export const isRounding = (letters: readonly Letter[], i: number): boolean =>
  letters[i].key === 'в' && i > 0 && ROUNDABLE.has(letters[i - 1].key);
