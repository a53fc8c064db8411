/** A period inside a gloss, as in `1SG.ABS`, is not at the end of its token, and so stays. */
const ATTACHED = /(?<=[^\s.,;:!?»”)\]-])[.,;:!?»”)\]]+(?=\s|$)/gu;

/**
 * Detaches punctuation that a pretrained model joins to the gloss before it (He et al. 2023,
 * section 3.2).
 *
 * @example
 * repairPunctuation('go-PST, 1SG.ABS see-AOR.'); // 'go-PST , 1SG.ABS see-AOR .'
 */
export function repairPunctuation(line: string): string {
  return line.replace(ATTACHED, ' $&');
}
