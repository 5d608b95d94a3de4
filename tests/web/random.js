/** Whole numbers below `count`, the same on every run. */
export function randomFrom(seed) {
  let state = seed;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
}
