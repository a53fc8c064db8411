// What a sentence's comments say of it.
import { getComment, wordsOf, type ConlluSentence } from '@glosskit/conllu';
import { isGrammatical, splitAtSpaces } from '../labels.js';
import { oneLine } from '../lines.js';
import type { Sentence } from '../model.js';
import { notInFile, tally, withoutBlanks } from '../shared/choices.js';

const TRANSLATION =
  /^(?:(?:text|translation|trans|ft)[[_:.-]([a-z]{2,3}(?:-[\w-]+)?|english)\]?|(english|eng?)(?:_text)?|(?:free[_ ]?)?translation|trans|ft|gloss)$/i;
/** These name another spelling of the text, not a language. */
const SPELLINGS = /^(ipa|lat|cyr|raw|src|old|ort|rom|pho|tok|seg|gls)$/i;
const META = 'meta::';
const OWN_KEYS =
  /^(sent_id|text|speaker(_id)?|sent_timecode|synthetic|ungrammatical|unaligned_gloss|meta::.*|global\.columns)$/;

export interface CommentKeys {
  translation?: string;
  /** Other keys for the same language, as where a treebank joins several texts. */
  alike: string[];
  /** The language of the translation, where its key names one. */
  language?: string;
  /** A comment that holds a gloss for each word. */
  glossLine?: string;
  others: string[];
}

const keysOf = ({ comments }: ConlluSentence): string[] =>
  comments.flatMap((comment) => /^#\s*([^=]{1,40}?)\s*=/.exec(comment)?.[1] ?? []);

function languageOf(key: string): string | undefined {
  const [, code, name] = TRANSLATION.exec(key) ?? [];
  return ((code as string | undefined) ?? name)?.replace(/^english$/i, 'en');
}

/** `# gloss =` is a translation in some treebanks, and a line of glosses in others. */
function isGlossLine(sentences: readonly ConlluSentence[]): boolean {
  const lines = sentences.flatMap((sentence) => {
    const glosses = splitAtSpaces(getComment(sentence, 'gloss') ?? '');
    return glosses.length > 0 ? { glosses, fits: glosses.length === wordsOf(sentence).length } : [];
  });
  const hasLabel = (gloss: string): boolean =>
    gloss.split(/[-=.]/).some((part) => part.length > 1 && isGrammatical(part));
  const labelled = lines.filter(({ glosses, fits }) => fits && glosses.some(hasLabel));
  return labelled.length * 3 > lines.length;
}

export function chooseComments(sentences: readonly ConlluSentence[], wanted?: string): CommentKeys {
  const keys = tally(sentences.flatMap(keysOf)).map(([key]) => key);
  const glossLine = keys.includes('gloss') && isGlossLine(sentences) ? 'gloss' : undefined;
  const candidates = keys
    .filter((key) => TRANSLATION.test(key) && key !== glossLine)
    .sort((a, b) => Number(a === 'gloss') - Number(b === 'gloss'));
  const nameOf = (key: string): string => languageOf(key) ?? key;
  const translation = wanted
    ? candidates.find((key) => nameOf(key) === wanted)
    : (candidates.find((key) => /^eng?$/i.test(nameOf(key))) ??
      candidates.find((key) => !SPELLINGS.test(nameOf(key))));
  if (wanted && !translation)
    throw notInFile(wanted, 'translationLanguage', candidates.map(nameOf));
  const language = translation && languageOf(translation);
  const alike = candidates.filter(
    (key) => language && key !== translation && languageOf(key) === language,
  );
  const others = keys.filter(
    (key) => key !== translation && !alike.includes(key) && !OWN_KEYS.test(key),
  );
  return { translation, alike, language, glossLine, others };
}

export function readComments(source: ConlluSentence, keys: CommentKeys): Partial<Sentence> {
  const get = (key: string | undefined): string | undefined => {
    const value = key && getComment(source, key);
    return value === '_' ? undefined : value;
  };
  const facts: Partial<Sentence> = withoutBlanks({
    text: get('text'),
    id: get('sent_id'),
    translation: get(keys.translation) ?? keys.alike.map(get).find(Boolean),
    speaker: get('speaker') ?? get('speaker_id'),
    unalignedGloss: get('unaligned_gloss'),
  });
  if (facts.translation && keys.language) facts.languages = { translation: keys.language };
  const time = /^(\d+(?:\.\d+)?)\D+(\d+(?:\.\d+)?)$/.exec(get('sent_timecode') ?? '');
  if (time) facts.time = { start: Number(time[1]), end: Number(time[2]) };
  if (get('synthetic') === 'yes') facts.synthetic = true;
  if (get('ungrammatical') === 'yes') facts.ungrammatical = true;
  for (const key of keysOf(source).filter((own) => own.startsWith(META)))
    facts.metadata = { ...facts.metadata, [key.slice(META.length)]: get(key) ?? '' };
  return facts;
}

export const translationKeyOf = (language: string | undefined): string =>
  language && TRANSLATION.test(`text_${language}`) ? `text_${language}` : 'translation';

/** The sentence's facts by the key of their comment. */
export function commentsOf(sentence: Sentence, translationKey: string): Record<string, string> {
  const { id, text, translation, speaker, time, unalignedGloss, metadata = {} } = sentence;
  return withoutBlanks({
    sent_id: id,
    text,
    [translationKey]: translation,
    speaker,
    sent_timecode: time && `${time.start}, ${time.end}`,
    unaligned_gloss: unalignedGloss,
    synthetic: sentence.synthetic ? 'yes' : undefined,
    ungrammatical: sentence.ungrammatical ? 'yes' : undefined,
    ...Object.fromEntries(Object.entries(metadata).map(([key, value]) => [META + key, value])),
  });
}

export const formatComment = (key: string, value: string): string => oneLine(`# ${key} = ${value}`);
