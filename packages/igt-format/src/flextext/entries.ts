import { approved, isGuessed } from '../guesses.js';
import { formatGloss, GAP } from '../leipzig.js';
import { UNKNOWN_GLOSS, type Morph, type Sentence, type Word } from '../model.js';
import { markMorphs, splitMarks, typeOfMarks, unmarkedGloss, withMarks } from '../shared/marks.js';

export interface ImportOptions {
  /**
   * Leaves unmarked the words that a model is at least this sure of, from 0 to 1. FLEx imports
   * those as approved, and drops the marked ones.
   */
  importable?: number;
}

/** What FLEx puts before and after a morph of each type. */
const TYPE_MARKS = new Map([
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
  ['bound root', ['*', '']],
  ['bound stem', ['*', '']],
  ...['stem', 'root', 'clitic', 'particle', 'circumfix', 'phrase', 'discontiguous phrase'].map(
    (type): [string, string[]] => [type, ['', '']],
  ),
]);

/** A morph as FLEx spells it. Its importer finds an entry only by these exact strings. */
export interface FlexMorph {
  morph: Morph;
  type: string;
  form: string;
  gloss?: string;
}

/** Whether the lexicon mostly repeats an affix's mark in its gloss, as in `=OBJ`. */
export function hasMarksOnGlosses(sentences: readonly Sentence[]): boolean {
  const spellings = sentences
    .flatMap(({ words }) => words.flatMap(({ morphs }) => morphs))
    .flatMap(
      ({ lexeme }) => (/fix$|[no]clitic$/.test(lexeme?.morphType ?? '') && lexeme?.gloss) || [],
    );
  return (
    spellings.filter((gloss) => splitMarks(gloss).bare !== gloss).length * 2 > spellings.length
  );
}

export function flexMorphs({ morphs }: Word, marksOnGlosses: boolean): FlexMorph[] {
  return markMorphs(morphs).map((marked, i) => {
    const morph = morphs[i];
    const { morphType = '', gloss: spelt } = morph.lexeme ?? {};
    const inferred = morph.boundary === '<>' ? 'infix' : typeOfMarks(marked);
    const type = TYPE_MARKS.has(morphType) ? morphType : inferred;
    const [before, after] = TYPE_MARKS.get(type) ?? ['', ''];
    const form = before + marked.bare + after;
    const marks = splitMarks(form);
    let { gloss } = morph;
    if (spelt && unmarkedGloss(spelt, marks) === gloss) gloss = spelt;
    else if (gloss && marksOnGlosses) gloss = withMarks(marks, gloss);
    return { morph, type, form, gloss };
  });
}

/** Drops an entry that attaches otherwise than the file's morph does: `-ku` is not the prefix `ku-`. */
export function fittedTo(written: string, flex: FlexMorph): FlexMorph {
  const [own, entry] = [splitMarks(written), splitMarks(flex.form)];
  const differs = !own.left !== !entry.left || !own.right !== !entry.right;
  if (!differs || !flex.morph.lexeme?.morphType) return flex;
  const { lexeme, ...morph } = flex.morph;
  return { ...flex, morph, form: written, gloss: morph.gloss };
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
