// The numbers that Python sent, and their values at a position on the timeline.

const ARRAYS = {
  f4: Float32Array,
  f8: Float64Array,
  i4: Int32Array,
  u1: Uint8Array,
  u2: Uint16Array,
};

/** Turns every {dtype, bdata} inside `value` into a typed array. */
export function unpack(value) {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map(unpack);
  if (value.bdata === undefined) {
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, unpack(inner)]));
  }
  const text = atob(value.bdata);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new ARRAYS[value.dtype](bytes.buffer);
}

/** A series is still, or has a row for each frame, which may go through a basis and a lookup. */
export function valuesAt(series, position) {
  if (!series.frames) return series;
  const { frames, width, basis, lookup } = series;
  let values = between(frames, width, position);
  if (basis) values = multiply(values, basis, width);
  if (lookup) {
    const last = lookup.values.length - 1;
    const scale = last / (lookup.high - lookup.low);
    values = values.map((value) => {
      const place = clamp((value - lookup.low) * scale, 0, last);
      const below = Math.min(Math.floor(place), last - 1);
      return mix(lookup.values[below], lookup.values[below + 1], place - below);
    });
  }
  return values;
}

/** The row at `position`, part of the way to the next one while playing. */
export function between(frames, width, position) {
  const last = frames.length / width - 1;
  const from = Math.min(Math.floor(position), last);
  const row = Float64Array.from(frames.subarray(from * width, (from + 1) * width));
  if (from === last || from === position) return row;
  return row.map((value, i) => mix(value, frames[(from + 1) * width + i], position - from));
}

/** The matrix product of `left` (rows x inner) and `right` (inner x columns). */
export function multiply(left, right, inner) {
  const rows = left.length / inner;
  const columns = right.length / inner;
  const out = new Float64Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let k = 0; k < inner; k++) {
      const factor = left[row * inner + k];
      if (factor === 0) continue;
      for (let c = 0; c < columns; c++) out[row * columns + c] += factor * right[k * columns + c];
    }
  }
  return out;
}

export const mix = (from, to, share) => from + (to - from) * share;
export const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
