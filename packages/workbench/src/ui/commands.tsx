// Every action of the page, once: its keys, its buttons and menus, and the help all come from here.
import { Button, Kbd, Menu, Table, type ButtonProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { usePage, type Page } from '../app/page.js';
import { Dialog } from './Dialog.js';
import { ExportDialog } from './project/ExportDialog.js';
import { isRightToLeft } from './Sentence.js';
import { OccurrencesDialog, SentenceDialog, WordDialog } from './text/dialogs.js';

type Cursor = NonNullable<Page['workspace']['cursor']>;
type Command = [label: string, keys: string[], run: (page: Page, at: Cursor) => unknown];

/** In a right-to-left sentence the next word is on the left. */
function moveAcross(page: Page, at: Cursor, rightwards: 1 | -1): void {
  const isMirrored = isRightToLeft(page.workspace.guesses.state.shown[at.sentence].text);
  page.review.moveWord(isMirrored === rightwards > 0 ? -1 : 1);
}

function applyToOthers(page: Page): void {
  const left = page.review.applyToOthers();
  if (left.some(({ isInOpenText }) => isInOpenText)) page.show({ dialog: <OccurrencesDialog /> });
}

const opens =
  (dialog: (at: Cursor) => ReactNode): Command[2] =>
  (page, at) =>
    page.show({ dialog: dialog(at) });

const edits =
  (edit: (texts: Page['texts'], at: Cursor) => void): Command[2] =>
  (page, at) =>
    page.review.editor.leave() && edit(page.texts, at);

// prettier-ignore
const OF_THE_TEXT = {
  next: ['Next doubtful word', ['N'], ({ review }) => review.moveToDoubtful(1)],
  previous: ['Previous doubtful word', ['P'], ({ review }) => review.moveToDoubtful(-1)],
  left: ['Word to the left', ['←'], (page, at) => moveAcross(page, at, -1)],
  right: ['Word to the right', ['→'], (page, at) => moveAcross(page, at, 1)],
  up: ['Previous sentence', ['↑'], ({ review }) => review.moveSentence(-1)],
  down: ['Next sentence', ['↓'], ({ review }) => review.moveSentence(1)],
  accept: ['Accept the word', ['Enter'], ({ review }) => review.accept()],
  apply: ['Accept it throughout this text', ['A'], applyToOthers],
  elsewhere: ['Change other occurrences…', ['Shift+A'], (page) => page.review.editor.approve() && page.show({ dialog: <OccurrencesDialog /> })],
  gloss: ['Edit the glosses', ['G'], ({ review }) => review.edit({ line: 'gloss', place: 0 })],
  segment: ['Edit the segmentation', ['S'], ({ review }) => review.edit({ line: 'segmentation', place: 0 })],
  respell: ['Respell or split the word…', ['W'], opens((at) => <WordDialog at={at} />)],
  joinWords: ['Join with the next word', ['J'], edits((texts, at) => texts.joinWords(at))],
  acceptSentence: ['Accept the sentence', ['Shift+Enter'], ({ review }) => review.acceptSentence()],
  mend: ['Edit the text and translation…', ['T'], opens((at) => <SentenceDialog at={at.sentence} />)],
  split: ['Start a new sentence at this word', ['B'], edits((texts, at) => texts.splitSentence(at))],
  joinSentences: ['Join with the next sentence', ['Shift+J'], edits((texts, at) => texts.joinSentences(at.sentence))],
  add: ['Add a sentence below…', ['I'], opens((at) => <SentenceDialog at={at.sentence + 1} isNew />)],
  remove: ['Remove the sentence', ['Shift+Delete'], edits((texts, at) => texts.removeSentence(at.sentence))],
  export: ['Export the text…', ['E'], opens((at) => <ExportDialog only={at.text} />)],
} satisfies Record<string, Command>;

// prettier-ignore
const OF_THE_PAGE = {
  undo: ['Undo', ['Ctrl+Z', 'U'], ({ review }) => review.undo()],
  redo: ['Redo', ['Ctrl+Y', 'Ctrl+Shift+Z', 'R'], ({ review }) => review.redo()],
  save: ['Save the project as a file', ['Ctrl+S'], (page) => page.saveProject()],
  search: ['Search the project', ['/'], (page) => page.show({ screen: 'Search' })],
  help: ['List the keys', ['?'], opens(() => <Help />)],
} satisfies Record<string, Command>;

const COMMANDS = { ...OF_THE_TEXT, ...OF_THE_PAGE };
type CommandName = keyof typeof COMMANDS;

export function run(page: Page, name: CommandName): void {
  const { cursor } = page.workspace;
  const action: Command[2] = COMMANDS[name][2];
  if (cursor ?? name in OF_THE_PAGE) void page.attempt(() => action(page, cursor as Cursor));
}

const ARROWS: Record<string, string> = {
  ArrowLeft: '←',
  ArrowRight: '→',
  ArrowUp: '↑',
  ArrowDown: '↓',
};

/** On a layout without Latin letters, or with digits only on Shift, a key goes by its position. */
export function keyName(event: KeyboardEvent): string {
  const { key, code, shiftKey, ctrlKey, metaKey, altKey } = event;
  // Safari ends a composition before its last key arrives, and marks that key only by this code.
  if (event.isComposing || event.keyCode === 229) return '';
  if (key === '?' || key === '/') return key;
  const position = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const name = /^[a-z\d]$/i.test(key) ? key.toUpperCase() : (position ?? ARROWS[key] ?? key);
  const modifiers = [
    (ctrlKey || metaKey) && 'Ctrl',
    altKey && 'Alt',
    shiftKey && !/^\d$/.test(key) && 'Shift',
  ];
  return [...modifiers, name].filter(Boolean).join('+');
}

/** The key's name, unless it belongs to the field, menu or button that has the focus. */
export function freeKey(event: KeyboardEvent, page: Page): string {
  const [target, name] = [event.target as Element, keyName(event)];
  const isTaken = target.closest(/Enter/.test(name) ? 'input, button, summary' : 'input');
  // The key that closes a dialog arrives here after it has closed.
  if (page.state.dialog || target.closest('select, [role=menu], [role=dialog]')) return '';
  return isTaken && name !== 'Ctrl+S' ? '' : name;
}

export function handleKey(event: KeyboardEvent, page: Page): void {
  const key = freeKey(event, page);
  const commands: Record<string, Command> = page.state.screen === 'Text' ? COMMANDS : OF_THE_PAGE;
  const name = Object.keys(commands).find((own) => commands[own][1].includes(key));
  if (!name) return;
  event.preventDefault();
  run(page, name as CommandName);
}

export function CommandButton({ name, ...props }: ButtonProps & { name: CommandName }): ReactNode {
  const page = usePage();
  const [label, keys] = COMMANDS[name];
  const isIcon = typeof props.children === 'string' && props.children.length === 1;
  return (
    <Button
      title={`${label} (${keys[0]})`}
      aria-label={isIcon ? label : undefined}
      px={isIcon ? 'sm' : undefined}
      onClick={() => run(page, name)}
      {...props}
    />
  );
}

export function CommandItems({ names }: { names: CommandName[] }): ReactNode {
  const page = usePage();
  return names.map((name) => (
    <Menu.Item
      key={name}
      rightSection={<Kbd size="xs">{COMMANDS[name][1][0]}</Kbd>}
      onClick={() => run(page, name)}
    >
      {COMMANDS[name][0]}
    </Menu.Item>
  ));
}

const OTHER_KEYS = [
  ['Pick one of the listed analyses', ['1–5']],
  ['While editing: next cell, then next word', ['Tab']],
  ['While editing: go through the offered glosses', ['↓', '↑']],
  ['While editing: accept, here or throughout', ['Enter', 'Shift+Enter']],
  ['While editing: cancel', ['Esc']],
] as const;

function Help(): ReactNode {
  const body = [...Object.values(COMMANDS), ...OTHER_KEYS].map(([label, keys]) => [
    label,
    keys.map((key) => (
      <Kbd key={key} size="xs" me={4}>
        {key}
      </Kbd>
    )),
  ]);
  return (
    <Dialog title="Keys">
      <Table data={{ body }} verticalSpacing={3} tabIndex={0} />
    </Dialog>
  );
}
