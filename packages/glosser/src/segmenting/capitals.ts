import type { Passage, PassageWord } from '../corpus/passage.js';
import { isCapitalised } from '../corpus/spelling.js';
import { hashText, mix } from '../engine/hash.js';
import { isTurn } from '../storage/count-table.js';
import type { Store } from '../storage/store.js';
import type { TallyTable } from '../storage/tally-table.js';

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
  private readonly spellings: TallyTable<number>;
  /** For each setting: whether the different morphs that open a word keep its capital. */
  private readonly kept: TallyTable<Setting>;

  constructor(store: Store) {
    this.spellings = store.tally('morphSpellings');
    this.kept = store.tally('capitalsKept');
  }

  addWord(passage: Passage, word: PassageWord, times: number): void {
    const setting = settingOf(passage, word);
    for (let at = word.start; at < word.end; at++) {
      const { form, morph } = passage.tokens[at];
      if (!morph) continue;
      this.spellings.add(form.id, morph.form, times);
      const count = this.spellings.add(mix(form.id, SETTING_IDS[setting]), morph.form, times);
      if (setting !== 'plain' && at === word.start && isTurn(count, times))
        this.kept.add(setting, String(form.isCapitalised), Math.sign(times));
    }
  }

  /** Spells a morph of a word. `asWritten` is its part of the word, for a morph that is new. */
  spell(passage: Passage, word: PassageWord, key: string, asWritten: string): string {
    const setting = settingOf(passage, word);
    const id = hashText(key);
    const known =
      this.spellings.commonest(mix(id, SETTING_IDS[setting])) ?? this.spellings.commonest(id);
    if (known !== undefined) return known;
    const isKept = this.kept.isUsuallyTrue(setting) ?? setting !== 'opening';
    return isKept || !isCapitalised(asWritten) ? asWritten : key;
  }
}
