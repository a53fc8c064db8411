import { normalizePalochka } from './palochka.js';
import { CYRILLIC_WORD, isRounding, pairsOf, Table } from './table.js';

/** The correspondences that He et al. used, which are Epitran's for `lez-Cyrl`. */
const HE_ET_AL = `
  а=a б=b в=v г=g гъ=ʁ гь=h д=d е=e ж=ʒ з=z и=i й=j к=kʰ къ=q кь=q' кӏ=k' л=l м=m н=n о=o
  п=pʰ пӏ=p' р=r с=s т=tʰ тӏ=t' у=u уь=y ф=f х=χ хъ=qʰ хь=x ц=t͡sʰ цӏ=t͡s' ч=t͡ʃʰ чӏ=t͡ʃ'
  ш=ʃ щ=ɕː ъ=ʔ ы=ɨ э=e ю=ju я=ja`;
/** What that table leaves in Cyrillic. */
const OTHER_LETTERS = "ё=jo ь=ʲ ӏ='";
const IPA = new Table(pairsOf(`${HE_ET_AL} ${OTHER_LETTERS}`));

export interface IpaOptions {
  /** Writes в after a consonant that can be rounded as ʷ. Default: true. He et al. kept `v`. */
  labialisation?: boolean;
}

/** Converts Lezgi Cyrillic to IPA, which has no capitals: `Сувар кӀвал` is `suvar k'ʷal`. */
export function toIpa(text: string, { labialisation = true }: IpaOptions = {}): string {
  return normalizePalochka(text)
    .replace(/(?<=\d)Ӏ|(?<!\p{L})Ӏ(?=\d)/gu, '1')
    .replace(CYRILLIC_WORD, (word) =>
      IPA.split(word)
        .map(({ value }, i, letters) => (labialisation && isRounding(letters, i) ? 'ʷ' : value))
        .join('')
        .normalize(),
    );
}
