import type { Lines } from '../model.js';
import { NOTE, type Item } from './items.js';
import type { FileLanguages } from './languages.js';
import { itemForLine, languageFor, slotsOf, type Slots } from './slots.js';

/** FLEx's own order. Other types follow these. */
const ORDER = [
  'txt',
  'punct',
  'cf',
  'hn',
  'variantTypes',
  'glsPrepend',
  'gls',
  'glsAppend',
  'msa',
  'pos',
];

function rankOf({ type }: Item): number {
  const rank = ORDER.indexOf(type);
  return rank >= 0 ? rank : ORDER.length + Number(type === NOTE);
}

/** The items of a word or morph, as they are being changed. */
export class ItemList {
  readonly items: Item[];
  private readonly slots: Slots;

  constructor(
    items: readonly Item[],
    private readonly languages: FileLanguages,
  ) {
    this.items = items.map((item) => ({ ...item }));
    this.slots = slotsOf(this.items, languages);
  }

  get(type: string): Item | undefined {
    return this.slots.main[type];
  }

  /** Sets the main item of a type, or removes it if there is no text. */
  set(type: string, text = '', isGuess = false): void {
    const item = { type, lang: languageFor(type, this.languages), text, isGuess };
    this.slots.main[type] = this.put(this.get(type), item);
  }

  setLines(before: Lines = {}, after: Lines = {}, spell = (text: string): string => text): void {
    for (const name of new Set([...Object.keys(before), ...Object.keys(after)])) {
      const [old, fresh] = [before, after].map((lines) =>
        Object.hasOwn(lines, name) ? lines[name] : undefined,
      );
      const existing = this.slots.lines?.get(name);
      const text =
        existing && old?.value === fresh?.value ? existing.text : spell(fresh?.value ?? '');
      const { type, lang } = itemForLine(name, this.languages);
      this.put(existing, { type, lang, text, isGuess: fresh?.origin === 'model' });
    }
  }

  private put(existing: Item | undefined, item: Item): Item | undefined {
    const { items } = this;
    if (!item.text) {
      if (existing?.text) items.splice(items.indexOf(existing), 1);
      return existing?.text ? undefined : existing;
    }
    if (existing) return Object.assign(existing, { text: item.text, isGuess: item.isGuess });
    // FLEx finds a sense by a morph's last gloss, which should be a person's.
    const yields = (other: Item): boolean =>
      item.type === 'gls' && other.type === 'gls' && item.isGuess && !other.isGuess;
    const next = items.findIndex((other) => rankOf(other) > rankOf(item) || yields(other));
    items.splice(next < 0 ? items.length : next, 0, item);
    return item;
  }
}
