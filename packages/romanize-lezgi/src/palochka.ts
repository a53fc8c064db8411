/** The capital palochka, U+04C0, which Lezgi uses in words of either case. */
export const PALOCHKA = 'Ӏ';

const AFTER_EJECTIVE = /(?<=[кптцчКПТЦЧ])[Il1Іі](?![\p{Script=Latin}\d])/gu;
const BETWEEN_LETTERS = /(?<=[а-яёА-ЯЁ])[Il1Іі](?=[а-яёА-ЯЁ])/gu;

/** Spells the palochka as Ӏ, however it was typed. I, l and 1 count only inside Cyrillic words. */
export function normalizePalochka(text: string): string {
  return text
    .replaceAll('ӏ', PALOCHKA)
    .replace(AFTER_EJECTIVE, PALOCHKA)
    .replace(BETWEEN_LETTERS, PALOCHKA);
}
