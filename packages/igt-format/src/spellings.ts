import { isGrammatical } from './labels.js';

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

/** Greek and Cyrillic capitals, and the Latin ones from which they cannot be told apart. */
const LOOKALIKES = 'ΑΒΕΖΗΙΚΜΝΟΡΤΥΧАВЕКМНОРСТХ';
const LATIN = 'ABEZHIKMNOPTYXABEKMHOPCTX';

/** The runs of capitals in a gloss: `3SG.PST` has `SG` and `PST`. */
export function labelsOf(gloss: string): string[] {
  return (gloss.match(/[\p{L}\p{M}]+/gu) ?? []).filter(isGrammatical);
}

/** The spelling under which a label's variants meet. */
export function standardLabel(label: string): string {
  const latin = /[A-Z]/.test(label)
    ? label.replace(/./g, (letter) => LATIN[LOOKALIKES.indexOf(letter)] ?? letter)
    : label;
  return STANDARD.get(latin) ?? latin;
}

const partsOf = (gloss: string): string[] => gloss.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];

function isShortFor(short: string, long: string): boolean {
  let matched = 0;
  for (const letter of long) if (letter === short[matched]) matched++;
  return matched === short.length && short[0] === long[0];
}

function areSpellingsOfOneLabel(first: string, second: string): boolean {
  const [short, long] = [first, second].sort((a, b) => a.length - b.length);
  // Roman numerals tell classes and series apart.
  const numbered = short.replace(/^[IV]+|[IV]+$/g, '') === long.replace(/^[IV]+|[IV]+$/g, '');
  return short.length >= 3 && !numbered && isGrammatical(long) && isShortFor(short, long);
}

/** Whether two glosses of one morph differ only in capitals, punctuation or how a label is shortened. */
export function areSpellingsOfOneGloss(first: string, second: string): boolean {
  const [own, other] = [partsOf(first), partsOf(second)];
  if (own.length === 0) return false;
  if (own.join('').toLowerCase() === other.join('').toLowerCase()) return true;
  return (
    own.length === other.length &&
    own.every((part, i) => part === other[i] || areSpellingsOfOneLabel(part, other[i]))
  );
}
