// What kind of gloss a morph gets, by its spelling and its neighbours: what a new morph is judged by.

import type { Passage } from '../corpus/passage.js';
import { similarity } from '../corpus/spelling.js';
import { isName, names, type Form, type Gloss, type Term } from '../corpus/vocabulary.js';
import type { Vocabulary } from '../corpus/vocabulary.js';
import { hashNames, hashText, mix } from '../engine/hash.js';
import { WORD_CLASS } from '../languages/language.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';
import { Endings } from './endings.js';
import { ABSENT, ANYWHERE, contextKey, Expectation } from './habit.js';

const OF = hashNames('start', 'end', 'last', 'ends', 'size', 'place', 'before', 'after');
const SIGN = hashNames('echo', 'name', 'template', 'kind');
const LEAST_NAME_LIKENESS = 0.65;

function spellingContexts({ key, lastLetter, lastTwoLetters }: Form): number[] {
  const start = hashText(key, 0, Math.min(2, key.length));
  const marks = hashText(key.replace(/[\p{L}\p{M}]+/gu, '').replace(/\p{N}+/gu, '9'));
  return [
    contextKey(OF.start, start),
    contextKey(OF.end, lastTwoLetters),
    contextKey(OF.last, lastLetter),
    contextKey(OF.ends, mix(start, lastTwoLetters)),
    contextKey(OF.size, mix(marks, Math.min(3, key.length >> 1))),
  ];
}

/** The neighbour in its word that a morph repeats, wholly or in part: -1, 1, or 0 for neither. */
export function echoOf({ tokens }: Passage, at: number): number {
  const { form, slot } = tokens[at];
  if (slot === 0 || form.key.length < 2) return 0;
  if (slot < 3 && tokens[at + 1].form.folded.startsWith(form.folded)) return 1;
  return slot > 1 && tokens[at - 1].form.folded.endsWith(form.folded) ? -1 : 0;
}

function looksLikeName({ tokens, translation }: Passage, at: number): boolean {
  const { form, word } = tokens[at];
  if (form.isCapitalised && word.index > 0) return true;
  if (form.key.length < 3) return false;
  for (const term of translation)
    if (isName(term) && similarity(term.folded, form.folded) >= LEAST_NAME_LIKENESS) return true;
  return false;
}

function neighbourContexts(passage: Passage, at: number): number[] {
  const { tokens } = passage;
  const { slot } = tokens[at];
  const echo = echoOf(passage, at);
  return [
    contextKey(OF.place, slot),
    contextKey(OF.before + (slot > 1 ? 1 : 0), at > 0 ? tokens[at - 1].form.id : 0),
    contextKey(OF.after + (slot % 3 > 0 ? 1 : 0), tokens.at(at + 1)?.form.id ?? 0),
    echo === 0 ? ABSENT : contextKey(SIGN.echo, echo),
    looksLikeName(passage, at) ? contextKey(SIGN.name, 0) : ABSENT,
  ];
}

export interface MorphExpectations {
  /** Of a gloss's template: a label, or the labels around a wording. */
  templates: Expectation;
  /** Of the {@link MorphHabits.kindAt} of the translation word that a stem is glossed by. */
  kinds: Expectation;
}

/** Each sense counts once in each context that it has, so common morphs weigh no more than rare. */
export class MorphHabits {
  readonly endings: Endings;
  private readonly templates: TallyTable<number>;
  private readonly kinds: TallyTable<number>;
  private readonly seen: CountTable;

  constructor(
    store: Store,
    private readonly vocabulary: Vocabulary,
  ) {
    this.endings = new Endings(store);
    this.templates = store.tally('templates');
    this.kinds = store.tally('termKinds');
    this.seen = store.counts('habitsSeen');
  }

  expect(passage: Passage, at: number): MorphExpectations {
    const contexts = spellingContexts(passage.tokens[at].form).concat(
      neighbourContexts(passage, at),
    );
    return {
      templates: new Expectation(this.templates, contexts),
      kinds: new Expectation(this.kinds, contexts),
    };
  }

  /** A translation word's class, or in a language without a helper its last letter. */
  kindAt(terms: readonly Term[], position: number): string {
    const wordClass = this.vocabulary.classAt(terms, position);
    const { key, rarity } = terms[position];
    return wordClass === WORD_CLASS.unknown && rarity === 0 ? key.slice(-1) : `#${wordClass}`;
  }

  /** The templates that have a wording or are labels, commonest first. */
  allTemplates(): string[] {
    return this.templates.ranked(ANYWHERE).map(([template]) => template);
  }

  add(passage: Passage, amount: 1 | -1): void {
    const { tokens, translation } = passage;
    for (let at = 0; at < tokens.length; at++) {
      const { form, gloss } = tokens[at];
      if (!gloss) continue;
      const sense = mix(form.id, gloss.id);
      const contexts = neighbourContexts(passage, at);
      this.count(this.templates, mix(SIGN.template, sense), form, contexts, gloss.template, amount);
      if (!gloss.isLexical) continue;
      this.endings.add(gloss, translation, amount);
      const position = sourceOf(gloss, translation);
      if (position < 0) continue;
      const kind = this.kindAt(translation, position);
      this.count(this.kinds, mix(sense, hashText(kind)), form, contexts, kind, amount);
    }
  }

  private count(
    habit: TallyTable<number>,
    type: number,
    form: Form,
    neighbours: readonly number[],
    value: string,
    amount: 1 | -1,
  ): void {
    if (this.seen.turns(type, amount))
      for (const key of [ANYWHERE, ...spellingContexts(form)]) habit.add(key, value, amount);
    for (const key of neighbours)
      if (key !== ABSENT && this.seen.turns((type + key) | 0, amount))
        habit.add(key, value, amount);
  }
}

/** The position of the translation word that the gloss is made from, or -1. */
function sourceOf(gloss: Gloss, translation: readonly Term[]): number {
  const isPhrase = gloss.terms.length > 1;
  return translation.findIndex((term) => names(gloss, term) && !(isPhrase && term.isFunctionWord));
}
