/** A bad option or argument, or a feature that the browser lacks. The message names it. */
export class BrumeError extends Error {
  override name = 'BrumeError';
}
