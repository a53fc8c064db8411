import type { Sentence, Word } from '../model.js';
import { revisedLines } from '../shared/analysis-lines.js';
import { cellsOf, reglossed, wholeWordCell, type Cell, type CellStyle } from '../shared/cells.js';
import {
  assertSameWordCount,
  isAnalysed,
  sameAnalysis,
  sameSegmentation,
} from '../shared/changes.js';
import { asOneMorph, guessMark } from '../shared/guess-marks.js';
import { revisedItems } from '../shared/items.js';
import type { EafEditor } from './editor.js';
import { childrenOn, type Annotation, type Tier } from './graph.js';
import type { Layout } from './layout.js';
import { baseName } from './names.js';
import { descendantsOn, linesOf, valueOn, type TierSentence, type TierWord } from './read.js';

const NEW_TIERS = { word: 'word', morph: 'mb', gloss: 'ge', guess: 'guess' } as const;
type Added = keyof typeof NEW_TIERS;

/** Writes changed sentences into their tiers. */
export class TierUpdater {
  constructor(
    private readonly editor: EafEditor,
    private readonly layouts: readonly Layout[],
    private readonly style: CellStyle,
  ) {}

  update(read: TierSentence, sentence: Sentence): void {
    const { layout, annotation } = read;
    assertSameWordCount(read.sentence, sentence);
    if (layout.shape === 'lines') {
      const lines = revisedLines(
        linesOf(annotation, layout),
        valueOn(annotation, layout.guess),
        sentence,
      );
      this.set(annotation, layout, 'morph', lines.segmentation);
      this.set(annotation, layout, 'gloss', lines.gloss);
      this.set(annotation, layout, 'guess', lines.guesses);
      return;
    }
    if (read.sentence.provisionalWords && !sentence.words.some(isAnalysed)) return;
    const words = read.sentence.provisionalWords ? this.addWords(read, sentence) : read.words;
    if (layout.shape === 'items' && layout.items === 'morphs' && !layout.morph) {
      this.updateMorphItems(read, words, sentence.words);
      return;
    }
    words.forEach((own, i) => {
      const after = sentence.words[i];
      if (!sameAnalysis(own.word, after)) {
        if (layout.shape === 'morphs') this.updateMorphs(own, after, layout);
        else this.updateItem(own, after, layout);
      }
      this.mark(own.annotations[0], own.word, after, layout);
    });
  }

  private addWords({ annotation, layout }: TierSentence, { words }: Sentence): TierWord[] {
    const tier = this.tier(layout, 'word');
    const parent = this.ensure(annotation, tier.parent);
    return this.editor
      .setChildren(
        parent,
        tier,
        words.map(({ form }) => form),
      )
      .map((added) => ({
        word: { form: added.value, morphs: [] },
        annotations: [added],
        holders: layout.shape === 'items' ? [added] : [],
        cells: layout.shape === 'items' ? [{ form: added.value }] : [],
      }));
  }

  private updateMorphs(own: TierWord, after: Word, layout: Layout): void {
    if (sameSegmentation(own.word, after) && after.gloss === undefined) {
      const glosses = reglossed(own.cells, after.morphs, this.style);
      own.holders.forEach((holder, i) => this.set(holder, layout, 'gloss', glosses[i]));
      return;
    }
    const cells = cellsOf(after, this.style);
    const tier = this.tier(layout, 'morph');
    const parent = this.ensure(own.annotations[0], tier.parent);
    this.editor
      .setChildren(
        parent,
        tier,
        cells.map(({ form }) => form),
      )
      .forEach((holder, i) => {
        const { gloss, partOfSpeech } = cells[i];
        this.set(holder, layout, 'gloss', gloss);
        if (layout.partOfSpeech && partOfSpeech && !valueOn(holder, layout.partOfSpeech)) {
          this.editor.setValue(this.ensure(holder, layout.partOfSpeech), partOfSpeech);
        }
      });
  }

