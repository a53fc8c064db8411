import { assertWithinLimits, countCorpus, type Sentence } from '@glosskit/igt-format';
import { refuse } from '../edit/refusal.js';
import { assertAligned, assertHasWords, joinSentences, mended } from '../edit/sentences.js';
import { newSentence, splitSentence, type SentenceLines } from '../edit/sentences.js';
import { respelt } from '../edit/transcription.js';
import { plural } from '../plural.js';
import { withSentences, type Place } from '../project.js';
import type { Workspace } from '../workspace.js';
import { sentenceAt } from './changes.js';

/** Changes the words and sentences of the open text. An edit that cannot be made throws. */
export class TextEditor {
  constructor(private readonly workspace: Workspace) {}

  sentence(at: number): Sentence {
    return sentenceAt(this.workspace, { text: this.workspace.text?.id ?? '', sentence: at });
  }

  mendSentence(at: number, lines: SentenceLines): void {
    const next = mended(this.sentence(at), lines);
    this.#splice(at, 1, [next], `Changed sentence ${at + 1}.`);
  }

  /** Gives a word another spelling. A space in it splits the word. */
  respellWord({ sentence, word }: Place, typed: string): void {
    const old = this.sentence(sentence);
    assertAligned(old);
    const next = respelt(old, word, 1, typed);
    assertHasWords(next);
    const { form } = old.words[word];
    const message = typed.trim() ? `Changed “${form}” to “${typed.trim()}”.` : `Removed “${form}”.`;
    this.#splice(sentence, 1, [next], message);
  }

  joinWords({ sentence, word }: Place): void {
    const old = this.sentence(sentence);
    assertAligned(old);
    const forms = old.words.slice(word, word + 2).map(({ form }) => form);
    if (forms.length < 2) {
      refuse('nothing-to-join', 'This is the sentence’s last word.', 'Join the sentences first.');
    }
    const next = respelt(old, word, 2, forms.join(''));
    assertWithinLimits(next);
    this.#splice(sentence, 1, [next], `Joined “${forms[0]}” and “${forms[1]}”.`);
  }

  splitSentence({ sentence, word }: Place): void {
    const halves = splitSentence(this.sentence(sentence), word);
    this.#splice(sentence, 1, halves, `Split sentence ${sentence + 1}.`, sentence + 1);
  }

  joinSentences(at: number): void {
    if (at + 1 === this.workspace.text?.sentences.length) {
      refuse('nothing-to-join', 'This is the last sentence.', 'Choose the one before it.');
    }
    const joined = joinSentences(this.sentence(at), this.sentence(at + 1));
    this.#splice(at, 2, [joined], `Joined sentences ${at + 1} and ${at + 2}.`);
  }

  /** Adds a sentence, which takes the index `at`, in the language and voice of the one before. */
  addSentence(at: number, lines: SentenceLines): void {
    const { speaker, languages } = this.workspace.text?.sentences[Math.max(0, at - 1)] ?? {};
    const added = {
      ...newSentence(lines),
      ...(speaker && { speaker }),
      ...(languages && { languages }),
    };
    this.#splice(at, 0, [added], `Added sentence ${at + 1}.`, at);
  }

  removeSentence(at: number): void {
    if (this.workspace.text?.sentences.length === 1) {
      refuse('only-sentence', 'This is the text’s only sentence.', 'Remove the text instead.');
    }
    this.#splice(at, 1, [], `Removed sentence ${at + 1}.`);
  }

  #splice(at: number, count: number, next: Sentence[], message: string, goTo?: number): void {
    const { text, state } = this.workspace;
    if (!text) return;
    const old = text.sentences.slice(at, at + count);
    const lost = countCorpus(old).glossedMorphs - countCorpus(next).glossedMorphs;
    const warning = lost > 0 ? ` ${plural(lost, 'glossed morph')} went with it.` : '';
    const project = withSentences(state.project, text.id, (own) =>
      own.toSpliced(at, count, ...next),
    );
    this.workspace.commit(project, message + warning);
    if (goTo !== undefined) this.workspace.goTo(text.id, { sentence: goTo, word: 0 });
  }
}
