export { sentenceLines, type SentenceLines } from './edit/sentences.js';
export { draftText, isSameCell, type WordDraft } from './edit/word-draft.js';
export type { EngineCalls } from './engine/engine.js';
export type { Preview } from './engine/opening.js';
export * from './exchange/exports.js';
export { Intake, type Refusal } from './exchange/intake.js';
export {
  cellsOf,
  hasOneCell,
  isMorphLine,
  linesInSentence,
  linesOf,
  valueAt,
  type Cell,
} from './lines.js';
export type { Guesses } from './model/guesses.js';
export type { TrainedModel, Tutor, TutorState } from './model/tutor.js';
export { Observable } from './observable.js';
export { plural } from './plural.js';
export { problemOf } from './problems.js';
export { itemsOf, textIn } from './project.js';
export type * from './project.js';
export { supportingExamples, type Occurrence, type OccurrenceGroup } from './review/occurrences.js';
export { Review } from './review/review.js';
export { TextEditor } from './review/text-editor.js';
export type { WordEditor, WordEditorState } from './review/word-editor.js';
export { analysisKey, countDoubtful, isComplete, progressOf, statusOf } from './review/words.js';
export type { Status, TextProgress } from './review/words.js';
export { Keeper, type KeeperState, type Storage } from './storage/keeper.js';
export { memoryRecords, type Records } from './storage/records.js';
export { Store, type Work } from './storage/store.js';
export { Vault } from './storage/vault.js';
export * from './tidying.js';
export { Workspace, type WorkspaceState } from './workspace.js';
