import type { Review } from '../review/review.js';

/** The actions that involve the page as well as the review. */
export interface Actions {
  accept: () => void;
  pick: (rank: number) => void;
  applyEverywhere: () => void;
  retype: (line: 'segmentation' | 'gloss') => void;
  showHelp: () => void;
}

export interface Shortcut {
  keys: string[];
  /** How the keys are written, where listing them would be long. */
  shown?: string[];
  does: string;
  /** Its label in the status bar, if it is there. */
  hint?: string;
  /** `which` is the pressed key's index in `keys`. */
  run: (review: Review, actions: Actions, which: number) => void;
}

const stepOf = (which: number): 1 | -1 => (which === 0 ? -1 : 1);

export const SHORTCUTS: Shortcut[] = [
  {
    keys: ['N'],
    does: 'Go to the next doubtful word',
    hint: 'next doubtful',
    run: (review) => review.moveToDoubtful(1),
  },
  {
    keys: ['P'],
    does: 'Go to the previous doubtful word',
    run: (review) => review.moveToDoubtful(-1),
  },
  {
    keys: ['ArrowLeft', 'ArrowRight'],
    shown: ['←', '→'],
    does: 'Move by word',
    run: (review, _, which) => review.moveWord(stepOf(which)),
  },
  {
    keys: ['ArrowUp', 'ArrowDown'],
    shown: ['↑', '↓'],
    does: 'Move by sentence',
    run: (review, _, which) => review.moveSentence(stepOf(which)),
  },
  {
    keys: ['Enter'],
    does: 'Accept the word and move on',
    hint: 'accept',
    run: (_, actions) => actions.accept(),
  },
  {
    keys: ['Shift+Enter'],
    does: 'Accept the whole sentence',
    run: (review) => review.acceptSentence(),
  },
  {
    keys: ['1', '2', '3', '4', '5'],
    shown: ['1–5'],
    does: 'Pick an alternative',
    hint: 'pick',
    run: (_, actions, which) => actions.pick(which),
  },
  {
    keys: ['S'],
    does: 'Retype the segmentation',
    hint: 'segmentation',
    run: (_, actions) => actions.retype('segmentation'),
  },
  {
    keys: ['G'],
    does: 'Retype the gloss',
    hint: 'gloss',
    run: (_, actions) => actions.retype('gloss'),
  },
  {
    keys: ['A'],
    does: 'Apply the analysis to every unreviewed occurrence',
    hint: 'apply to all',
    run: (_, actions) => actions.applyEverywhere(),
  },
  { keys: ['U', 'Ctrl+Z'], does: 'Undo', hint: 'undo', run: (review) => review.undo() },
  { keys: ['R', 'Ctrl+Shift+Z', 'Ctrl+Y'], does: 'Redo', run: (review) => review.redo() },
  {
    keys: ['?'],
    does: 'Show these keys',
    hint: 'all keys',
    run: (_, actions) => actions.showHelp(),
  },
];

/** On a layout without Latin letters, or with digits only on Shift, a key goes by its position. */
function nameOf({ key, code, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  if (key === '?') return key;
  const position = /^(?:Key|Digit)(.)$/.exec(code)?.[1];
  const name = /^[a-z\d]$/i.test(key) ? key.toUpperCase() : (position ?? key);
  const modifiers = [
    (ctrlKey || metaKey) && 'Ctrl',
    altKey && 'Alt',
    shiftKey && !/^\d$/.test(key) && 'Shift',
  ];
  return [...modifiers, name].filter(Boolean).join('+');
}

export function handleKey(event: KeyboardEvent, review: Review, actions: Actions): void {
  const target = event.target as Element;
  const name = nameOf(event);
  if (target.closest('input, select, [role=dialog], [role=menu], .retype')) return;
  if (target.closest('button') && /Enter|Arrow/.test(name)) return;
  const shortcut = SHORTCUTS.find(({ keys }) => keys.includes(name));
  if (!shortcut) return;
  event.preventDefault();
  shortcut.run(review, actions, shortcut.keys.indexOf(name));
}
