// A word's items as XML, arranged so that FLEx imports all of a person's work and none of the guesses.
import { childNamed, node, type XmlElement, type XmlNode } from '../xml/index.js';
import { allItems, HIDDEN, NOTE, type FlexMorph, type FlexWord, type Item } from './items.js';

/** Inside guessed morphs these need no mark of their own. */
const UNMARKED = ['txt', 'cf', 'hn', 'msa', NOTE, 'type'];
/** FLEx would import these as a person's, whatever their mark says. */
const HEEDS_NO_MARK = ['txt', 'cf', 'hn', 'msa', 'pos'];

/** FLEx's own kinds of guess keep their names. */
function guessStatus(element: XmlElement | undefined): string {
  const status = element?.attributes.analysisStatus;
  return status?.startsWith('guess') ? status : 'guess';
}

export function itemNode(
  { type, lang, text, element }: Omit<Item, 'isGuess'>,
  analysisStatus?: string,
): XmlNode {
  return node('item', { type, lang: lang || undefined, analysisStatus }, text, element);
}

function amongGuesses(item: Item, type = item.type): XmlNode {
  const marked = UNMARKED.includes(item.type) ? undefined : guessStatus(item.element);
  return itemNode({ ...item, type }, item.isGuess ? marked : 'humanApproved');
}

function amongOwn(item: Item, isHidden = HEEDS_NO_MARK.includes(item.type)): XmlNode {
  if (!item.isGuess) return itemNode(item);
  return itemNode(
    isHidden ? { ...item, type: HIDDEN + item.type } : item,
    guessStatus(item.element),
  );
}

function morphemesNode({ morphs, isGuess, element }: FlexWord): XmlNode {
  const old = childNamed(element, 'morphemes');
  const starts = morphs.flatMap((morph) => morph.element?.start ?? []);
  // New morphs are placed by the old ones, which cannot be done where an infix stood before its host.
  const isInOrder =
    starts.length === morphs.length || starts.every((start, i) => i === 0 || starts[i - 1] < start);
  const nodes = morphs.map(({ type, items, element: own }) => {
    // The guid is the type's.
    const guid = own?.attributes.type === type ? own?.attributes.guid : undefined;
    const content = items.map((item) => (isGuess ? amongGuesses(item) : amongOwn(item)));
    return node('morph', { type, guid }, content, isInOrder ? own : undefined);
  });
  return node('morphemes', { analysisStatus: isGuess ? guessStatus(old) : undefined }, nodes, old);
}

function hiddenMorphNodes({ type, items }: FlexMorph, index: number): XmlNode[] {
  const typed =
    type && items.length > 0 ? [{ ...items[0], type: 'type', text: type, isGuess: true }] : [];
  return [...items, ...typed].map((item) =>
    amongGuesses({ ...item, element: undefined }, `${HIDDEN}${index + 1}-${item.type}`),
  );
}

/** What FLEx would take from the word. */
function imported(word: FlexWord): string {
  const own = word.isGuess
    ? []
    : allItems(word).filter(({ type, isGuess }) => !isGuess && type !== NOTE);
  return own.map(({ text }) => text).join('\n');
}

export function wordNode(word: FlexWord, old?: FlexWord): XmlNode {
  const { items, morphs, isGuess, element } = word;
  // FLEx drops a word's own gloss and category along with guessed <morphemes>.
  const hidesMorphs =
    isGuess &&
    items.some(
      (item) => !item.isGuess && item.text && (item.type === 'gls' || item.type === 'pos'),
    );
  const nodes = items.map((item) =>
    isGuess && !hidesMorphs ? amongOwn(item, item.type === 'txt') : amongOwn(item),
  );
  const analysis = hidesMorphs
    ? morphs.flatMap(hiddenMorphNodes)
    : morphs.length > 0
      ? [morphemesNode(word)]
      : [];
  nodes.splice(
    items.findLastIndex(({ type }) => type === 'txt' || type === 'punct') + 1,
    0,
    ...analysis,
  );
  // On merging, FLEx takes a word with a known guid as it has it already, and reads none of its morphs.
  const isNew = !isGuess && morphs.length > 0 && old && imported(old) !== imported(word);
  return node('word', isNew ? { guid: undefined } : {}, nodes, element);
}
