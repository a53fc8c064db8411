import type { Passage, PassageWord } from '../corpus/passage.js';
import { isCapitalised } from '../corpus/spelling.js';
import { hashText, mix } from '../engine/hash.js';
import { Tally } from '../engine/tally.js';

type Setting = 'plain' | 'opening' | 'capitalised';

function settingOf({ words }: Passage, word: PassageWord): Setting {
  if (!word.surface.isCapitalised) return 'plain';
  const before = word.index > 0 ? words[word.index - 1].surface.key : '';
  const opens = !/\p{L}/u.test(before) || /[.?!:]\P{L}*$/u.test(before);
  return opens ? 'opening' : 'capitalised';
}

const SETTING_IDS = { plain: 1, opening: 2, capitalised: 3 };

/** How a corpus spells each morph, and whether a word's capital carries over to its morphs. */
export class Capitals {
  private readonly spellings = new Tally<number, string>();
  private readonly keptInRareWords = new Tally<Setting, boolean>();

  add(passage: Passage, amount: number): void {
    for (const word of passage.words) {
      const setting = settingOf(passage, word);
      const tokens = passage.tokens.slice(word.start, word.end);
      let isNew = false;
      for (const { form, morph } of tokens) {
        if (!morph) continue;
        isNew ||= this.spellings.commonest(form.id) === undefined;
        this.spellings.add(form.id, morph.form, amount);
        this.spellings.add(mix(form.id, SETTING_IDS[setting]), morph.form, amount);
      }
      const isKept = tokens.some(({ form }) => form.isCapitalised);
      if (isNew && setting !== 'plain') this.keptInRareWords.add(setting, isKept);
    }
  }

  /** Spells a morph of a word. `asWritten` is its part of the word, for a morph that is new. */
  spell(passage: Passage, word: PassageWord, key: string, asWritten: string): string {
    const setting = settingOf(passage, word);
    const id = hashText(key);
    const known =
      this.spellings.commonest(mix(id, SETTING_IDS[setting])) ?? this.spellings.commonest(id);
    if (known !== undefined) return known;
    const isKept = this.keptInRareWords.commonest(setting) ?? setting !== 'opening';
    return isKept || !isCapitalised(asWritten) ? asWritten : key;
  }
}
