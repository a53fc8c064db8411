// Which MISC keys hold a file's analyses, and how values are spelt there.
import { setMisc, type Row } from '@glosskit/conllu';

export const GUESS_KEY = 'GlossGuess';
export const MORPH_POS_KEY = 'MPOS';
/** Holds a word's meaning where `Gloss=` would be taken for the gloss of its one morph. */
export const MEANING_KEY = 'WordGloss';

export interface Keys {
  /** Empty where the gloss is an item with no key. */
  gloss: string;
  segmentation: string;
  morphGloss: string;
}

export const USUAL_KEYS: Keys = { gloss: 'Gloss', segmentation: 'MSeg', morphGloss: 'MGloss' };

const GLOSS_KEY = /^(?:gloss(?:es)?|gls|gl|ge)(?:[[_:.-]?([a-z]{2,3})\]?)?$/i;
const SEGMENTATION_KEY = /^(?:mseg|seg|segmentation|segments?|morphs|morphemes)$/i;
const MORPH_GLOSS_KEY = /^(?:mgloss|morph_?gloss(?:es)?)$/i;
const OWN_LINE = /^(Word|Morph)\[(.+)\]$/;

/** `dog=DEF` is a gloss with a clitic, and `SpaceAfter=No` is not. */
const isKeyless = (item: string): boolean =>
  !/^\p{Lu}\p{Ll}*(?:\p{Lu}|\p{Ll}{2})[^=]*=/u.test(item);

const itemsOf = ({ MISC = '_' }: Row): string[] => (MISC.trim() === '_' ? [] : MISC.split('|'));

export function chooseKeys(rows: readonly Row[], wanted?: string): Keys & { others: string[] } {
  const [counts, keyless] = [new Map<string, number>(), [] as string[]];
  for (const row of rows) {
    const items = itemsOf(row);
    for (const item of items) {
      const at = item.indexOf('=');
      const key = at >= 0 && at < item.length - 1 ? item.slice(0, at) : undefined;
      if (key !== undefined) counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    const bare = items.find(isKeyless);
    if (bare !== undefined) keyless.push(bare);
  }
  const names = [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
  const glosses = names.filter((name) => GLOSS_KEY.test(name));
  const isEnglish = (name: string): boolean => /^(eng?)?$/i.test(GLOSS_KEY.exec(name)?.[1] ?? '');
  // A stray flag is rare, and a tag such as a language has few values.
  const isBare = keyless.length * 5 > rows.length && new Set(keyless).size ** 2 >= keyless.length;
  const keys = {
    gloss: wanted ?? glosses.find(isEnglish) ?? glosses.at(0) ?? (isBare ? '' : USUAL_KEYS.gloss),
    segmentation: names.find((name) => SEGMENTATION_KEY.test(name)) ?? USUAL_KEYS.segmentation,
    morphGloss: names.find((name) => MORPH_GLOSS_KEY.test(name)) ?? USUAL_KEYS.morphGloss,
  };
  const read = [...Object.values(keys), GUESS_KEY, MORPH_POS_KEY, MEANING_KEY, 'SpaceAfter'];
  const isRead = (name: string): boolean =>
    read.includes(name) || !!lineOfKey(name, keys) || (keys.gloss === '' && isKeyless(`${name}=`));
  return { ...keys, others: names.filter((name) => !isRead(name)) };
}

const encodedName = (name: string): string => name.replace(/[%|=\s]/g, encodeURIComponent);

export const keyOfLine = (level: 'Word' | 'Morph', name: string, { gloss }: Keys): string =>
  level === 'Word' && name !== gloss && GLOSS_KEY.test(name)
    ? name
    : `${level}[${encodedName(name)}]`;

export function lineOfKey(key: string, keys: Keys): { level: string; name: string } | undefined {
  if (key !== keys.gloss && GLOSS_KEY.test(key)) return { level: 'Word', name: key };
  const [, level, name] = OWN_LINE.exec(key) ?? [];
  return level ? { level, name: name.replace(/%(25|7C|3D|20)/g, decodeURIComponent) } : undefined;
}

/** The row's values by key, with that of a keyless item under the empty key. `_` is no value. */
export function valuesOf(row: Row, keys: Keys): Map<string, string> {
  const values = new Map<string, string>();
  for (const item of itemsOf(row)) {
    const at = keys.gloss === '' && isKeyless(item) ? -1 : item.indexOf('=');
    if (at < 0 && keys.gloss !== '') continue;
    const [key, value] = [item.slice(0, Math.max(at, 0)), item.slice(at + 1).trim()];
    if (value !== '' && value !== '_' && !values.has(key)) values.set(key, value);
  }
  return values;
}

export function withValue(row: Row, key: string, value: string | undefined): Row {
  // MISC has no escape for its separator, and a backslash already means something in a gloss.
  const text = value ? value.replace(/\s+/g, ' ').replaceAll('|', '¦') : undefined;
  if (key !== '') return setMisc(row, key, text);
  const items = itemsOf(row);
  const at = items.findIndex(isKeyless);
  items.splice(Math.max(at, 0), at < 0 ? 0 : 1, ...(text ? [text] : []));
  return { ...row, MISC: items.join('|') || '_' };
}

const INNER_HYPHEN = '\u2011';
const INNER_SPACE = '\uE000';

/** Keeps one morph's value in one piece while it is joined to the others. */
export const shielded = (text: string): string =>
  !/[\s-]/.test(text) || /^-+$/.test(text)
    ? text
    : text.replaceAll('-', INNER_HYPHEN).replace(/\s+/g, INNER_SPACE);

/** A hyphen within a morph's value is written as a non-breaking one, since `-` divides morphs. */
export const asWritten = (joined: string): string => joined.replaceAll(INNER_SPACE, ' ');

export const unshielded = (text: string): string => text.replaceAll(INNER_HYPHEN, '-');
