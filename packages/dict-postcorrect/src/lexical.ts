import type { Lexeme, LexicalEntry, LexicalSense } from '@glosskit/igt-format';
import type { DictionaryEntry, Meaning, Sense } from './dictionary.js';
import type { FittedDictionary } from './fit.js';
import { toGlosses } from './style.js';

const TYPES_BY_MARKS = new Map([
  ['-|', 'suffix'],
  ['|-', 'prefix'],
  ['-|-', 'infix'],
  ['=|', 'enclitic'],
  ['|=', 'proclitic'],
]);

function morphTypeOf({ morphType, headword }: DictionaryEntry): string | undefined {
  const [first] = headword.split(/;|, /);
  const [left, right] = [/^[-=]/, /[-=]$/].map((mark) => mark.exec(first.trim())?.[0] ?? '');
  return morphType ?? TYPES_BY_MARKS.get(`${left}|${right}`);
}

const textsOf = ({ text, isWhole }: Meaning): string[] =>
  isWhole ? [text] : text.split(';').flatMap((part) => part.trim() || []);

function lexicalSenses(sense: Sense, { glossLanguage, style }: FittedDictionary): LexicalSense[] {
  const isChosen = ({ language }: Meaning): boolean => [glossLanguage, ''].includes(language);
  const others = new Map<string, string[]>();
  for (const gloss of [
    ...sense.glosses.filter((g) => !isChosen(g)),
    ...(sense.otherGlosses ?? []),
  ]) {
    const name = gloss.field ?? gloss.language;
    others.set(name, [...(others.get(name) ?? []), ...textsOf(gloss)]);
  }
  const own = sense.glosses.filter(isChosen).flatMap(textsOf);
  const details = (i: number): Partial<LexicalSense> => {
    const lines = [...others].flatMap(([name, texts]) =>
      texts.length > 0 ? [[name, texts[texts.length === own.length ? i : 0]] as const] : [],
    );
    return {
      ...(sense.category && { category: sense.category }),
      ...(lines.length > 0 && { lines: Object.fromEntries(lines) }),
    };
  };
  if (own.length > 0)
    return own.map((gloss, i) => ({ gloss, glosses: toGlosses(gloss, style), ...details(i) }));
  const glosses = sense.definitions.filter(isChosen).flatMap(({ text }) => toGlosses(text, style));
  return glosses.length > 0 ? [{ glosses, ...details(0) }] : [];
}

/** The entry and sense of a LIFT lexicon from which a gloss came, exactly as the lexicon has them. */
export function linkTo(
  entry: DictionaryEntry,
  gloss: string,
  fitted: FittedDictionary,
): Lexeme | undefined {
  const sense = entry.senses
    .filter(({ glosses }) => glosses.some(({ isWhole }) => isWhole))
    .flatMap((own) => lexicalSenses(own, fitted))
    .find(({ glosses }) => glosses.includes(gloss));
  const { headword: citationForm, homograph, morphType } = entry;
  return (
    sense && { citationForm, homograph, category: sense.category, morphType, gloss: sense.gloss }
  );
}

/** The entries that a glosser trains with: bare forms, glosses in the corpus's style, and senses. */
export function toLexicalEntries(fitted: FittedDictionary): LexicalEntry[] {
  return fitted.entries.map(({ source, spellings, glosses, corpusGlosses }) => {
    const morphType = morphTypeOf(source);
    return {
      forms: [...new Set(spellings.map(({ form }) => form))],
      glosses: [...new Set([...corpusGlosses, ...glosses])],
      headword: source.headword,
      ...(source.homograph && { homograph: source.homograph }),
      ...(morphType && { morphType }),
      senses: source.senses.flatMap((sense) => lexicalSenses(sense, fitted)),
    };
  });
}
