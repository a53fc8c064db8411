// How FLEx spells morphs and glosses. Its importer finds an entry only by these exact strings.
import { approved, isGuessed } from '../guesses.js';
import { formatGloss, GAP } from '../leipzig.js';
import { UNKNOWN_GLOSS, type Boundary, type Morph, type Sentence, type Word } from '../model.js';
import {
  markMorphs,
  splitMarks,
  typeOfMarks,
  unmarkedGloss,
  withMarks,
  type Mark,
  type Marked,
} from '../shared/marks.js';

export interface ImportOptions {
  /**
   * Leaves unmarked the words that a model is at least this sure of, from 0 to 1. FLEx imports
   * those as approved, and drops the marked ones.
   */
  importable?: number;
}

/** What FLEx puts before and after a morph of each type. */
const TYPE_MARKS = new Map<string, [Mark, Mark]>([
  ['prefix', ['', '-']],
  ['suffix', ['-', '']],
  ['infix', ['-', '-']],
  ['prefixing interfix', ['', '-']],
  ['suffixing interfix', ['-', '']],
  ['infixing interfix', ['-', '-']],
  ['proclitic', ['', '=']],
  ['enclitic', ['=', '']],
  ['simulfix', ['=', '=']],
  ['suprafix', ['~', '~']],
  ...['stem', 'root', 'bound root', 'bound stem', 'clitic', 'particle', 'circumfix']
    .concat('phrase', 'discontiguous phrase')
    .map((type): [string, [Mark, Mark]] => [type, ['', '']]),
]);

export interface Spelling extends Marked {
  type?: string;
}

export const spellingOf = (written: string, type?: string): Spelling => {
  const { left, bare, right } = splitMarks(/^\*[^*]/.test(written) ? written.slice(1) : written);
  return { left, bare, right, type };
};

export const writtenForm = ({ left, bare, right, type }: Spelling): string =>
  (left || (type?.startsWith('bound') ? '*' : '')) + bare + right;

/** The boundary that a morph's spelling and the one before it imply. */
export function boundaryAt(spellings: readonly Spelling[], i: number): Boundary {
  if (i === 0) return '';
  const { left, type } = spellings[i];
  const previous = spellings[i - 1];
  if (left || type === 'clitic') return left || '=';
  return previous.right || (i === 1 && previous.type === 'clitic' ? '=' : '-');
}

/** Each morph has its type's marks, unless those would misstate a boundary. */
export function spellMorphs(morphs: readonly Morph[]): Spelling[] {
  const marked = markMorphs(morphs);
  const spellings = morphs.map(({ boundary, lexeme }, i): Spelling => {
    const type = boundary === '<>' ? 'infix' : (lexeme?.morphType ?? '');
    const marks = TYPE_MARKS.get(type);
    if (!marks) return { ...marked[i], type: typeOfMarks(marked[i]) };
    return { left: marks[0], bare: marked[i].bare, right: marks[1], type };
  });
  morphs.forEach(({ boundary }, i) => {
    if (boundary === '<>' || boundary === '' || boundary === boundaryAt(spellings, i)) return;
    const isOwn = spellings[i].left || spellings[i].type === 'clitic' || !marked[i - 1].right;
    const spelling = spellings[isOwn ? i : i - 1];
    spelling[isOwn ? 'left' : 'right'] = boundary;
    spelling.type = typeOfMarks(spelling);
  });
  return spellings;
}

/** Drops an entry that attaches on the other side than the file's morph: `-ku` is not the prefix `ku-`. */
export function fittedTo(own: Spelling, morph: Morph): Morph {
  const [left, right] = TYPE_MARKS.get(morph.lexeme?.morphType ?? '') ?? [own.left, own.right];
  const isOpposite = !own.left !== !left && !own.right !== !right;
  return isOpposite ? { ...morph, lexeme: undefined } : morph;
}

/** Whether the lexicon mostly repeats an affix's mark in its gloss, as in `-PL`. */
export function hasMarksOnGlosses(sentences: readonly Sentence[]): boolean {
  let balance = 0;
  for (const { words } of sentences) {
    for (const { lexeme } of words.flatMap(({ morphs }) => morphs)) {
      if (lexeme?.gloss && lexeme.morphType?.endsWith('fix'))
        balance += splitMarks(lexeme.gloss).bare === lexeme.gloss ? -1 : 1;
    }
  }
  return balance > 0;
}

export interface GlossParts {
  /** The sense's gloss, and what an inflected variant adds before and after it. */
  sense: string;
  prepend: string;
  append: string;
}

export function spellGloss(morph: Morph, spelling: Spelling, marksOnGlosses: boolean): GlossParts {
  const { gloss = '', lexeme } = morph;
  const known = unmarkedGloss(lexeme?.gloss ?? '', spelling);
  const at = known ? gloss.indexOf(known) : -1;
  const [prepend, append] = [gloss.slice(0, at), gloss.slice(at + known.length)];
  const isSense = at >= 0 && /(^|[.:-])$/.test(prepend) && /^($|[.:-])/.test(append);
  // FLEx adds a clitic's mark to its gloss on export, and compares without it on import.
  if (spelling.type?.endsWith('clitic'))
    return isSense ? { sense: known, prepend, append } : { sense: gloss, prepend: '', append: '' };
  if (isSense && (known === gloss || known === lexeme?.gloss))
    return { sense: lexeme?.gloss ?? known, prepend, append };
  const sense = gloss && marksOnGlosses ? withMarks(spelling, gloss) : gloss;
  return { sense, prepend: '', append: '' };
}

/** The word gloss that stands in where a word has none: its morphs' glosses. */
export function madeGloss(word: Word): string | undefined {
  const only = word.morphs.length === 1 ? word.morphs[0].gloss : undefined;
  const gloss = word.gloss ?? only ?? formatGloss(word);
  return gloss === GAP ? undefined : gloss;
}

/** The word as a person's, if it is a complete guess that reaches the threshold. */
export function forImport(word: Word, { importable }: ImportOptions): Word {
  if (importable === undefined || !isGuessed(word)) return word;
  const isComplete = word.morphs.every(
    ({ gloss }) => gloss !== undefined && gloss !== UNKNOWN_GLOSS,
  );
  return isComplete && (word.confidence ?? 0) >= importable ? approved(word) : word;
}
