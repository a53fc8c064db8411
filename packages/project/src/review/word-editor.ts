import { approved, wordWithoutGuesses } from '@glosskit/igt-format';
import type { Sentence, Word } from '@glosskit/igt-format';
import { draftText, isSameCell, questionOf, startDraft } from '../edit/word-draft.js';
import { withGuess, withTyping, type WordDraft } from '../edit/word-draft.js';
import { hasOneCell, type Cell } from '../lines.js';
import { Observable } from '../observable.js';
import type { Project, ProjectPlace } from '../project.js';
import type { Workspace } from '../workspace.js';
import { outcomeFor, sentenceAt, withWords } from './changes.js';
import { approvedOn, isComplete } from './words.js';

export interface WordEditorState {
  draft?: WordDraft;
  /** Glosses that start with what is being typed, the likeliest first. */
  completions: string[];
}

function hasGloss({ texts }: Project, wanted: string): boolean {
  const isIn = ({ morphs }: Word): boolean => morphs.some(({ gloss }) => gloss === wanted);
  return texts.some(({ sentences }) => sentences.some(({ words }) => words.some(isIn)));
}

/** Edits the word at the cursor, cell by cell. Nothing is stored until it is left or approved. */
export class WordEditor extends Observable<WordEditorState> {
  #at?: { place: ProjectPlace; sentence: Sentence };
  #asking?: Promise<void>;
  #hasQuestion = false;
  #isListKept = false;

  constructor(private readonly workspace: Workspace) {
    super({ completions: [] });
  }

  /** Opens the editor at a cell, or moves there. Returns false if the last typing is refused. */
  focus(cell: Cell): boolean {
    const { draft } = this.state;
    const { cursor, word } = this.workspace;
    if (draft) {
      if (isSameCell(draft.cell, cell)) return true;
      if (this.#refuses()) return false;
      this.#show({ ...draft, cell, typing: undefined });
    } else if (cursor && word) {
      this.#at = { place: cursor, sentence: sentenceAt(this.workspace, cursor) };
      const started = startDraft(word, cell);
      this.#show({
        ...started,
        cell: hasOneCell(started.word, cell.line) ? { ...cell, place: 0 } : cell,
      });
    }
    return true;
  }

  type(text: string): void {
    const { draft } = this.state;
    if (draft) this.#show(this.#typed(draft, text), this.state.completions);
  }

  /** Puts a completion in the cell. The list stays as it is, until one is chosen for good. */
  complete(gloss: string, { isChosen = false } = {}): void {
    const { draft, completions } = this.state;
    if (draft)
      this.#show(
        withTyping(draft, gloss, () => true),
        isChosen ? [] : completions,
        true,
      );
  }

  cancel(): void {
    this.#at = undefined;
    if (this.state.draft) this.set({ draft: undefined, completions: [] });
  }

  /** Closes the editor. What was typed is stored, and the guesses beside it stay guesses. */
  leave(): boolean {
    const { draft } = this.state;
    if (this.#refuses()) return false;
    if (draft?.isChanged) {
      const kept = wordWithoutGuesses(draft.word);
      const given = kept.origin === 'model' ? kept : approved(kept);
      this.#store(given, draft.word);
    }
    this.cancel();
    return true;
  }

  /** Closes the editor, and stores all that it shows as the person's. */
  approve(): boolean {
    const { draft } = this.state;
    if (!draft) return true;
    if (draft.word.gloss !== undefined && !draft.problem) {
      // A gloss that came misaligned from a file is held to the same rules as a typed one.
      const cell = { line: 'gloss', place: 0 };
      this.#show(this.#typed({ ...draft, cell, typing: undefined }, draft.word.gloss));
    }
    if (this.#refuses()) return false;
    const { word } = this.state.draft ?? draft;
    const given = approvedOn(this.workspace.lines, word);
    this.#store(given, given);
    this.cancel();
    return true;
  }

  async settled(): Promise<void> {
    await this.#asking;
  }

  #typed(draft: WordDraft, text: string): WordDraft {
    const { project } = this.workspace.state;
    return withTyping(draft, text, (gloss) => /[-=~]./.test(gloss) && hasGloss(project, gloss));
  }

  #refuses(): boolean {
    const { draft } = this.state;
    if (draft?.problem) this.set({ draft: { ...draft, isRefused: true }, completions: [] });
    return draft?.problem !== undefined;
  }

  #store(given: Word, shown: Word): void {
    if (!this.#at) return;
    if (!isComplete(given)) this.workspace.guesses.assume(given, shown);
    const project = withWords(this.workspace, [{ place: this.#at.place, word: given }]);
    this.workspace.commit(project, outcomeFor(given));
  }

  #show(draft: WordDraft, completions: string[] = [], isListKept = false): void {
    this.set({ draft, completions });
    this.#isListKept = isListKept;
    this.#hasQuestion = true;
    this.#asking ??= this.#ask();
  }

  /** Only the latest typing is asked about, so a quick typist builds up no queue. */
  async #ask(): Promise<void> {
    do {
      await this.workspace.tutor.inStep();
      this.#hasQuestion = false;
      // Without an answer the person can still type every cell.
      if (this.workspace.tutor.hasModel) await this.#askOnce().catch(() => undefined);
    } while (this.#hasQuestion);
    this.#asking = undefined;
  }

  async #askOnce(): Promise<void> {
    const [{ draft }, at] = [this.state, this.#at];
    if (!draft || !at || draft.word.morphs.length === 0) return;
    const { engine } = this.workspace;
    const { word: index } = at.place;
    const sentence = { ...at.sentence, words: at.sentence.words.with(index, questionOf(draft)) };
    const { cell, typing } = draft;
    const [[guess], completions] = await Promise.all([
      engine.gloss([sentence]),
      this.#isListKept || cell.line !== 'gloss' || !typing
        ? this.state.completions
        : engine.complete(sentence, index, cell.place, draftText(draft, cell).trim()),
    ]);
    if (this.state.draft === draft)
      this.set({ draft: withGuess(draft, guess.words[index]), completions });
  }
}
