// Sums over many rows. Each keeps a block of columns in registers while it walks the rows: sixteen
// columns when `wide`, else eight. The blocks are inlined, so `wide` is a constant in each loop.
import { multiplyAdd } from './rows';

const WIDE: usize = 128;

/** out = base + the sum of `count` rows, each times its factor. Factors lie `step` bytes apart. */
export function combineRows(
  out: usize,
  base: usize,
  rows: usize,
  count: usize,
  factors: usize,
  step: usize,
  width: usize,
): void {
  const end = factors + count * step;
  let at: usize = 0;
  for (; at + WIDE <= width; at += WIDE)
    inline.always(combineBlock(out + at, base + at, rows + at, factors, end, step, width, true));
  if (at < width)
    inline.always(combineBlock(out + at, base + at, rows + at, factors, end, step, width, false));
}

function combineBlock(
  out: usize,
  base: usize,
  row: usize,
  first: usize,
  end: usize,
  step: usize,
  width: usize,
  wide: bool,
): void {
  let a = v128.load(base);
  let b = v128.load(base, 16);
  let c = v128.load(base, 32);
  let d = v128.load(base, 48);
  let e = wide ? v128.load(base, 64) : a;
  let f = wide ? v128.load(base, 80) : a;
  let g = wide ? v128.load(base, 96) : a;
  let h = wide ? v128.load(base, 112) : a;
  for (let at = first; at < end; at += step, row += width) {
    const factor = v128.load_splat<f64>(at);
    a = multiplyAdd(a, factor, v128.load(row));
    b = multiplyAdd(b, factor, v128.load(row, 16));
    c = multiplyAdd(c, factor, v128.load(row, 32));
    d = multiplyAdd(d, factor, v128.load(row, 48));
    if (wide) {
      e = multiplyAdd(e, factor, v128.load(row, 64));
      f = multiplyAdd(f, factor, v128.load(row, 80));
      g = multiplyAdd(g, factor, v128.load(row, 96));
      h = multiplyAdd(h, factor, v128.load(row, 112));
    }
  }
  v128.store(out, a);
  v128.store(out, b, 16);
  v128.store(out, c, 32);
  v128.store(out, d, 48);
  if (wide) {
    v128.store(out, e, 64);
    v128.store(out, f, 80);
    v128.store(out, g, 96);
    v128.store(out, h, 112);
  }
}

/** out = base + the rows of `matrix` whose offsets are listed from `first` to `end`. */
export function sumListedRows(
  out: usize,
  base: usize,
  matrix: usize,
  first: usize,
  end: usize,
  width: usize,
): void {
  let at: usize = 0;
  for (; at + WIDE <= width; at += WIDE)
    inline.always(sumBlock(out + at, base + at, matrix + at, first, end, true));
  if (at < width) inline.always(sumBlock(out + at, base + at, matrix + at, first, end, false));
}

function sumBlock(
  out: usize,
  base: usize,
  matrix: usize,
  first: usize,
  end: usize,
  wide: bool,
): void {
  let a = v128.load(base);
  let b = v128.load(base, 16);
  let c = v128.load(base, 32);
  let d = v128.load(base, 48);
  let e = wide ? v128.load(base, 64) : a;
  let f = wide ? v128.load(base, 80) : a;
  let g = wide ? v128.load(base, 96) : a;
  let h = wide ? v128.load(base, 112) : a;
  for (let at = first; at < end; at += 4) {
    const row = matrix + load<u32>(at);
    a = f64x2.add(a, v128.load(row));
    b = f64x2.add(b, v128.load(row, 16));
    c = f64x2.add(c, v128.load(row, 32));
    d = f64x2.add(d, v128.load(row, 48));
    if (wide) {
      e = f64x2.add(e, v128.load(row, 64));
      f = f64x2.add(f, v128.load(row, 80));
      g = f64x2.add(g, v128.load(row, 96));
      h = f64x2.add(h, v128.load(row, 112));
    }
  }
  v128.store(out, a);
  v128.store(out, b, 16);
  v128.store(out, c, 32);
  v128.store(out, d, 48);
  if (wide) {
    v128.store(out, e, 64);
    v128.store(out, f, 80);
    v128.store(out, g, 96);
    v128.store(out, h, 112);
  }
}

/** Adds `addend` to each row of `matrix` whose offset is listed from `first` to `end`. */
export function addToListedRows(
  addend: usize,
  matrix: usize,
  first: usize,
  end: usize,
  width: usize,
): void {
  let at: usize = 0;
  for (; at + WIDE <= width; at += WIDE)
    inline.always(addBlock(addend + at, matrix + at, first, end, true));
  if (at < width) inline.always(addBlock(addend + at, matrix + at, first, end, false));
}

function addBlock(addend: usize, matrix: usize, first: usize, end: usize, wide: bool): void {
  const a = v128.load(addend);
  const b = v128.load(addend, 16);
  const c = v128.load(addend, 32);
  const d = v128.load(addend, 48);
  const e = wide ? v128.load(addend, 64) : a;
  const f = wide ? v128.load(addend, 80) : a;
  const g = wide ? v128.load(addend, 96) : a;
  const h = wide ? v128.load(addend, 112) : a;
  for (let at = first; at < end; at += 4) {
    const row = matrix + load<u32>(at);
    v128.store(row, f64x2.add(a, v128.load(row)));
    v128.store(row, f64x2.add(b, v128.load(row, 16)), 16);
    v128.store(row, f64x2.add(c, v128.load(row, 32)), 32);
    v128.store(row, f64x2.add(d, v128.load(row, 48)), 48);
    if (wide) {
      v128.store(row, f64x2.add(e, v128.load(row, 64)), 64);
      v128.store(row, f64x2.add(f, v128.load(row, 80)), 80);
      v128.store(row, f64x2.add(g, v128.load(row, 96)), 96);
      v128.store(row, f64x2.add(h, v128.load(row, 112)), 112);
    }
  }
}
