import {
  forImport,
  hasMarksOnGlosses,
  spellGloss,
  spellMorphs,
  writtenForm,
  type ImportOptions,
} from '../flextext/entries.js';
import { languagesFor, type LanguageOptions } from '../flextext/languages.js';
import type { Writer } from '../format.js';
import { isGuessed } from '../guesses.js';
import { isPunctuation, matchKey } from '../labels.js';
import { UNKNOWN_GLOSS, type LexicalEntry, type Sentence } from '../model.js';
import { splitMarks } from '../shared/marks.js';
import { node, serializeDocument, type XmlNode } from '../xml/index.js';

export interface LiftOptions extends LanguageOptions, ImportOptions {
  /** The entries that the lexicon has already, beside those to which morphs are linked. */
  lexicon?: readonly LexicalEntry[];
}

interface Sense {
  /** Whether only a model gave it. */
  isGuess: boolean;
  category?: string;
}

interface Entry {
  bare: string;
  type: string;
  senses: Map<string, Sense>;
}

/** A form with the sides on which it attaches: `-ku` is not the prefix `ku-`. */
function keyOf(written: string): string {
  const { left, bare, right } = splitMarks(written.replace(/^\*/, ''));
  return matchKey(`${left && '-'}${bare}${right && '-'}`).toLowerCase();
}

function keysIn(lexicon: readonly LexicalEntry[]): string[] {
  return lexicon.flatMap(({ forms, headword = '', morphType = '' }) => {
    const [spelling] = spellMorphs([{ form: '_', boundary: '', lexeme: { morphType } }]);
    return [headword, ...forms.map((bare) => writtenForm({ ...spelling, bare }))].map(keyOf);
  });
}

/** The glossed morphs that have no entry. FLEx would make a homograph of any other. */
function newEntries(sentences: readonly Sentence[], options: LiftOptions): Entry[] {
  const marksOnGlosses = hasMarksOnGlosses(sentences);
  const existing = new Set(keysIn(options.lexicon ?? []));
  const entries = new Map<string, Entry>();
  for (const word of sentences.flatMap(({ words }) => words)) {
    const isLeftOut = options.importable !== undefined && isGuessed(forImport(word, options));
    spellMorphs(word.morphs).forEach((spelling, i) => {
      const morph = word.morphs[i];
      const { bare, type = 'stem' } = spelling;
      const written = writtenForm(spelling);
      const headword = morph.lexeme?.citationForm;
      if (headword) existing.add(keyOf(headword)).add(keyOf(written));
      if (headword || isLeftOut || isPunctuation(morph.form)) return;
      if (!morph.gloss || morph.gloss === UNKNOWN_GLOSS) return;
      const entry = entries.get(matchKey(written)) ?? {
        bare,
        type,
        senses: new Map<string, Sense>(),
      };
      const gloss = spellGloss(morph, spelling, marksOnGlosses).sense;
      const known = entry.senses.get(gloss);
      const isGuess = morph.origin === 'model' && known?.isGuess !== false;
      const category =
        isGuess || morph.partOfSpeechOrigin !== 'model' ? morph.partOfSpeech : undefined;
      entry.senses.set(gloss, { isGuess, category: known?.category ?? category });
      entries.set(matchKey(written), entry);
    });
  }
  return [...entries].flatMap(([written, entry]) => (existing.has(keyOf(written)) ? [] : entry));
}

function write(sentences: readonly Sentence[], options: LiftOptions = {}): string {
  const { writingSystem, glossLanguage } = languagesFor(sentences, options);
  const text = (name: string, lang: string, value: string): XmlNode =>
    node(name, { lang }, [node('text', {}, value)]);
  const guessNote = node('note', {}, [text('form', 'en', 'Guessed by Glosskit')]);
  const entries = newEntries(sentences, options).map(({ bare, type, senses }) =>
    node('entry', { id: `${bare}_${type}` }, [
      node('lexical-unit', {}, [text('form', writingSystem, bare)]),
      node('trait', { name: 'morph-type', value: type }),
      ...[...senses].map(([gloss, { isGuess, category }]) =>
        node('sense', {}, [
          // An affix's `sfx` or `n:Num` is not one of FLEx's categories.
          ...(category && /stem|root/.test(type)
            ? [node('grammatical-info', { value: category })]
            : []),
          text('gloss', glossLanguage, gloss),
          ...(isGuess ? [guessNote] : []),
        ]),
      ),
    ]),
  );
  return serializeDocument(node('lift', { version: '0.13', producer: 'Glosskit' }, entries));
}

/** A LIFT lexicon of the morphs that FLEx has no entry for. Import it before the text. */
export const lift: Writer<LiftOptions> = { name: 'lift', extensions: ['.lift'], write };
