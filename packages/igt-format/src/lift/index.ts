import {
  flexMorphs,
  forImport,
  hasMarksOnGlosses,
  type ImportOptions,
} from '../flextext/entries.js';
import type { Languages } from '../flextext/languages.js';
import type { Writer } from '../format.js';
import { isGuessed } from '../guesses.js';
import { isPunctuation, matchKey } from '../labels.js';
import { UNKNOWN_GLOSS, type Sentence } from '../model.js';
import { node, serializeDocument, type XmlNode } from '../xml/serialize.js';

export interface LiftOptions extends Partial<Languages>, ImportOptions {}

interface Entry {
  form: string;
  type: string;
  /** Each gloss, and whether only a model gave it. */
  senses: Map<string, boolean>;
}

/** The glossed morphs that are linked to no entry, by type and form. */
function newEntries(sentences: readonly Sentence[], options: LiftOptions): Map<string, Entry> {
  const marksOnGlosses = hasMarksOnGlosses(sentences);
  const words = sentences.flatMap((sentence) => sentence.words);
  const entries = new Map<string, Entry>();
  const all = words.flatMap((word) =>
    flexMorphs(word, marksOnGlosses).map((flex) => ({ ...flex, word })),
  );
  const linked = all.filter(({ morph }) => morph.lexeme?.citationForm);
  const known = new Set(linked.map(({ form, morph }) => matchKey(`${form}\t${morph.gloss}`)));
  for (const { morph, form, type, gloss, word } of all) {
    if (!gloss || morph.gloss === UNKNOWN_GLOSS || isPunctuation(morph.form)) continue;
    if (known.has(matchKey(`${form}\t${morph.gloss}`))) continue;
    if (options.importable !== undefined && isGuessed(forImport(word, options))) continue;
    const key = matchKey(`${form}_${type}`);
    const entry = entries.get(key) ?? {
      form: morph.form || '∅',
      type,
      senses: new Map<string, boolean>(),
    };
    entry.senses.set(gloss, morph.origin === 'model' && entry.senses.get(gloss) !== false);
    entries.set(key, entry);
  }
  return entries;
}

function write(sentences: readonly Sentence[], options: LiftOptions = {}): string {
  const { writingSystem = 'und', glossLanguage = 'en' } = options;
  const text = (name: string, lang: string, value: string): XmlNode =>
    node(name, { lang }, [node('text', {}, value)]);
  const guessNote = node('note', {}, [text('form', 'en', 'Guessed by Glosskit')]);
  const entries = [...newEntries(sentences, options)].map(([id, { form, type, senses }]) =>
    node('entry', { id }, [
      node('lexical-unit', {}, [text('form', writingSystem, form)]),
      node('trait', { name: 'morph-type', value: type }),
      ...[...senses].map(([gloss, isGuess]) =>
        node('sense', {}, [text('gloss', glossLanguage, gloss), ...(isGuess ? [guessNote] : [])]),
      ),
    ]),
  );
  return serializeDocument(node('lift', { version: '0.13', producer: 'Glosskit' }, entries));
}

/** A LIFT lexicon of the morphs that FLEx has no entry for. Import it before the text. */
export const lift: Writer<LiftOptions> = { name: 'lift', write };
