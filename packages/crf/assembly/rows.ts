// Arithmetic on rows of f64. A row's `width` in bytes is a multiple of 64.

const EXP_LIMIT = 300.0;
// Adding 1.5 * 2^52 rounds to an integer and leaves it in the low bits; 1023 is the exponent's bias.
const ROUNDER = 6755399441055744.0 + 1023.0;

/** Read from memory because V8 rebuilds a vector constant at each use. */
const EXP_TABLE = memory.data<f64>([
  -Infinity,
  -EXP_LIMIT,
  EXP_LIMIT,
  Math.LOG2E,
  Math.LN2,
  ROUNDER,
  1.0,
  1.0 / 2,
  1.0 / 6,
  1.0 / 24,
  1.0 / 120,
  1.0 / 720,
  1.0 / 5040,
  1.0 / 40320,
  1.0 / 362880,
  1.0 / 3628800,
]);

function expConstant(index: usize): v128 {
  return v128.load_splat<f64>(EXP_TABLE + index * 8);
}

export function sumLanes(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

export function multiplyAdd(sum: v128, a: v128, b: v128): v128 {
  return f64x2.add(sum, f64x2.mul(a, b));
}

/**
 * out = exp(row - shift), to 12 digits. Only -Infinity gives 0: finite arguments are clamped to
 * ±300, so that a path which is allowed never underflows into one that is not.
 */
export function exponentiate(out: usize, row: usize, shift: f64, width: usize): void {
  const shifts = f64x2.splat(shift);
  for (let at: usize = 0; at < width; at += 16) {
    const raw = f64x2.sub(v128.load(row + at), shifts);
    const x = f64x2.pmin(f64x2.pmax(raw, expConstant(1)), expConstant(2));
    // exp(x) = 2^k * exp(r), with r small enough for a Taylor series.
    const rounded = multiplyAdd(expConstant(5), x, expConstant(3));
    const r = f64x2.sub(x, f64x2.mul(f64x2.sub(rounded, expConstant(5)), expConstant(4)));
    const r2 = f64x2.mul(r, r);
    let even = multiplyAdd(expConstant(13), r2, expConstant(15));
    let odd = multiplyAdd(expConstant(12), r2, expConstant(14));
    even = multiplyAdd(expConstant(11), r2, even);
    odd = multiplyAdd(expConstant(10), r2, odd);
    even = multiplyAdd(expConstant(9), r2, even);
    odd = multiplyAdd(expConstant(8), r2, odd);
    even = multiplyAdd(expConstant(7), r2, even);
    odd = multiplyAdd(expConstant(6), r2, odd);
    even = multiplyAdd(expConstant(6), r2, even);
    const value = f64x2.mul(multiplyAdd(even, r, odd), i64x2.shl(rounded, 52));
    v128.store(out + at, v128.and(value, f64x2.ne(raw, expConstant(0))));
  }
}

/** The bits of √½ and of 2^52, then the factors of the series for 2 atanh. */
const LOG_TABLE = memory.data<f64>([
  Math.SQRT1_2,
  4503599627370496.0,
  4503599627370496.0 + 1023.0,
  2.0,
  2.0 / 3,
  2.0 / 5,
  2.0 / 7,
  2.0 / 9,
  2.0 / 11,
  2.0 / 13,
  2.0 / 15,
]);

function logConstant(index: usize): v128 {
  return v128.load_splat<f64>(LOG_TABLE + index * 8);
}

/** out = log(row) + shift, to 13 digits, where the row is positive and normal. */
export function logarithm(out: usize, row: usize, shift: f64, width: usize): void {
  const shifts = f64x2.splat(shift);
  for (let at: usize = 0; at < width; at += 16) {
    // x = 2^k * m, with m between √½ and √2; log(m) = 2 atanh((m - 1) / (m + 1)).
    const one = expConstant(6);
    const x = v128.load(row + at);
    const biased = i64x2.shr_u(i64x2.add(i64x2.sub(x, logConstant(0)), one), 52);
    const m = i64x2.add(i64x2.sub(x, i64x2.shl(biased, 52)), one);
    const k = f64x2.sub(v128.or(biased, logConstant(1)), logConstant(2));
    const s = f64x2.div(f64x2.sub(m, one), f64x2.add(m, one));
    const s2 = f64x2.mul(s, s);
    const s4 = f64x2.mul(s2, s2);
    let even = multiplyAdd(logConstant(7), s4, logConstant(9));
    let odd = multiplyAdd(logConstant(8), s4, logConstant(10));
    even = multiplyAdd(logConstant(5), s4, even);
    odd = multiplyAdd(logConstant(6), s4, odd);
    even = multiplyAdd(logConstant(3), s4, even);
    odd = multiplyAdd(logConstant(4), s4, odd);
    const whole = multiplyAdd(shifts, k, expConstant(4));
    v128.store(out + at, multiplyAdd(whole, s, multiplyAdd(even, s2, odd)));
  }
}

export function fillRow(out: usize, value: f64, width: usize): void {
  const values = f64x2.splat(value);
  for (let at: usize = 0; at < width; at += 16) v128.store(out + at, values);
}

/** out = a + b. Returns its largest element. */
export function addRows(out: usize, a: usize, b: usize, width: usize): f64 {
  let largest = f64x2.splat(-Infinity);
  for (let at: usize = 0; at < width; at += 16) {
    const sum = f64x2.add(v128.load(a + at), v128.load(b + at));
    v128.store(out + at, sum);
    largest = f64x2.pmax(largest, sum);
  }
  return max(f64x2.extract_lane(largest, 0), f64x2.extract_lane(largest, 1));
}

/** {@link addRows} for rows that have no padding, and so may end in half a vector. */
export function addCells(out: usize, a: usize, b: usize, bytes: usize): f64 {
  const last = load<f64>(a + bytes - 8) + load<f64>(b + bytes - 8);
  const largest = inline.always(addRows(out, a, b, bytes & ~15));
  store<f64>(out + bytes - 8, last);
  return last > largest ? last : largest;
}

/** out = a * b * factor. Returns its sum. */
export function multiplyRows(out: usize, a: usize, b: usize, factor: f64, width: usize): f64 {
  const factors = f64x2.splat(factor);
  let sum = f64x2.splat(0);
  for (let at: usize = 0; at < width; at += 16) {
    const product = f64x2.mul(f64x2.mul(v128.load(a + at), factors), v128.load(b + at));
    v128.store(out + at, product);
    sum = f64x2.add(sum, product);
  }
  return sumLanes(sum);
}

/** out = base + a * b * factor. */
export function addProduct(
  out: usize,
  base: usize,
  a: usize,
  b: usize,
  factor: f64,
  width: usize,
): void {
  const factors = f64x2.splat(factor);
  for (let at: usize = 0; at < width; at += 16) {
    const scaled = f64x2.mul(v128.load(a + at), factors);
    v128.store(out + at, multiplyAdd(v128.load(base + at), scaled, v128.load(b + at)));
  }
}

/**
 * out = base + the sum of `count` consecutive rows, each times its factor. Factors lie
 * `factorStep` bytes apart. Sums stay in registers, eight columns at a time: with
 * sixteen, V8 runs out of registers.
 */
export function combineRows(
  out: usize,
  base: usize,
  rows: usize,
  count: usize,
  factors: usize,
  factorStep: usize,
  width: usize,
): void {
  const end = factors + count * factorStep;
  for (let column: usize = 0; column < width; column += 64) {
    let a = v128.load(base + column);
    let b = v128.load(base + column, 16);
    let c = v128.load(base + column, 32);
    let d = v128.load(base + column, 48);
    let row = rows + column;
    for (let at = factors; at < end; at += factorStep) {
      const factor = v128.load_splat<f64>(at);
      a = multiplyAdd(a, factor, v128.load(row));
      b = multiplyAdd(b, factor, v128.load(row, 16));
      c = multiplyAdd(c, factor, v128.load(row, 32));
      d = multiplyAdd(d, factor, v128.load(row, 48));
      row += width;
    }
    v128.store(out + column, a);
    v128.store(out + column, b, 16);
    v128.store(out + column, c, 32);
    v128.store(out + column, d, 48);
  }
}

/** An entry of a scaled list: a u32 offset and an f64 value. */
const SCALED: usize = 12;

/**
 * out = the sum of the rows of `matrix` whose offsets are listed from `first` to `scaled`, and of
 * those from `scaled` to `end`, each times its value.
 */
export function sumListedRows(
  out: usize,
  matrix: usize,
  first: usize,
  scaled: usize,
  end: usize,
  width: usize,
): void {
  for (let column: usize = 0; column < width; column += 64) {
    let a = f64x2.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let at = first; at < scaled; at += 4) {
      const row = matrix + column + load<u32>(at);
      a = f64x2.add(a, v128.load(row));
      b = f64x2.add(b, v128.load(row, 16));
      c = f64x2.add(c, v128.load(row, 32));
      d = f64x2.add(d, v128.load(row, 48));
    }
    for (let at = scaled; at < end; at += SCALED) {
      const row = matrix + column + load<u32>(at);
      const value = v128.load_splat<f64>(at, 4);
      a = multiplyAdd(a, value, v128.load(row));
      b = multiplyAdd(b, value, v128.load(row, 16));
      c = multiplyAdd(c, value, v128.load(row, 32));
      d = multiplyAdd(d, value, v128.load(row, 48));
    }
    v128.store(out + column, a);
    v128.store(out + column, b, 16);
    v128.store(out + column, c, 32);
    v128.store(out + column, d, 48);
  }
}

