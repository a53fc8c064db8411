/** One word of a sentence, as the chain of languages sees it. */
export interface Link {
  /** How likely the word is in each language. */
  likelihoods: readonly number[];
  followsPunctuation: boolean;
}

function normalise(row: number[]): number[] {
  let total = 0;
  for (const value of row) total += value;
  for (let at = 0; at < row.length; at++) row[at] /= total;
  return row;
}

/**
 * For each word: the probability of each language given all the other words, by forward-backward
 * in a hidden Markov model. `shares` is how common the languages are, and `stickiness` how likely
 * a word is to keep the language of the word before rather than draw one anew.
 */
export function expectLanguages(
  links: readonly Link[],
  shares: readonly number[],
  stickiness: number,
): number[][] {
  const staysAt = (link: Link): number => (link.followsPunctuation ? stickiness / 2 : stickiness);
  const expected: number[][] = [];
  let before = shares;
  for (const link of links) {
    const stays = staysAt(link);
    const row = shares.map((share, at) => stays * before[at] + (1 - stays) * share);
    expected.push(row);
    before = normalise(row.map((value, at) => value * link.likelihoods[at]));
  }
  let after = shares.map(() => 1);
  for (let position = links.length - 1; position >= 0; position--) {
    const row = expected[position];
    for (let at = 0; at < row.length; at++) row[at] *= after[at];
    normalise(row);
    const stays = staysAt(links[position]);
    const own = normalise(after.map((value, at) => value * links[position].likelihoods[at]));
    const anew = own.reduce((sum, value, at) => sum + value * shares[at], 0);
    after = own.map((value) => stays * value + (1 - stays) * anew);
  }
  return expected;
}
