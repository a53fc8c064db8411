import type { Problem } from '@glosskit/core';
import type { Finding, Query } from '@glosskit/corpus';
import { exportProject, Intake, Observable, problemOf, progressOf } from '@glosskit/project';
import { Review, TextEditor } from '@glosskit/project';
import type {
  InputFile,
  Keeper,
  Project,
  ProjectItem,
  ProjectPlace,
  Workspace,
} from '@glosskit/project';
import { createContext, use, useSyncExternalStore, type ReactNode } from 'react';

export const SCREENS = ['Project', 'Text', 'Search', 'Lexicon', 'Check'] as const;
export type Screen = (typeof SCREENS)[number];

interface PageState {
  screen: Screen;
  dialog?: ReactNode;
  problem?: Problem;
  query: Query;
  /** The last findings, and the project that they were found in. */
  checked?: { project: Project; findings: Finding[] };
}

export function download({ name, bytes }: InputFile): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([bytes.slice()], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The workspace, with what is on the screen. */
export class Page extends Observable<PageState> {
  readonly review: Review;
  readonly texts: TextEditor;
  readonly intake: Intake;

  constructor(
    readonly workspace: Workspace,
    readonly keeper: Keeper,
  ) {
    super({ screen: workspace.text ? 'Text' : 'Project', query: {} });
    this.review = new Review(workspace);
    this.texts = new TextEditor(workspace);
    this.intake = new Intake(workspace);
  }

  readonly update = (changes: Partial<PageState>): void => this.set(changes);
  readonly opens = (dialog: ReactNode) => (): void => this.show({ dialog });
  readonly closeDialog = (): void => this.set({ dialog: undefined });

  /** Runs an action, and shows why if it fails. */
  async attempt(action: () => unknown): Promise<void> {
    if (this.state.problem) this.set({ problem: undefined });
    try {
      await action();
    } catch (error) {
      this.set({ problem: problemOf(error) });
    }
  }

  /** Goes to a screen or opens a dialog, unless a word's typing is refused. */
  show(changes: Partial<PageState>): void {
    if (this.review.editor.leave()) this.set(changes);
  }

  showText(text: string, place?: ProjectPlace): void {
    if (this.review.select(place, text)) this.set({ screen: 'Text', dialog: undefined });
  }

  /** Goes straight to a text if it is the only one that came with work left to do. */
  showAdded(items: ProjectItem[]): void {
    const waiting = items.filter((item) => {
      const progress = item.kind === 'text' && progressOf(item.sentences);
      return progress && progress.reviewed < progress.words / 2;
    });
    const isClear = waiting.length === 1 && this.intake.state.refusals.length === 0;
    if (isClear) this.showText(waiting[0].id);
    else this.show({ screen: 'Project', dialog: undefined });
  }

  async saveProject(): Promise<void> {
    if (!this.review.editor.leave()) return;
    const file = await exportProject(this.workspace);
    download(file);
    this.workspace.say(`Saved ${file.name} with your downloads.`);
  }
}

export const PageContext = createContext<Page | undefined>(undefined);

export const usePage = (): Page => use(PageContext) as Page;

export function useObserved<State extends object>(source: Observable<State>): State {
  return useSyncExternalStore(source.subscribe, () => source.state);
}
