/** The shared task's rule: a gloss is grammatical if it has a cased letter and no lower-case one. */
export function isGrammatical(gloss: string): boolean {
  return /\p{Uppercase}/u.test(gloss) && !/[\p{Lowercase}\p{Lt}]/u.test(gloss);
}

/** Whether a token has no letter or digit. */
export function isPunctuation(token: string): boolean {
  const first = token.charCodeAt(0) | 0x20;
  if (first >= 0x61 && first <= 0x7a) return false;
  return token !== '' && !/[\p{L}\p{N}\p{M}]/u.test(token);
}

/** The spelling under which forms and glosses are compared, so that NFC and NFD match. */
export function matchKey(text: string): string {
  return /[\u0300-\uffff]/.test(text) ? text.normalize('NFC') : text;
}

export function splitAtSpaces(line: string): string[] {
  return line.match(/\S+/g) ?? [];
}
