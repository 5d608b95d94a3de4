const encoded = (x) => 255 * (x <= 0.0031308 ? 12.92 * x : 1.055 * x ** (1 / 2.4) - 0.055);

/** How far two RGBA pictures are apart in 8-bit sRGB codes, without rounding. A NaN is infinitely far. */
export function codesApart(a, b, exposure = 1) {
  const code = (x) => encoded(Math.min(Math.max(exposure * x, 0), 1));
  const gaps = new Float32Array(a.length / 4);
  for (let i = 0; i < a.length; i++) {
    const gap = i % 4 === 3 ? 0 : Math.abs(code(a[i]) - code(b[i]));
    gaps[i >> 2] = Math.max(gaps[i >> 2], Number.isNaN(gap) ? Number.POSITIVE_INFINITY : gap);
  }
  gaps.sort();
  const at = (share) => gaps[Math.floor(share * (gaps.length - 1))];
  return {
    mean: gaps.reduce((sum, gap) => sum + gap) / gaps.length,
    p99: at(0.99),
    p999: at(0.999),
    most: at(1),
  };
}

const WATCHED =
  /^(create(?!CommandEncoder)|read|getError|getParameter|get\w+Parameter|checkFramebuffer|is(?!ContextLost)|finish$|bufferData|texStorage|texImage|mapAsync|copy\w+ToBuffer)/;

/** The calls of `run` that make an object on the GPU, or wait for it. */
export function costlyCalls(run) {
  const calls = [];
  const undo = [];
  for (const { prototype } of [WebGL2RenderingContext, GPUDevice, GPUBuffer, GPUTexture]) {
    for (const name of Object.getOwnPropertyNames(prototype).filter((n) => WATCHED.test(n))) {
      const own = prototype[name];
      prototype[name] = function (...given) {
        calls.push(name);
        return own.apply(this, given);
      };
      undo.push(() => (prototype[name] = own));
    }
  }
  try {
    run();
  } finally {
    for (const step of undo) step();
  }
  return calls;
}
