import { InvalidArgumentError, Option, type Command } from 'commander';

export function parseProbability(value: string): number {
  const number = Number(value);
  if (value.trim() !== '' && number >= 0 && number <= 1) return number;
  throw new InvalidArgumentError('Give a number from 0 to 1.');
}

export function parseWholeNumber(value: string): number {
  if (/^\d{1,9}$/.test(value)) return Number(value);
  throw new InvalidArgumentError('Give a whole number.');
}

/** Parses an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

function parseEncoding(label: string): string {
  try {
    return new TextDecoder(label).encoding;
  } catch {
    throw new InvalidArgumentError('Give a name such as utf-8, utf-16le or windows-1252.');
  }
}

export function encodingOption(): Option {
  return new Option('--encoding <name>', 'the encoding of the input (default: utf-8)').argParser(
    parseEncoding,
  );
}

export function outputOption(): Option {
  return new Option('-o, --output <file>', 'write here instead of to standard output');
}

export function addExamples(command: Command, examples: readonly string[]): Command {
  const lines = examples.map((example) => `  $ glosskit ${example}`);
  return command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}
