// When two glosses, or two parts of glosses, are one thing spelt in two ways.
import { isGrammatical } from '@glosskit/igt-format';
import { distance } from 'fastest-levenshtein';

/** Leipzig abbreviations, each followed by spellings that have no other common meaning. */
const SYNONYMS = [
  'ADJ ADJECTIVE',
  'APPL APPLIC',
  'CAUS CAUSATIVE',
  'CLF CLSF',
  'CVB CNV CONV',
  'DAT DATIVE',
  'FUT FUTURE',
  'IMP IMPER IMPV',
  'INDF INDEF',
  'INF INFIN',
  'INS INST INSTR',
  'INTR INTRANS',
  'IPFV IMPFV',
  'IRR IRREAL',
  'NEG NEGATIVE',
  'NMLZ NMZ NMLZR NMZR NOMZ',
  'PASS PASSIVE',
  'PL PLUR PLURAL',
  'PRS PRES PRESENT',
  'PST PAST',
  'PTCP PTCPL PCPL',
  'RECP RECIP',
  'REFL RFL',
  'SBJV SUBJV',
  'SG SING SINGULAR',
].map((row) => row.split(' '));

const STANDARD = new Map(SYNONYMS.flatMap((row) => row.map((label) => [label, row[0]] as const)));

/** The Leipzig spelling of a label that has several. */
export const standardLabel = (label: string): string => STANDARD.get(label) ?? label;

/** The runs of letters and of digits. */
export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];

/** What is left of a gloss without its capitals and punctuation. */
export const skeletonOf = (gloss: string): string => wordsOf(gloss).join('').toLowerCase();

/** Digits and Roman numerals tell persons, classes and series apart. */
function differInNumber(first: string, second: string): boolean {
  const unnumbered = (label: string): string => label.replace(/\p{N}|\b[IV]+|[IV]+\b/gu, '');
  return unnumbered(first) === unnumbered(second);
}

function isShortFor(short: string, long: string): boolean {
  let matched = 0;
  for (const letter of long) if (letter === short[matched]) matched++;
  return matched === short.length && short[0] === long[0];
}

/** Whether two glosses differ only in how far a label is shortened, as `FOC` and `FOCUS` do. */
export function areAbbreviationsOfOneGloss(first: string, second: string): boolean {
  const [own, other] = [wordsOf(first), wordsOf(second)];
  const isSame = (part: string, i: number): boolean => {
    const [short, long] = [part, other[i]].sort((a, b) => a.length - b.length);
    if (short === long) return true;
    const isShortened = short.length >= 3 && isGrammatical(long) && isShortFor(short, long);
    return isShortened && !differInNumber(short, long);
  };
  return own.length > 0 && own.length === other.length && own.every(isSame);
}

/** Whether two characters have changed places. Two digits that do so mean something else. */
export function isSwapOf(first: string, second: string): boolean {
  if (first.length !== second.length) return false;
  const differing: number[] = [];
  for (let i = 0; i < first.length && differing.length < 3; i++) {
    if (first[i] !== second[i]) differing.push(i);
  }
  if (differing.length !== 2) return false;
  const [i, j] = differing;
  return first[i] === second[j] && first[j] === second[i] && /\D/.test(first[i] + first[j]);
}

/** Whether one letter was added, dropped or changed. */
export function isOneLetterFrom(first: string, second: string): boolean {
  if (Math.abs(first.length - second.length) > 1 || distance(first, second) !== 1) return false;
  return Math.max(first.length, second.length) >= 4 && !differInNumber(first, second);
}