/** Adds `addend` to each row of `matrix` that is listed as for `sumListedRows`. */
export function addToListedRows(
  addend: usize,
  matrix: usize,
  first: usize,
  scaled: usize,
  end: usize,
  width: usize,
): void {
  for (let column: usize = 0; column < width; column += 64) {
    const a = v128.load(addend + column);
    const b = v128.load(addend + column, 16);
    const c = v128.load(addend + column, 32);
    const d = v128.load(addend + column, 48);
    for (let at = first; at < scaled; at += 4) {
      const row = matrix + column + load<u32>(at);
      v128.store(row, f64x2.add(a, v128.load(row)));
      v128.store(row, f64x2.add(b, v128.load(row, 16)), 16);
      v128.store(row, f64x2.add(c, v128.load(row, 32)), 32);
      v128.store(row, f64x2.add(d, v128.load(row, 48)), 48);
    }
    for (let at = scaled; at < end; at += SCALED) {
      const row = matrix + column + load<u32>(at);
      const value = v128.load_splat<f64>(at, 4);
      v128.store(row, multiplyAdd(v128.load(row), value, a));
      v128.store(row, multiplyAdd(v128.load(row, 16), value, b), 16);
      v128.store(row, multiplyAdd(v128.load(row, 32), value, c), 32);
      v128.store(row, multiplyAdd(v128.load(row, 48), value, d), 48);
    }
  }
}

export function addTo(address: usize, value: f64): void {
  store<f64>(address, load<f64>(address) + value);
}
