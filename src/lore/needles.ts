interface Branch {
  /** The text that leads here from the branch before. */
  edge: string;
  /** The needle that ends here, if one does. */
  needle?: string;
  next?: Map<number, Branch>;
}

const pairOf = (first: number, second: number): number => ((first << 7) ^ second) & 0xffff;

/**
 * Looks for many strings in one reading of a text. A search for each would cost the size of a book times the
 * size of a chat.
 */
export class Needles {
  private readonly root: Branch = { edge: '' };
  /** Most places in a text begin no needle, and their first two characters show it. */
  private readonly beginnings = new Uint8Array(0x10000);

  constructor(needles: Iterable<string>) {
    for (const needle of needles) if (needle) this.add(needle);
  }

  /** Where each needle that the text holds begins, in order. */
  findIn(text: string): Map<string, number[]> {
    const found = new Map<string, number[]>();
    const { beginnings } = this;
    const last = text.length - 1;
    if (last < 0) return found;

    for (let start = 0, code = text.charCodeAt(0); start < last; start++) {
      const following = text.charCodeAt(start + 1);
      if (beginnings[pairOf(code, following)]) this.findAt(text, start, found);
      code = following;
    }
    this.findAt(text, last, found);
    return found;
  }

  private findAt(text: string, start: number, found: Map<string, number[]>): void {
    let branch = this.root;
    for (let at = start; at < text.length; at += branch.edge.length) {
      const next = branch.next?.get(text.charCodeAt(at));
      if (!next || !text.startsWith(next.edge, at)) return;
      if (next.needle) append(found, next.needle, start);
      branch = next;
    }
  }

  private add(needle: string): void {
    if (needle.length > 1) this.beginnings[pairOf(needle.charCodeAt(0), needle.charCodeAt(1))] = 1;
    else this.beginnings.fill(1);
    let branch = this.root;
    for (let at = 0; at < needle.length; at += branch.edge.length) {
      const next = (branch.next ??= new Map<number, Branch>());
      branch = next.get(needle.charCodeAt(at)) ?? { edge: needle.slice(at) };
      if (!needle.startsWith(branch.edge, at)) branch = fork(branch, needle.slice(at));
      next.set(needle.charCodeAt(at), branch);
    }
    branch.needle = needle;
  }
}

/** Cuts a branch's edge where `text` leaves it, and returns the shared part. */
function fork(branch: Branch, text: string): Branch {
  const shared = sharedLength(branch.edge, text);
  const rest = { ...branch, edge: branch.edge.slice(shared) };
  return { edge: text.slice(0, shared), next: new Map([[rest.edge.charCodeAt(0), rest]]) };
}

/** How many characters two texts begin with alike. */
export function sharedLength(one: string, other: string): number {
  if (one === other) return one.length;
  let length = 0;
  while (one.charCodeAt(length) === other.charCodeAt(length)) length++;
  return length;
}

export function append<K, V>(groups: Map<K, V[]>, key: K, item: V): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}
