// The shape of a text with macros, after SillyTavern's `MacroParser` and `MacroCstWalker`.

export interface Macro {
  /** What stands between its braces. */
  inside: Node[];
  /** The macro as it was written, without its block. */
  written: string;
  /** What stands between it and its closing macro, if it has one. */
  block?: Node[];
}

export type Node = string | Macro;

/** Anything deeper is left as text, so that no text can overflow the stack. */
const DEEPEST = 100;

/** Only the newer engine has blocks. */
export function parseMacros(text: string, hasBlocks: boolean): Node[] {
  const paired = (nodes: Node[]): Node[] => (hasBlocks ? withBlocks(nodes) : nodes);
  const outer: { nodes: Node[]; start: number }[] = [];
  let nodes: Node[] = [];
  let at = 0;
  for (const piece of text.split(/(\{\{(?!\{)|\}\})/)) {
    at += piece.length;
    const parent = piece === '}}' && outer.pop();
    if (parent) {
      parent.nodes.push({ inside: paired(nodes), written: text.slice(parent.start, at) });
      nodes = parent.nodes;
    } else if (piece === '{{' && outer.length < DEEPEST) {
      outer.push({ nodes, start: at - piece.length });
      nodes = [];
    } else if (piece) nodes.push(piece);
  }
  return paired([...outer.flatMap((unclosed) => [...unclosed.nodes, '{{']), ...nodes]);
}

export const nameOf = ({ written }: Macro): string =>
  /^\{\{\s*#?\s*(\/?(?:\/\/|[\w-]+))/.exec(written)?.[1]?.toLowerCase() ?? '';

/** A macro that has all its arguments takes no block. */
const isWhole = (macro: Macro): boolean =>
  /^\{\{\s*(\/\/\s*[^\s}]|#?(if|(set|add)(global)?var)\s*::[^:{}]*::)/i.test(macro.written);

function withBlocks(nodes: Node[]): Node[] {
  const result: Node[] = [];
  /** For each name, the places in `result` of the macros that a block may follow. */
  const openings = new Map<string, { macro: Macro; at: number }[]>();
  const depths = new Map<Node, number>();

  for (const node of nodes) {
    const name = typeof node === 'string' ? '' : nameOf(node);
    const closes = name.startsWith('/') && name !== '//';
    const waiting = openings.get(closes ? name.slice(1) : name) ?? [];
    let opening = closes ? waiting.pop() : undefined;
    // One that has gone into another's block is no longer there.
    while (opening && result[opening.at] !== opening.macro) opening = waiting.pop();

    if (opening) {
      const block = result.splice(opening.at + 1);
      const depth = 1 + block.reduce((most, each) => Math.max(most, depths.get(each) ?? 0), 0);
      opening.macro.block = depth > DEEPEST ? [] : block;
      depths.set(opening.macro, depth > DEEPEST ? 1 : depth);
      continue;
    }
    if (typeof node !== 'string' && name && !closes && !isWhole(node)) {
      waiting.push({ macro: node, at: result.length });
      openings.set(name, waiting);
    }
    result.push(node);
  }
  return result;
}
