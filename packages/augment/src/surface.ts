import type { Word } from '@glosskit/igt-format';

/** Apostrophes and colons can be letters, so they are not here. */
const PUNCTUATION = /^([("“«„¿¡[]*)(.*?)([.,;!?…"”»)\]]*)$/su;

/** What a word's written form owes to its place in a sentence. */
export interface Setting {
  before: string;
  after: string;
  capitalised: boolean;
}

const startsWithCapital = (text: string): boolean => /^\p{Lu}/u.test(text);

/** Parts a word from the punctuation and capital that its morphs do not have. */
export function liftOut(word: Word): { bare: Word; setting: Setting } {
  const [, opening, letters, closing] = PUNCTUATION.exec(word.form) ?? ['', '', word.form, ''];
  const [, ownOpening, own = '', ownClosing] =
    PUNCTUATION.exec(word.morphs.map(({ form }) => form).join('')) ?? [];
  const capitalised = startsWithCapital(letters) && /^\p{Ll}/u.test(own);
  const core = capitalised ? letters.replace(/^./u, (first) => first.toLowerCase()) : letters;
  const form = (ownOpening ? opening : '') + core + (ownClosing ? closing : '');
  return {
    bare: { ...word, form },
    setting: { before: ownOpening ? '' : opening, after: ownClosing ? '' : closing, capitalised },
  };
}

export function setIn(word: Word, { before, after, capitalised }: Setting): Word {
  const form = capitalised ? word.form.replace(/^./u, (first) => first.toUpperCase()) : word.form;
  return { ...word, form: before + form + after };
}
