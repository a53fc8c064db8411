import type { Sentence, Word } from '@glosskit/igt-format';
import type { EngineCalls } from './engine/engine.js';
import { linesOf } from './lines.js';
import { Guesses } from './model/guesses.js';
import { Tutor } from './model/tutor.js';
import { Observable } from './observable.js';
import { DEFAULT_SETTINGS, EMPTY_PROJECT, textIn } from './project.js';
import type { Place, Project, ProjectPlace, ProjectText, Settings } from './project.js';
import { nearestWord } from './review/places.js';
import type { Store, Work } from './storage/store.js';

export interface WorkspaceState extends Omit<Work, 'trained'> {
  canUndo: boolean;
  canRedo: boolean;
  /** What the last action did. */
  message: string;
}

/** A project as it was, with where the change was made and what it did. */
interface Step {
  project: Project;
  place?: ProjectPlace;
  message: string;
}

const MOST_STEPS = 500;
const NO_WORK = { project: EMPTY_PROJECT, settings: DEFAULT_SETTINGS, filed: {} };

/** What is in only one of the lists. An edit leaves most of both the same from either end. */
function difference<T>(a: readonly T[], b: readonly T[]): [T[], T[]] {
  let [start, end] = [0, 0];
  const shortest = Math.min(a.length, b.length);
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [gone, come] = [a, b].map((list) => new Set(list.slice(start, list.length - end)));
  return [[...gone].filter((own) => !come.has(own)), [...come].filter((own) => !gone.has(own))];
}

/** An open project, with its undo history, its model and its storage. */
export class Workspace extends Observable<WorkspaceState> {
  readonly tutor: Tutor;
  readonly guesses: Guesses;
  #done: Step[] = [];
  #undone: Step[] = [];

  /** `work` is what `store` loaded. Without a store, nothing is kept. */
  constructor(
    readonly engine: EngineCalls,
    readonly store?: Store,
    { trained, ...work }: Work = NO_WORK,
  ) {
    super({ ...work, canUndo: false, canRedo: false, message: '' });
    this.tutor = new Tutor(engine, trained);
    this.guesses = new Guesses(engine, this.tutor);
    this.tutor.follow(work.project);
    this.#followText();
    this.subscribe(() => this.#save());
    this.tutor.subscribe(() => this.tutor.state.training ?? this.#save());
  }

  get text(): ProjectText | undefined {
    return textIn(this.state.project, this.state.settings.openText);
  }

  get cursor(): ProjectPlace | undefined {
    const { text } = this;
    if (!text) return undefined;
    const wanted = this.state.settings.cursors[text.id] ?? { sentence: 0, word: 0 };
    const place = nearestWord(this.guesses.state.shown, wanted);
    return place && { ...place, text: text.id };
  }

  /** The word at the cursor, with its guesses. */
  get word(): Word | undefined {
    const { cursor } = this;
    return cursor && this.guesses.state.shown[cursor.sentence].words[cursor.word];
  }

  /** The lines that are shown, from top to bottom. */
  get lines(): string[] {
    const { project, settings } = this.state;
    return linesOf(project, settings).flatMap(({ line, isOn }) => (isOn ? line : []));
  }

  /** The texts with work that no file holds yet. */
  get unfiled(): ProjectText[] {
    const { project, filed } = this.state;
    return project.texts.filter(({ id, revision }) => filed[id] !== revision);
  }

  configure(changes: Partial<Settings>): void {
    this.#change(this.state.project, { ...this.state.settings, ...changes });
  }

  /** Opens a text, at a place or where the person left it. */
  goTo(text: string, place?: Place): void {
    this.#change(this.state.project, this.#settingsAt(text, place));
  }

  say(message: string): void {
    this.set({ message });
  }

  markFiled(texts: readonly ProjectText[]): void {
    const revisions = Object.fromEntries(texts.map(({ id, revision }) => [id, revision]));
    this.set({ filed: { ...this.state.filed, ...revisions } });
  }

  /** Makes a change, as one step of undo, or as the rest of the last step. */
  commit(project: Project, message: string, { isSameStep = false } = {}): void {
    const last = isSameStep ? this.#done.pop() : undefined;
    this.#done.push({ project: this.state.project, place: this.cursor, ...last, message });
    if (this.#done.length > MOST_STEPS) this.#done.shift();
    this.#undone = [];
    this.#change(project, this.state.settings, message);
  }

  undo(): void {
    this.#replay(this.#done, this.#undone, 'Undone');
  }

  redo(): void {
    this.#replay(this.#undone, this.#done, 'Redone');
  }

  /** Starts an empty project. This cannot be undone. */
  close(): void {
    [this.#done, this.#undone] = [[], []];
    this.#change(EMPTY_PROJECT, DEFAULT_SETTINGS, '');
    this.set({ filed: {} });
  }

  /** Resolves when the model and its guesses are up to date, and everything is stored. */
  async settled(): Promise<void> {
    await this.tutor.settled();
    await this.guesses.settled();
    await this.store?.settled();
  }

  #settingsAt(openText: string, place?: Place): Settings {
    const { settings } = this.state;
    const own = place && { [openText]: { sentence: place.sentence, word: place.word } };
    return { ...settings, openText, cursors: { ...settings.cursors, ...own } };
  }

  #replay(from: Step[], to: Step[], verb: string): void {
    const step = from.pop();
    if (!step) return;
    const { project, place, message } = step;
    to.push({ ...step, project: this.state.project });
    const isThere = place && textIn(project, place.text) !== textIn(this.state.project, place.text);
    const settings = isThere ? this.#settingsAt(place.text, place) : this.state.settings;
    this.#change(project, settings, `${verb}: ${message}`);
  }

  #change(project: Project, settings: Settings, message = this.state.message): void {
    const [before, oldProject] = [this.text, this.state.project];
    const [canUndo, canRedo] = [this.#done.length > 0, this.#undone.length > 0];
    // A listener must never find the new text beside the old one's guesses.
    this.batch(() => {
      this.set({ project, settings, message, canUndo, canRedo });
      if (project !== oldProject) this.tutor.follow(project);
      if (project !== oldProject || before !== this.text) this.#followText(before);
      this.guesses.focus = this.cursor?.sentence ?? 0;
    });
  }

  #followText(before?: ProjectText): void {
    const { id = '', sentences = [] } = this.text ?? {};
    this.guesses.focus = this.state.settings.cursors[id]?.sentence ?? 0;
    if (before?.id !== id || before.sentences === sentences) return this.guesses.follow(sentences);
    const wordsIn = (list: Sentence[]): Word[] =>
      list.flatMap((sentence) => this.guesses.divided(sentence).words);
    const [gone, come] = difference(before.sentences, sentences).map(wordsIn);
    this.guesses.follow(sentences, difference(gone, come).flat());
  }

  #save(): void {
    const { project, settings, filed } = this.state;
    this.store?.save({ project, settings, filed, trained: this.tutor.state.trained });
  }
}
