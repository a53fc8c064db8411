import { formatGloss, isGuessed, type Word } from '@glosskit/igt-format';
import { assertAligned } from '../edit/sentences.js';
import { textAt } from '../edit/typing.js';
import { isSameCell } from '../edit/word-draft.js';
import { cellsOf, type Cell } from '../lines.js';
import { plural } from '../plural.js';
import type { Place } from '../project.js';
import type { Workspace } from '../workspace.js';
import { outcomeFor, sentenceAt, withWords } from './changes.js';
import { otherOccurrences, withAnalysisOf, type OccurrenceGroup } from './occurrences.js';
import { findPlace, findPlaceAround, neighbouringSentence } from './places.js';
import { WordEditor } from './word-editor.js';
import { approvedOn, isComplete, isOpen, isReviewed, statusOf } from './words.js';

/**
 * A person's pass through the open text. Each action first deals with any typing, and does nothing
 * more if the typing is refused.
 */
export class Review {
  readonly editor: WordEditor;

  constructor(private readonly workspace: Workspace) {
    this.editor = new WordEditor(workspace);
  }

  select(place: Place | undefined, text = this.workspace.text?.id): boolean {
    if (!this.editor.leave()) return false;
    if (text !== undefined) this.workspace.goTo(text, place);
    return true;
  }

  moveWord(step: 1 | -1): void {
    const { cursor, guesses } = this.workspace;
    if (cursor) this.select(findPlace(guesses.state.shown, cursor, step));
  }

  moveSentence(step: 1 | -1): void {
    const { cursor, guesses } = this.workspace;
    if (cursor) this.select(neighbouringSentence(guesses.state.shown, cursor.sentence, step));
  }

  moveToDoubtful(step: 1 | -1): void {
    const { cursor, guesses, state } = this.workspace;
    const needsLook = (word: Word): boolean =>
      ['doubtful', 'unglossed'].includes(statusOf(word, state.settings.doubtBelow));
    const found = cursor && findPlaceAround(guesses.state.shown, cursor, step, needsLook);
    if (this.select(found) && !found) this.workspace.say('No doubtful words are left.');
  }

  /** Opens the word's editor. A misaligned sentence must be repaired first. */
  edit(cell: Cell): void {
    const { cursor } = this.workspace;
    if (cursor) assertAligned(sentenceAt(this.workspace, cursor));
    this.editor.focus(cell);
  }

