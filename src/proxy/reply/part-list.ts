// What has been read of a reply. It keeps no more of a long one than its limits allow.
import { fieldsOf, firstText, inputOf, isFilled, jsonOf } from './fields';

/** In characters, for each part of a reply. The longest that models write are about a quarter of this. */
export const MOST_TEXT = 2_000_000;
export const MOST_PARTS = 100;
export const LONGEST_NAME = 60;

export interface Part {
  choice: number;
  /** A part of the kind `other` was not understood. Only its name and its size are kept. */
  kind: 'reasoning' | 'answer' | 'tool' | 'error' | 'other';
  /** A tool's name, or the provider's word for a part of the kind `other`. */
  name: string;
  text: string;
  /** In characters, with any that were not kept. */
  size: number;
}

export class PartList {
  /** The answer has reached the most that is kept. */
  isFull = false;
  /** The reply has more parts than are kept. */
  hasLostParts = false;
  private readonly byKey = new Map<string, Part>();

  get count(): number {
    return this.byKey.size;
  }

  get parts(): Part[] {
    return [...this.byKey.values()].sort((a, b) => a.choice - b.choice);
  }

  addError(...candidates: unknown[]): void {
    const error = candidates.find(isFilled);
    if (error) this.add(0, 'error', typeof error === 'string' ? error : jsonOf(error));
  }

  addOther(choice: number, name: string, value: unknown): void {
    const short = name.slice(0, LONGEST_NAME) || 'unnamed';
    this.partAt(choice, 'other', short, short).size += (firstText(value) || jsonOf(value)).length;
  }

  addCall(choice: number, id: number, called: unknown): void {
    const call = fieldsOf(called);
    this.addTool(choice, id, call.name, inputOf(call));
  }

  addTool(choice: number, id: number, name: unknown, input: unknown): void {
    const text = typeof input === 'string' ? input : Object.keys(fieldsOf(input)).length ? jsonOf(input) : '';
    this.add(choice, 'tool', text, id, firstText(name));
  }

  add(choice: number, kind: Part['kind'], text: string, id = 0, name = ''): void {
    if (!text && !name) return;
    const part = this.partAt(choice, kind, id, name);
    part.size += text.length;
    part.text += text.slice(0, MOST_TEXT - part.text.length);
    this.isFull ||= part.size > MOST_TEXT && kind === 'answer';
  }

  private partAt(choice: number, kind: Part['kind'], id: number | string, name: string): Part {
    const key = `${choice} ${kind} ${id}`;
    const part = this.byKey.get(key) ?? { choice, kind, name, text: '', size: 0 };
    if (this.byKey.size < MOST_PARTS) this.byKey.set(key, part);
    else this.hasLostParts ||= !this.byKey.has(key);
    return part;
  }
}
