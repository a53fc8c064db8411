import { cached } from '../engine/cache.js';
import { anyLanguage } from '../languages/language.js';
import { APOSTROPHE, LETTER, MARK, NUMBER, seek, skip, traitsAt } from './characters.js';
import { formOf, withoutMargins, type Form } from './form.js';
import { glossOf, type Gloss } from './gloss.js';
import { termOf, type Follows, type Term } from './term.js';

const STOP = /[.?!:…"“«`]/;
const LONGEST_TERM = 40;
const MOST_TERMS = 300;

/** An apostrophe is part of a word only before a letter. */
function endOfTerm(text: string, start: number): number {
  let end = skip(text, start, LETTER | MARK | NUMBER);
  while (end < text.length && traitsAt(text, end) & APOSTROPHE) {
    const next = skip(text, end + 1, LETTER | MARK);
    if (next === end + 1) break;
    end = next;
  }
  return end;
}

/** A model's own cache of the forms, translation words and glosses that it has lately met. */
export class Vocabulary {
  readonly formOf: (written: string) => Form;
  readonly termOf: (written: string) => Term;
  readonly glossOf: (written: string) => Gloss;
  private readonly termAfter: Record<Follows, (written: string) => Term>;

  constructor(
    readonly language = anyLanguage,
    readonly cacheSize?: number,
  ) {
    const after = (follows: Follows) =>
      cached(
        (text) => termOf(this.formOf(language.withoutElision(text)), language, follows),
        cacheSize,
      );
    this.formOf = cached(formOf, cacheSize);
    this.termAfter = { word: after('word'), pause: after('pause'), stop: after('stop') };
    this.termOf = this.termAfter.word;
    this.glossOf = cached((text) => glossOf(text, this.termOf), cacheSize);
  }

  readonly bareForm = (written: string): Form => this.bareOf(this.formOf(written));

  bareOf(form: Form): Form {
    if (form.bare) return form.bare;
    const text = withoutMargins(form.text);
    return (form.bare = text.length === form.text.length ? form : this.formOf(text));
  }

  termsOf(translation = ''): Term[] {
    const terms: Term[] = [];
    for (let end = 0; terms.length < MOST_TERMS;) {
      const start = seek(translation, end, LETTER | MARK | NUMBER);
      if (start === translation.length) break;
      const gap = translation.slice(end, start);
      const isJoined = end > 0 && (gap === ' ' || gap === '-');
      const follows = isJoined ? 'word' : end === 0 || STOP.test(gap) ? 'stop' : 'pause';
      end = endOfTerm(translation, start);
      if (end - start <= LONGEST_TERM)
        terms.push(this.termAfter[follows](translation.slice(start, end)));
    }
    return terms;
  }

  /** The class of a translation's word, as far as its language's helper can tell. */
  classAt(terms: readonly Term[], position: number): number {
    const term = terms[position];
    term.classify ??= this.language.classifierOf(term.key);
    return term.classify(term.opensPhrase || position === 0 ? '' : terms[position - 1].key);
  }
}
