import { markMorphs, typeOfMarks, type Morph } from '@glosskit/igt-format';

/** A morph as a linguist cites it: `-ler` follows another morph, and `ni-` precedes one. */
export interface CitedMorph {
  bare: string;
  /** Whether the morph at `index` attaches as the marks say. */
  attaches: (morphs: readonly Morph[], index: number) => boolean;
}

export function citedMorph(cited: string): CitedMorph {
  const left = /^[-=~][^-=~]/.test(cited) ? 1 : 0;
  const right = /[^-=~][-=~]$/.test(cited) ? 1 : 0;
  return {
    bare: cited.slice(left, cited.length - right),
    attaches: (morphs, index) => index >= left && index < morphs.length - right,
  };
}

/** Each morph's type: the source's own, or else what its place and boundaries suggest. */
export function morphTypes(morphs: readonly Morph[]): string[] {
  return markMorphs(morphs).map((marked, i) => {
    const { lexeme, boundary } = morphs[i];
    return lexeme?.morphType ?? (boundary === '<>' ? 'infix' : typeOfMarks(marked));
  });
}

/** The reverse of {@link citedMorph}: a suffix `ler` is cited as `-ler`. */
export function withTypeMarks(form: string, type: string): string {
  const mark = type.endsWith('clitic') ? '=' : '-';
  const left = /^(suffix|enclitic|infix)/.test(type) ? mark : '';
  const right = /^(prefix|proclitic|infix)/.test(type) ? mark : '';
  return left + form + right;
}
