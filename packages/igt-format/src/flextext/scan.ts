// A large export is too big to hold as a tree, so its phrases are visited as they are parsed.
import type { Languages } from '../model.js';
import { chunksOf, type Pieces } from '../pieces.js';
import { XmlReader, type XmlElement } from '../xml/index.js';
import { itemsOf, wordsOf, type Item } from './items.js';
import { LanguageSurvey, type LanguageChoice, type LanguageOptions } from './languages.js';
import { occurrenceOf, RepeatedWords, type Occurrence } from './repeats.js';

export interface Phrase {
  element: XmlElement;
  items: Item[];
  words: Occurrence[];
  /** Its `<interlinear-text>`, with the title. */
  text?: XmlElement;
}

export interface Visitor {
  phrase(phrase: Phrase): void;
  /** A text's list of languages, which follows its phrases. */
  languages?(list: XmlElement): void;
}

const ROOT = { name: 'document', kind: 'a FLExText file' };
const FIRST_PHRASES = 200;

function visitAll(source: Pieces, visitor: Visitor): void {
  let passed: Occurrence[] = [];
  const reader = new XmlReader({
    root: ROOT,
    take(element, ancestors) {
      const { name } = element;
      if (name === 'languages') visitor.languages?.(element);
      // Older exports call a sentence `<word>`.
      else if ((name === 'phrase' || name === 'word') && ancestors.at(-1)?.name === 'phrases') {
        const words = passed.concat(wordsOf(element).map((word) => occurrenceOf(word)));
        passed = [];
        visitor.phrase({ element, items: itemsOf(element), words, text: ancestors.at(1) });
      } else return name === 'paragraph' || name === 'interlinear-text';
      return true;
    },
  });
  const repeats = new RepeatedWords();
  let offset = 0;
  for (const chunk of chunksOf(source, '</words>')) {
    repeats.feed(chunk, offset, reader, (words) => (passed = words));
    offset += chunk.length;
  }
  reader.close();
}

const keyOf = ({ languages }: LanguageChoice): string => JSON.stringify(languages);

/**
 * Gives every phrase to a visitor made for the file's languages. They are chosen from the first
 * phrases, and only if the whole file disagrees is it parsed again, with a new visitor.
 */
export function scan<V extends Visitor>(
  source: Pieces,
  options: LanguageOptions & { meant?: Languages },
  visitorFor: (choice: LanguageChoice) => V,
): { visitor: V; choice: LanguageChoice } {
  const survey = new LanguageSurvey();
  const waiting: ((visitor: V) => void)[] = [];
  let early: { visitor: V; key: string } | undefined;
  const begin = (choice: LanguageChoice): V => {
    const visitor = visitorFor(choice);
    for (const visit of waiting.splice(0)) visit(visitor);
    return visitor;
  };
  const send = (visit: (visitor: V) => void): void => {
    if (early) visit(early.visitor);
    else if (waiting.push(visit) >= FIRST_PHRASES) {
      const choice = survey.choose(options, options.meant, false);
      early = { visitor: begin(choice), key: keyOf(choice) };
    }
  };
  visitAll(source, {
    phrase(phrase) {
      survey.addPhrase(
        phrase.items,
        phrase.words.flatMap(({ first }) => first ?? []),
      );
      send((visitor) => visitor.phrase(phrase));
    },
    languages(list) {
      for (const { lang, vernacular } of list.children.map((child) => child.attributes))
        if (lang && vernacular !== 'true') survey.declaredForAnalysis.add(lang);
      send((visitor) => visitor.languages?.(list));
    },
  });
  const choice = survey.choose(options, options.meant);
  if (early?.key === keyOf(choice)) return { visitor: early.visitor, choice };
  const needsParsing = early !== undefined;
  early = undefined;
  const visitor = begin(choice);
  if (needsParsing) visitAll(source, visitor);
  return { visitor, choice };
}
