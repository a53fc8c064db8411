// What kind of gloss a morph gets, by its spelling and its neighbours: what a new morph is judged by.

import type { Passage } from '../corpus/passage.js';
import { LETTER, MARK, skip } from '../corpus/characters.js';
import { similarityAbove } from '../corpus/spelling.js';
import type { Form } from '../corpus/form.js';
import { names, type Gloss } from '../corpus/gloss.js';
import { isName, type Term } from '../corpus/term.js';
import type { Vocabulary } from '../corpus/vocabulary.js';
import { hashNames, hashOfStart, hashText, mix } from '../engine/hash.js';
import { WORD_CLASS, WORD_CLASSES } from '../languages/language.js';
import type { CountTable } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import { Endings } from './endings.js';
import { Expectation } from './expectation.js';
import { ABSENT, ANYWHERE, contextKey, Habit, type Value } from './habit.js';

const OF = hashNames('start', 'end', 'last', 'ends', 'size', 'place', 'before', 'after');
const SIGN = hashNames('echo', 'name', 'template', 'kind');
/** A morph must be more like a name of the translation than this. */
const NOT_A_NAME = 0.649;

function spellingContexts({ key, lastLetter, lastTwoLetters }: Form): number[] {
  const start = hashOfStart(key, 2);
  const isLetters = skip(key, 0, LETTER | MARK) === key.length;
  const marks = hashText(
    isLetters ? '' : key.replace(/[\p{L}\p{M}]+/gu, '').replace(/\p{N}+/gu, '9'),
  );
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
    if (isName(term) && similarityAbove(NOT_A_NAME, term, form) > NOT_A_NAME) return true;
  return false;
}

function neighbourContexts(passage: Passage, at: number): number[] {
  const { tokens } = passage;
  const { slot } = tokens[at];
  const echo = echoOf(passage, at);
  return [
    contextKey(OF.place, slot),
    contextKey(OF.before + (slot > 1 ? 1 : 0), at > 0 ? tokens[at - 1].form.id : 0),
    contextKey(
      OF.after + (slot % 3 > 0 ? 1 : 0),
      at + 1 < tokens.length ? tokens[at + 1].form.id : 0,
    ),
    echo === 0 ? ABSENT : contextKey(SIGN.echo, echo),
    looksLikeName(passage, at) ? contextKey(SIGN.name, 0) : ABSENT,
  ];
}

/** What is expected of one morph. */
export class MorphExpectations {
  /** Of a gloss's template: a label, or the labels around a wording. */
  readonly templates: Expectation;
  private readonly contexts: number[];
  private lazyKinds?: Expectation;

  constructor(
    private readonly habits: MorphHabits,
    passage: Passage,
    at: number,
  ) {
    this.contexts = spellingContexts(passage.tokens[at].form);
    for (const context of neighbourContexts(passage, at)) this.contexts.push(context);
    this.templates = new Expectation(habits.templates, this.contexts);
  }

  /** Of the {@link Kind} of the translation word that a stem is glossed by. */
  get kinds(): Expectation {
    return (this.lazyKinds ??= new Expectation(this.habits.kinds, this.contexts));
  }
}

/** A translation word's class, or in a language without a helper its last letter. */
export interface Kind extends Value {
  wordClass: number;
}

const kindOf = (text: string, wordClass: number): Kind => ({ text, id: hashText(text), wordClass });
const CLASS_KINDS = WORD_CLASSES.map((_, wordClass) => kindOf(`#${wordClass}`, wordClass));

/** Each sense counts once in each context that it has, so common morphs weigh no more than rare. */
export class MorphHabits {
  readonly endings: Endings;
  readonly templates: Habit;
  readonly kinds: Habit;
  private readonly seen: CountTable;

  constructor(
    store: Store,
    private readonly vocabulary: Vocabulary,
    isHeldOut: boolean,
  ) {
    this.endings = new Endings(store);
    this.templates = new Habit(store, 'templates', isHeldOut);
    this.kinds = new Habit(store, 'termKinds', isHeldOut);
    this.seen = store.counts('habitsSeen');
  }

  kindAt(terms: readonly Term[], position: number): Kind {
    const wordClass = this.vocabulary.classAt(terms, position);
    const { key, rarity } = terms[position];
    const isUnclassed = wordClass === WORD_CLASS.unknown && rarity === 0;
    return isUnclassed ? kindOf(key.slice(-1), wordClass) : CLASS_KINDS[wordClass];
  }

  /** The templates that have a wording or are labels, commonest first. */
  allTemplates(): string[] {
    return (this.templates.casesOf(ANYWHERE)?.commonest(Infinity) ?? []).map(({ text }) => text);
  }

  add(passage: Passage, amount: 1 | -1): void {
    const { tokens, translation } = passage;
    for (let at = 0; at < tokens.length; at++) {
      const { form, gloss } = tokens[at];
      if (!gloss) continue;
      const sense = mix(form.id, gloss.id);
      const contexts = neighbourContexts(passage, at);
      const template = { text: gloss.template, id: gloss.templateId };
      this.count(this.templates, mix(SIGN.template, sense), form, contexts, template, amount);
      if (!gloss.isLexical) continue;
      this.endings.add(gloss, translation, amount);
      const position = sourceOf(gloss, translation);
      if (position < 0) continue;
      const kind = this.kindAt(translation, position);
      this.count(this.kinds, mix(sense, kind.id), form, contexts, kind, amount);
    }
  }

  private count(
    habit: Habit,
    type: number,
    form: Form,
    neighbours: readonly number[],
    { text, id }: Value,
    amount: 1 | -1,
  ): void {
    if (this.seen.turns(type, amount)) {
      habit.add(ANYWHERE, text, id, amount);
      for (const key of spellingContexts(form)) habit.add(key, text, id, amount);
    }
    for (const key of neighbours)
      if (key !== ABSENT && this.seen.turns((type + key) | 0, amount))
        habit.add(key, text, id, amount);
  }
}

/** The position of the translation word that the gloss is made from, or -1. */
function sourceOf(gloss: Gloss, translation: readonly Term[]): number {
  const isPhrase = gloss.terms.length > 1;
  for (let at = 0; at < translation.length; at++)
    if (names(gloss, translation[at]) && !(isPhrase && translation[at].isFunctionWord)) return at;
  return -1;
}