  /** Approves the word as it is on the screen, and moves on. */
  accept(): void {
    if (this.#approve()) this.moveWord(1);
  }

  /** Like {@link accept}, but a segmentation that was just retyped is left for the model to gloss. */
  confirm(): void {
    const { draft } = this.editor.state;
    const isRetyped =
      draft?.typing && draft.typing.text !== textAt(draft.typing.before, draft.cell);
    if (isRetyped && draft.cell.line === 'segmentation') this.editor.leave();
    else this.accept();
  }

  /** Moves through the editor's cells, and on into the next word. It approves nothing. */
  moveCell(step: 1 | -1): void {
    const { draft } = this.editor.state;
    if (!draft) return;
    const { cursor, guesses, lines } = this.workspace;
    const cells = ['segmentation', ...lines].flatMap((line) => cellsOf(draft.word, line));
    const next = cells.findIndex((cell) => isSameCell(cell, draft.cell)) + step;
    if (next in cells) return void this.editor.focus(cells[next]);
    const place = cursor && findPlace(guesses.state.shown, cursor, step);
    if (this.select(place) && place) this.edit({ line: 'gloss', place: 0 });
  }

  /** Approves each word of the sentence that has no gap. */
  acceptSentence(): void {
    if (this.editor.state.draft && !this.editor.approve()) return;
    const { cursor, guesses, lines } = this.workspace;
    if (!cursor) return;
    const edits = guesses.state.shown[cursor.sentence].words.flatMap((word, at) =>
      isGuessed(word) && isComplete(word)
        ? { place: { ...cursor, word: at }, word: approvedOn(lines, word) }
        : [],
    );
    if (edits.length > 0) {
      this.workspace.commit(
        withWords(this.workspace, edits),
        `Accepted ${plural(edits.length, 'word')}.`,
      );
    }
    this.moveSentence(1);
  }

  /** The model's analyses of the word, as if it were not reviewed yet. */
  async choices(): Promise<Word[]> {
    const { cursor, word, engine, tutor, text, guesses } = this.workspace;
    const sentence = cursor && text && guesses.divided(text.sentences[cursor.sentence]);
    if (!word || !sentence || sentence.provisionalWords) return [];
    await tutor.inStep();
    if (!tutor.hasModel || sentence.unalignedGloss !== undefined) return [];
    const open = isGuessed(word) ? sentence.words[cursor.word] : { form: word.form, morphs: [] };
    return engine.choices(
      { ...sentence, words: sentence.words.with(cursor.word, open) },
      cursor.word,
    );
  }

  /** Gives the word one of its {@link choices}, in place of any typing. */
  pick(choice: Word): void {
    this.editor.cancel();
    const { cursor, lines } = this.workspace;
    if (!cursor) return;
    const given = sentenceAt(this.workspace, cursor).words[cursor.word];
    this.#store(withAnalysisOf(approvedOn(lines, choice), given));
  }

  /** Where else the word stands without its analysis, in any text. */
  otherOccurrences(): OccurrenceGroup[] {
    const { cursor, word, state, guesses } = this.workspace;
    if (!cursor || !word) return [];
    const analysed = this.editor.state.draft?.word ?? word;
    return otherOccurrences(state.project, cursor, analysed, guesses.divided);
  }

  /**
   * Approves the word, and gives its analysis to the groups that `choose` takes: by default, the
   * unreviewed occurrences in the open text. Returns the groups that are left.
   */
  applyToOthers(
    choose: (group: OccurrenceGroup, index: number) => boolean = (group) =>
      group.isInOpenText && !group.analysis,
  ): OccurrenceGroup[] {
    const before = this.workspace.state.project;
    if (!this.#approve()) return [];
    const { word, state } = this.workspace;
    const groups = this.otherOccurrences();
    const places = groups.filter(choose).flatMap((group) => group.places);
    if (word && places.length > 0) {
      const edits = places.map((place) => ({
        place,
        word: withAnalysisOf(word, sentenceAt(this.workspace, place).words[place.word]),
      }));
      const message = `“${word.form}” is ${formatGloss(word)} in ${plural(edits.length, 'other place')} too.`;
      const isSameStep = state.project !== before;
      this.workspace.commit(withWords(this.workspace, edits), message, { isSameStep });
    }
    return groups.filter((group, i) => !choose(group, i));
  }

  /** Takes back any typing, or else the last change. */
  undo(): void {
    const wasTyping = this.editor.state.draft?.typing ?? this.editor.state.draft?.isChanged;
    this.editor.cancel();
    if (!wasTyping) this.workspace.undo();
  }

  redo(): void {
    if (this.editor.leave()) this.workspace.redo();
  }

  /** Returns whether the word is now reviewed. One with a gap has its editor opened there. */
  #approve(): boolean {
    if (this.editor.state.draft) {
      return this.editor.approve() && !!this.workspace.word && isReviewed(this.workspace.word);
    }
    const { word, lines } = this.workspace;
    if (!word) return false;
    if (!isComplete(word)) {
      this.edit({ line: 'gloss', place: Math.max(0, word.morphs.findIndex(isOpen)) });
      return false;
    }
    if (isGuessed(word)) this.#store(approvedOn(lines, word));
    return true;
  }

  #store(word: Word): void {
    const { cursor } = this.workspace;
    if (!cursor) return;
    const project = withWords(this.workspace, [{ place: cursor, word }]);
    this.workspace.commit(project, outcomeFor(word));
  }
}
