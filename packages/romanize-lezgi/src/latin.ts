import { normalizePalochka } from './palochka.js';
import { CYRILLIC_WORD, isRounding, pairsOf, Table, type Letter } from './table.js';

const PAIRS = pairsOf(`
  а=a б=b в=v г=g гъ=ğ гь=h д=d е=e ё=yo ж=ž з=z и=i й=y к=k къ=q кь=qʼ л=l м=m н=n о=o п=p
  р=r с=s т=t у=u уь=ü ф=f х=x хъ=qh хь=ẋ ц=c ч=č ш=š щ=šč ъ=ɂ ы=ɨ ь=j э=ė ю=yu я=ya ӏ=ʼ
  кӏ=kʼ пӏ=pʼ тӏ=tʼ цӏ=cʼ чӏ=čʼ`);

/** Parts two letters that would otherwise be read as one: `йа` is `y·a`, and `я` is `ya`. */
const BREAK = '·';
const TO_LATIN = new Table(PAIRS);
const TO_CYRILLIC = new Table([...PAIRS.map((pair) => pair.toReversed()), ['w', 'в'], [BREAK, '']]);

const LATIN_WORD = String.raw`[\p{Script=Latin}ʼ·][\p{Script=Latin}ʼ·\p{M}]*`;
/** What was not Cyrillic, but would be converted back as if it had been, is put in ⟨ ⟩. */
const TO_CONVERT = new RegExp(`(${LATIN_WORD}|[⟨⟩])|${CYRILLIC_WORD.source}`, 'gu');
const TO_RESTORE = new RegExp(`⟨(.[^⟨⟩]*)⟩|${LATIN_WORD}`, 'gu');

const capitalise = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function inCaseOf(word: string, letters: readonly Letter[], values: readonly string[]): string {
  const isAllCapitals = !/\p{Ll}/u.test(word) && (word.match(/(?!Ӏ)\p{Lu}/gu)?.length ?? 0) > 1;
  const cased = values.map((value, i) => {
    if (isAllCapitals) return value.toUpperCase();
    return letters[i].isCapital ? capitalise(value) : value;
  });
  return cased.join('').normalize();
}

function wordFromLatin(word: string): string {
  const letters = TO_CYRILLIC.split(word);
  const values = letters.map(({ value }) => value);
  return inCaseOf(word, letters, values).replaceAll('ӏ', 'Ӏ');
}

function wordToLatin(word: string): string {
  const letters = TO_LATIN.split(word);
  const values = letters.map(({ value }, i) => (isRounding(letters, i) ? 'w' : value));
  const fuses = (value: string, next = ''): boolean =>
    TO_CYRILLIC.split(value + next)[0].key !== TO_CYRILLIC.split(value)[0].key;
  const parted = values.map((value, i) => (fuses(value, values[i + 1]) ? value + BREAK : value));
  const readable = inCaseOf(word, letters, parted);
  if (wordFromLatin(readable) === word.normalize()) return readable;
  // Unusual capitals, as in гЪ, survive only if each character is spelt alone.
  return [...word.normalize()]
    .map((character) => {
      const parts = TO_LATIN.split(character);
      const latin = parts.map(({ value }) => value).join(BREAK);
      return parts[0].isCapital ? capitalise(latin) : latin;
    })
    .join(BREAK);
}

/** Converts Lezgi Cyrillic to a Latin spelling: `Къени кӀвал` is `Qeni kʼwal`. */
export function toLatin(text: string): string {
  return normalizePalochka(text).replace(TO_CONVERT, (word, foreign?: string) =>
    foreign ? `⟨${foreign}⟩` : wordToLatin(word),
  );
}

/** Undoes {@link toLatin}. Cyrillic comes back in NFC, with every palochka as Ӏ. */
export function fromLatin(text: string): string {
  return text.replace(TO_RESTORE, (word, foreign?: string) => foreign ?? wordFromLatin(word));
}
