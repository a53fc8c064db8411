import { hashText } from '../engine/hash.js';

/** The cases for which a measure has separate weights: their names, or how many there are from 0. */
type Cases = readonly string[] | number;

interface MeasureDeclaration {
  description: string;
  /** The weight before training: one for all cases, or one for each case of the first kind. */
  prior: number | readonly number[];
  by: Record<string, Cases>;
}

interface IndicatorDeclaration {
  description: string;
}

/** A feature with a value, and a weight for each case of up to two kinds. It names no morph. */
export function measure(
  prior: MeasureDeclaration['prior'],
  description: string,
  by: MeasureDeclaration['by'] = {},
): MeasureDeclaration {
  return { description, prior, by };
}

/** A feature that is present or not, with a weight for each morph, word or gloss. Its prior is 0. */
export function indicator(description: string): IndicatorDeclaration {
  return { description };
}

/** Where a measure's weights lie in this run. A saved model knows them only by name. */
export interface Measure {
  first: number;
  lastRow: number;
  lastColumn: number;
}

/** The place of a measure's weight. A case past the last counts as the last. */
export function placeOf(
  { first, lastRow, lastColumn }: Measure,
  row: number,
  column: number,
): number {
  return first + Math.min(row, lastRow) * (lastColumn + 1) + Math.min(column, lastColumn);
}

export interface DeclaredWeight {
  /** The measure's name and its cases, as in `named(morph=rare, gloss=attested)`. */
  name: string;
  prior: number;
  description: string;
}

export interface FeatureTable<Features = unknown> {
  /** By name: each measure's place, and for each indicator the hash from which its keys are made. */
  features: Features;
  /** The measures' weights, by place. */
  weights: readonly DeclaredWeight[];
  /** For each of those, a key that lets it share a table with flags. */
  keys: () => readonly number[];
}

type Declarations = Record<string, MeasureDeclaration | IndicatorDeclaration>;
type Handles<Table> = {
  readonly [Name in keyof Table]: Table[Name] extends MeasureDeclaration ? Measure : number;
};

function labelsOf([kind, cases]: [string, Cases]): string[] {
  const names = typeof cases === 'number' ? [...Array(cases).keys()] : cases;
  return names.map((name) => `${kind}=${name}`);
}

/** Saved weights follow the names alone. A feature whose meaning changes needs a new name. */
export function declareFeatures<Table extends Declarations>(
  table: Table,
): FeatureTable<Handles<Table>> {
  const weights: DeclaredWeight[] = [];
  const place = (name: string, { description, prior, by }: MeasureDeclaration): Measure => {
    const [rows = [''], columns = ['']] = Object.entries(by).map(labelsOf);
    const first = weights.length;
    rows.forEach((row, i) => {
      for (const column of columns) {
        const cases = [row, column].filter(Boolean).join(', ');
        weights.push({
          name: cases ? `${name}(${cases})` : name,
          prior: typeof prior === 'number' ? prior : (prior.at(i) ?? 0),
          description,
        });
      }
    });
    return { first, lastRow: rows.length - 1, lastColumn: columns.length - 1 };
  };
  const handles = Object.entries(table).map(([name, declared]) => [
    name,
    'prior' in declared ? place(name, declared) : hashText(name),
  ]);
  let keys: number[] | undefined;
  return {
    features: Object.fromEntries(handles) as Handles<Table>,
    weights,
    keys: () => (keys ??= weights.map((weight) => hashText(weight.name))),
  };
}

export interface NamedWeight extends DeclaredWeight {
  weight: number;
}

/** A model's weights for the table's measures, the largest in size first. */
export function heaviestOf(
  { weights }: FeatureTable,
  measures: Readonly<Record<string, number>>,
): NamedWeight[] {
  return weights
    .map((declared) => ({ ...declared, weight: measures[declared.name] ?? 0 }))
    .sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight));
}
