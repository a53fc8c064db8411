import { createReadStream } from 'node:fs';
import { styleText } from 'node:util';
import type { CorpusFormat, Paint, Tagger, TokenCounts, WriteOptions } from '@glosskit/codeswitch';
import { GlosskitError, type Problem, type TaskOptions } from '@glosskit/core';
import { statusOf } from '@glosskit/core/node';
import { eachFile, type FileJob } from '../io/each-file.js';
import { inFile } from '../io/failures.js';
import { limitGarbage } from '../io/heap.js';
import { assertNotAnInput, isStandardOutput, writeOutput } from '../io/output.js';
import { withProgress } from '../io/progress.js';
import type { DeviceFlags } from '../neural/index.js';
import { loadTaggers, readOptionsOf, warnOfSome, type CorpusFlags } from './files.js';

interface TagFlags extends CorpusFlags, DeviceFlags {
  model: string[];
  output?: string;
  to?: CorpusFormat;
  rows?: WriteOptions['rows'];
  retag?: boolean;
  refresh?: boolean;
}

const COLOURS = ['yellow', 'red', 'green', 'magenta', 'cyan', 'blue'] as const;
const MANY_TOKENS = 50_000;
const GARBAGE_PERCENT = 80;
const KEPT_PROBLEMS = 100;

/** Each of a model's languages keeps its colour from one text to the next. */
function painter(languages: readonly string[]): Paint | undefined {
  if (!process.stdout.hasColors()) return undefined;
  return (text, language) => {
    const index = languages.indexOf(language);
    return index < 0 ? text : styleText(COLOURS[index % COLOURS.length], text);
  };
}

/** Names the input in its own faults, which would otherwise be taken for the output's. */
async function* blamedOn(
  path: string,
  parts: AsyncGenerator<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  for (;;) {
    const part = await inFile(path, () => parts.next());
    if (part.done) return;
    yield part.value;
  }
}

async function* chunksOf(path: string): AsyncGenerator<Uint8Array> {
  yield* path === '-' ? process.stdin : createReadStream(path);
}

function summarise(path: string, { byPerson, guessedEarlier }: TokenCounts): void {
  if (byPerson > 0)
    process.stderr.write(
      `${path}: Kept a person's labels on ${byPerson} tokens; --retag replaces them.\n`,
    );
  if (guessedEarlier > 0)
    process.stderr.write(
      `${path}: Kept ${guessedEarlier} earlier guesses; --refresh makes those again.\n`,
    );
}

async function tagOne(
  { path, inputs, placeInFolder }: FileJob,
  tagger: Tagger,
  flags: TagFlags,
): Promise<void> {
  const { EXTENSIONS, tagFile } = await import('@glosskit/codeswitch');
  const name = (await placeInFolder?.(flags.to && EXTENSIONS[flags.to])) ?? flags.output;
  const onTerminal = isStandardOutput(name) && process.stdout.isTTY;
  const to = flags.to ?? (onTerminal ? (flags.rows ? 'csv' : 'text') : undefined);
  if (onTerminal && to === 'xlsx') {
    const message = 'A workbook cannot be shown in a terminal.';
    throw new GlosskitError({ code: 'binary-output', message, remedy: 'Name a file with -o.' });
  }
  const paint = onTerminal ? painter(tagger.scheme.labels.language) : undefined;
  const size = Number((await statusOf(path))?.size ?? 0);
  const problems: Problem[] = [];
  let problemCount = 0;
  let counts: TokenCounts | undefined;
  const write = (task: TaskOptions): Promise<void> => {
    const parts = tagFile(tagger, chunksOf(path), {
      ...task,
      input: readOptionsOf(path, flags),
      output: { to, name: placeInFolder ? undefined : name, rows: flags.rows, paint },
      replace: flags.retag ? 'all' : flags.refresh ? 'guesses' : undefined,
      size,
      onProblem: (problem) => ++problemCount <= KEPT_PROBLEMS && problems.push(problem),
      onCounts(latest) {
        if (latest.tokens > MANY_TOKENS && (counts?.tokens ?? 0) <= MANY_TOKENS)
          limitGarbage(GARBAGE_PERCENT);
        counts = latest;
      },
    });
    return writeOutput(blamedOn(path, parts), name, inputs);
  };
  // A progress bar would break up the text on a terminal.
  await (onTerminal ? write({}) : withProgress(write));
  warnOfSome(path, problems, problemCount);
  if (counts) summarise(path, counts);
}

export async function tag(paths: string[], flags: TagFlags): Promise<void> {
  await assertNotAnInput(flags.output, [...paths, ...flags.model]);
  const tagger = await loadTaggers(flags.model, flags);
  await eachFile(paths, flags, flags.model, (job) => tagOne(job, tagger, flags)).finally(() =>
    tagger.dispose?.(),
  );
}
