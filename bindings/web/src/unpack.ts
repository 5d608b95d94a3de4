// The module and the shaders are inside the JavaScript, so no bundler has a file to lose.

export function unpack(packed: string): Response {
  const text = atob(packed);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')));
}

/** The passes' shaders share most of their lines. A text is pairs of a first line and a count. */
export interface Shaders {
  lines: string[];
  texts: Record<string, [number, number][]>;
}

export const shaderText = ({ lines, texts }: Shaders, name: string): string =>
  (texts[name] ?? []).flatMap(([first, count]) => lines.slice(first, first + count)).join('\n');
