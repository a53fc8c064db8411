import { styleText } from 'node:util';
import type { CorpusFormat, Paint } from '@glosskit/codeswitch';
import { inFile } from '../io/failures.js';
import { assertNotAnInput, writeOutput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import type { DeviceFlags } from '../neural/index.js';
import { loadCorpus, loadTaggers, type CorpusFlags } from './files.js';

interface TagFlags extends CorpusFlags, DeviceFlags {
  model: string[];
  output?: string;
  to?: CorpusFormat;
  retag?: boolean;
}

const COLOURS = ['yellow', 'red', 'green', 'magenta', 'cyan', 'blue'] as const;

/** Each of a model's languages keeps its colour from one text to the next. */
function painter(languages: readonly string[]): Paint | undefined {
  if (!process.stdout.hasColors()) return undefined;
  return (text, language) => {
    const index = languages.indexOf(language);
    return index < 0 ? text : styleText(COLOURS[index % COLOURS.length], text);
  };
}

export async function tag(file: string, flags: TagFlags): Promise<void> {
  const { withoutLabels, writeCorpus } = await import('@glosskit/codeswitch');
  const inputs = [file, ...flags.model];
  await assertNotAnInput(flags.output, inputs);
  const corpus = await loadCorpus(file, flags, 'readCorpus');
  const sentences = flags.retag ? corpus.sentences.map(withoutLabels) : corpus.sentences;

  const tagger = await loadTaggers(flags.model, flags);
  const tagged = await withProgress((task) => tagger.tag(sentences, task)).finally(() =>
    tagger.dispose?.(),
  );

  const onTerminal = flags.output === undefined && process.stdout.isTTY;
  const to = flags.to ?? (onTerminal ? 'text' : undefined);
  const paint = onTerminal ? painter(tagger.scheme.labels.language) : undefined;
  const content = await inFile(file, () => writeCorpus(corpus, tagged, { to, paint }));
  await writeOutput(content, flags.output, inputs);

  const kept = sentences.flatMap(({ tokens }) => tokens).filter(({ language }) => language).length;
  if (kept > 0) {
    process.stderr.write(
      `Kept the labels that ${kept} tokens already had; --retag replaces them.\n`,
    );
  }
}