  private updateItem(
    { word, cells, holders: [holder] }: TierWord,
    after: Word,
    layout: Layout,
  ): void {
    const [cell] = layout.items
      ? revisedItems(cells, [word, after], 'words', this.style)
      : [wholeWordCell(after)];
    if (layout.morph) this.set(holder, layout, 'morph', isAnalysed(after) ? cell.form : '');
    else if (layout.items) this.editor.setValue(holder, cell.form);
    this.set(holder, layout, 'gloss', cell.gloss);
  }

  /** The word tier holds morphs, so a new segmentation changes how many annotations it has. */
  private updateMorphItems(
    { annotation, layout }: TierSentence,
    words: TierWord[],
    given: Word[],
  ): void {
    const revised = words.map(({ cells, word }, i): Cell[] =>
      revisedItems(cells, [word, given[i]], 'morphs', this.style),
    );
    let holders = words.flatMap((word) => word.holders);
    const forms = revised.flat().map(({ form }) => form);
    if (forms.length !== holders.length || forms.some((form, i) => form !== holders[i].value)) {
      const tier = this.tier(layout, 'word');
      holders = this.editor.setChildren(this.ensure(annotation, tier.parent), tier, forms);
    }
    let next = 0;
    revised.forEach((cells, i) => {
      cells.forEach(({ gloss }, j) => {
        const holder = holders[next++];
        this.set(holder, layout, 'gloss', gloss);
        const isKept = j === 0 && holder === words[i].holders[0];
        if (isKept) this.mark(holder, words[i].word, given[i], layout);
        else this.set(holder, layout, 'guess', j === 0 ? guessMark(given[i]) : '');
      });
    });
  }

  private mark(annotation: Annotation, before: Word, after: Word, layout: Layout): void {
    const isWhole = layout.shape !== 'morphs' && !layout.items && after.morphs.length > 1;
    const mark = guessMark(isWhole ? asOneMorph(after) : after);
    if (mark !== guessMark(before)) this.set(annotation, layout, 'guess', mark);
  }

  /** Gives `from` one value on a tier beneath it. What others hang from is emptied, not removed. */
  private set(from: Annotation, layout: Layout, role: Added, value = ''): void {
    if (valueOn(from, layout[role]) === value) return;
    const tier = this.tier(layout, role);
    const parent = this.ensure(from, tier.parent);
    const isNeeded = childrenOn(parent, tier).some(({ children }) => children.size > 0);
    this.editor.setChildren(parent, tier, value || isNeeded ? [value] : [], true);
  }

  /** The annotation under `from` on a tier, which is added if it is missing. */
  private ensure(from: Annotation, tier: Tier | undefined): Annotation {
    if (!tier) return from;
    return (
      descendantsOn(from, tier).at(0) ??
      this.editor.setChildren(this.ensure(from, tier.parent), tier, [''])[0]
    );
  }

  /** A missing tier is named like another speaker's, if there is one. */
  private tier(layout: Layout, role: Added): Tier {
    const existing = layout[role];
    if (existing) return existing;
    const isLine = layout.shape === 'lines';
    const above = {
      word: undefined,
      morph: 'word',
      gloss: layout.shape === 'morphs' ? 'morph' : 'word',
      guess: 'word',
    } as const;
    const parentRole = isLine ? undefined : above[role];
    const parent = parentRole ? this.tier(layout, parentRole) : (layout.text ?? layout.sentence);
    const sibling = this.layouts.map((other) => other[role]).find((tier) => tier?.id.includes('@'));
    const { id, participant } = layout.sentence;
    const speaker = id.includes('@')
      ? id.slice(id.indexOf('@') + 1)
      : this.layouts.length > 1
        ? participant || id
        : '';
    const name = (sibling ? baseName(sibling) : NEW_TIERS[role]) + (speaker && `@${speaker}`);
    const divides = !isLine && (role === 'word' || role === 'morph');
    const constraint = divides ? 'Symbolic_Subdivision' : 'Symbolic_Association';
    const type = sibling?.constraint === constraint ? sibling.type : isLine ? `${role} line` : role;
    return (layout[role] = this.editor.addTier(name, parent, constraint, type));
  }
}
