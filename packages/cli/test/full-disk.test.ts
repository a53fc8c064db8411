import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { cliSandbox, executable } from '#test/cli';
import { fixturePath } from '#test/data';

const { run, path } = cliSandbox();
const corpus = fixturePath('sample/train.txt');
const posts = fixturePath('codeswitch/train.txt');

/** Every command that writes, with an output of over 4 KB. */
const COMMANDS: Record<string, string[]> = {
  train: ['train', corpus],
  learn: ['learn', corpus, '-m', 'model'],
  gloss: ['gloss', fixturePath('sample/new.txt'), '-m', 'model', '--to', 'jsonl'],
  convert: ['convert', corpus],
  augment: ['augment', corpus],
  romanize: ['romanize', corpus],
  odin: ['odin', ...Array(8).fill(fixturePath('odin')), '--min-sentences', '1', '--to', 'eaf'],
  encode: ['encode', 'byt5', `Turkish=${corpus}`],
  workbench: ['workbench'],
  'codeswitch train': ['codeswitch', 'train', posts],
  'codeswitch tag': ['codeswitch', 'tag', posts, '-m', 'tagger'],
};

beforeAll(() => {
  expect(run(['train', corpus, '-o', 'model']).status).toBe(0);
  expect(run(['codeswitch', 'train', posts, '-o', 'tagger']).status).toBe(0);
});

// A model replaces only a model, so the old file starts as one does.
const OLD = 'GLOSSKIT glosser 1 0';
const MOUNT = 'mount -t tmpfs -o size=8k tmpfs disk';
const SETTINGS = {
  // The kernel cuts the first write short, and refuses the next.
  'a short write': {
    launcher: [],
    setUp: 'ulimit -f 2',
    message: /larger than this system allows/,
  },
  'a full disk': { launcher: ['unshare', '-rm'], setUp: MOUNT, message: /The disk is full/ },
};

function inShell(launcher: string[], script: string, args: string[] = []) {
  const [program, ...rest] = [
    ...launcher,
    'sh',
    '-c',
    script,
    'sh',
    process.execPath,
    executable,
    ...args,
  ];
  return spawnSync(program, rest, { cwd: path('.'), encoding: 'utf8' });
}

describe.each(Object.entries(SETTINGS))('on %s', (_, { launcher, setUp, message }) => {
  mkdirSync(path('disk'), { recursive: true });
  // Only Linux lets a test mount a small disk, and not in every container.
  const canRun = inShell(launcher, setUp).status === 0 ? test : test.skip;

  canRun.each(Object.entries(COMMANDS))('%s fails, and leaves the old file alone', (_, args) => {
    const script = `${setUp}; printf '${OLD}' > disk/out; "$@" -o disk/out; echo $?; ls -A disk; cat disk/out; rm disk/out`;
    const { stdout, stderr } = inShell(launcher, script, args);
    expect(stderr).toMatch(message);
    expect(stdout).toBe(`1\nout\n${OLD}`);
  });

  canRun('standard output fails too', () => {
    const { stdout, stderr } = inShell(
      launcher,
      `${setUp}; "$@" > disk/out; echo $?; rm disk/out`,
      COMMANDS.convert,
    );
    expect(stderr).toMatch(/^standard output: /);
    expect(stdout).toBe('1\n');
  });

  canRun('a backup that does not fit stops the write', () => {
    const args = ['convert', fixturePath('cases/writing/pos.txt'), '-o', 'disk/out'];
    const make = 'head -c 4000 /dev/zero > disk/out';
    const prepare = launcher.length > 0 ? `${setUp}; ${make}` : `${make}; ${setUp}`;
    const script = `${prepare}; "$@"; echo $?; ls -A disk; wc -c < disk/out; rm disk/out`;
    expect(inShell(launcher, script, args).stdout.split(/\s+/)).toEqual(['1', 'out', '4000', '']);
  });
});

test('a pipe that its reader closes stays quiet', () => {
  const { stdout, stderr } = inShell([], '{ "$@"; echo $? >&2; } | head -c 2', [
    'workbench',
    '-o',
    '-',
  ]);
  expect([stdout.length, stderr]).toEqual([2, '0\n']);
});
