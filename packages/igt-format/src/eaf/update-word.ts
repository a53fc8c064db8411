// Writes the values of one word into the tiers beneath it.
import { GAP } from '../leipzig.js';
import type { Morph, Word } from '../model.js';
import { repeatsMarks } from '../shared/cell-style.js';
import { slotText, wholeWordCell } from '../shared/cells.js';
import { lettersOf } from '../shared/evidence/index.js';
import { guessMark } from '../shared/guess-marks.js';
import { splitMarks, unmarkedGloss, withMarks } from '../shared/marks.js';
import { isLineKey, valueOn } from '../shared/other-lines.js';
import { withOriginsOf } from '../shared/read-back.js';
import { otherValues } from '../values.js';
import type { EafEditor } from './editor.js';
import { valueAt, type Annotation, type Tier } from './graph.js';
import type { Layout } from './layout.js';
import type { Key } from './names.js';
import { isOfMorphs, isWholeWord, placesOn, splitMark, type TierWord } from './read-word.js';
import { filledSample } from './samples.js';

function valueOf(morph: Morph, key: Key): string | undefined {
  if (isLineKey(key)) return valueOn(morph, key);
  if (key === 'gloss') return morph.gloss;
  return key === 'entry' ? morph.lexeme?.citationForm : morph.lexeme?.homograph;
}

/** Which old annotation each new form keeps: one that had that form, or none at all. */
export function keptFor(
  forms: readonly string[],
  old: readonly Annotation[],
): (Annotation | undefined)[] {
  const unused = new Set(old);
  return forms.map((form) => {
    const kept = [...unused].find(({ value }) => [form, '', GAP].includes(value));
    if (kept) unused.delete(kept);
    return kept;
  });
}

export class WordWriter {
  private readonly habits = new Map<Tier, boolean>();

  constructor(
    private readonly editor: EafEditor,
    private readonly layout: Layout,
    private readonly tierFor: (key: Key) => Tier,
  ) {}

  /** A tier is added only for a value. */
  set(holder: Annotation, key: Key, value = ''): void {
    if (value !== '' || this.layout.tiers.has(key))
      this.editor.set(holder, this.tierFor(key), value);
  }

  /** `own` has the word to write. `before` is missing if its annotations have been divided anew. */
  writeValues(own: TierWord, before: Word | undefined): void {
    const { word, heads } = own;
    const keys = new Set<Key>(['gloss', ...this.layout.tiers.keys()]);
    for (const { line, text, origin } of otherValues(word)) {
      if (isLineKey(line)) keys.add(line);
      // A guessed link alone is not worth a tier.
      else if (text !== '' && origin !== 'model') keys.add('entry').add('homograph');
    }
    if (word.gloss !== undefined) keys.delete('gloss');
    if (word.gloss !== undefined && !before) this.writeWholeGloss(own);
    else if (word.gloss === undefined) this.set(heads[0], 'loose');
    for (const key of keys) {
      if (isOfMorphs(key)) this.writeLine(own, before, key);
      else if (isLineKey(key) && (!before || valueOn(before, key) !== valueOn(word, key)))
        this.set(heads[0], key, valueOn(word, key));
    }
  }

  /** Marks `read`, which is the word as the file now has it, with the origins of `meant`. */
  mark({ word: read, heads }: TierWord, meant: Word | undefined): void {
    if (meant && this.layout.items && lettersOf(read.form) !== lettersOf(meant.form))
      this.set(heads[0], 'spelling', (read.form = meant.form));
    const word = withOriginsOf(read, meant);
    read.morphs.forEach(({ lexeme }, i) => {
      const isGuess = lexeme?.citationForm && meant?.morphs.at(i)?.lexemeOrigin === 'model';
      Object.assign(word.morphs[i], { lexeme, lexemeOrigin: isGuess ? 'model' : undefined });
    });
    heads.forEach((head, i) => {
      const { note } = splitMark(valueAt(head, this.layout.tiers.get('guess')));
      this.set(head, 'guess', `${note} ${i === 0 ? guessMark(word) : ''}`.trim());
    });
  }

  private writeWholeGloss(own: TierWord): void {
    const { layout } = this;
    const tier = layout.tiers.get('gloss');
    const places = placesOn(own, layout, tier);
    const fits = places.length === 1 && (layout.style.wholeWords || isWholeWord(layout, tier));
    for (const [holder] of places)
      this.set(holder, 'gloss', fits ? wholeWordCell(own.word).gloss : '');
    this.set(own.heads[0], 'loose', fits ? '' : own.word.gloss);
  }

  private writeLine(own: TierWord, before: Word | undefined, key: Key): void {
    const { morphs } = own.word;
    const tier = this.layout.tiers.get(key);
    const hasAny = morphs.some((morph) => valueOf(morph, key) !== undefined);
    for (const [holder, slot] of placesOn(own, this.layout, tier)) {
      if (
        before &&
        slot.places.every((i) => valueOf(before.morphs[i], key) === valueOf(morphs[i], key))
      )
        continue;
      const text = hasAny
        ? slotText(slot, morphs, (morph) => valueOf(morph, key), false)
        : undefined;
      this.set(holder, key, text && this.spelt(text, slot.form, key));
    }
  }

  /** Repeats the form's marks where the tier does, unless its vocabulary has only the other spelling. */
  private spelt(text: string, form: string, key: Key): string {
    const marks = splitMarks(form);
    if (marks.bare === form || key === 'entry' || key === 'homograph') return text;
    const tier = this.tierFor(key);
    const spellings = [withMarks(marks, text), unmarkedGloss(text, marks)];
    if (!this.repeatsMarks(tier, key)) spellings.reverse();
    return spellings.find((own) => this.editor.vocabularies.has(tier, own)) ?? spellings[0];
  }

  private repeatsMarks(tier: Tier, key: Key): boolean {
    if (key === 'gloss') return this.layout.style.onGlosses;
    let habit = this.habits.get(tier);
    if (habit === undefined) {
      const holder = this.layout.tiers.get('morph') ?? this.layout.tiers.get('word');
      const pairs = (holder ? filledSample(holder) : []).map(
        (own) => [own.value, valueAt(own, tier)] as const,
      );
      habit = tier.annotations.length > 0 && repeatsMarks(pairs);
      this.habits.set(tier, habit);
    }
    return habit;
  }
}
