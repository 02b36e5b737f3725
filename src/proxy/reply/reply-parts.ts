// Where each API puts a model's words. Only the log knows this: carrying a reply takes no knowledge of it.
import { endingIn } from './endings';
import { fieldsOf, firstText, isFilled, jsonOf, listOf, numberOr, type Fields } from './fields';
import { usageIn, type Usage } from './usage';

/** In characters, for each part of a reply. The longest that models write are about a quarter of this. */
export const MOST_TEXT = 2_000_000;
const MOST_PARTS = 100;
const LONGEST_NAME = 60;
/** The fields of a message that are read below, or that hold nothing that the model wrote. */
const MESSAGE_FIELDS = new Set(
  'role name id index prefix content text refusal reasoning reasoning_content reasoning_details thinking tool_calls function_call'.split(
    ' ',
  ),
);
/** The same for a block. */
const BLOCK_FIELDS = ['text', 'thinking', 'functionCall', 'input', 'partial_json'];
const BLOCK_LABELS = ['type', 'thought', 'signature', 'thoughtSignature'];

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

/** Puts a reply together from its events, or from its one body. */
export class ReplyParts {
  readonly usage: Usage = {};
  /** Why each choice ended. */
  readonly endings = new Map<number, string>();
  /** The answer has reached the most that is kept. */
  isFull = false;
  /** The reply has more parts than are kept. */
  hasLostParts = false;
  private readonly byKey = new Map<string, Part>();

  get parts(): Part[] {
    return [...this.byKey.values()].sort((a, b) => a.choice - b.choice);
  }

  take(value: unknown): void {
    const event = fieldsOf(value);
    if (firstText(event.type).startsWith('response.') || event.object === 'response') {
      this.takeResponse(event);
      return;
    }
    const message = fieldsOf(event.message);
    // Moonshot puts a stream's usage in its choice, and Groq in a field of its own. KoboldCpp's result has the figures.
    const results = listOf(event.results).map((usage) => ({ usage }));
    for (const place of [...results, ...listOf(event.choices), fieldsOf(event.x_groq), event, message])
      Object.assign(this.usage, usageIn(place));
    this.addError(event.error, event.type === 'error' && event);

    this.takeEnding(0, { ...event, ...fieldsOf(event.delta) });

    if (Array.isArray(event.choices ?? event.results)) {
      listOf(event.choices ?? event.results).forEach((choice, at) => {
        this.addError(choice.error);
        this.takeEnding(numberOr(choice.index, at), choice);
        this.nameOtherFields(numberOr(choice.index, at), fieldsOf(choice.message ?? choice.delta));
        this.takeMessage(numberOr(choice.index, at), {
          ...choice,
          ...fieldsOf(choice.message),
          ...fieldsOf(choice.delta),
        });
      });
    } else if (event.candidates) {
      listOf(event.candidates).forEach(({ index, content, ...rest }, at) => {
        this.takeEnding(numberOr(index, at), rest);
        for (const part of listOf(fieldsOf(content).parts))
          this.takeBlock(numberOr(index, at), part, this.byKey.size);
      });
    } else if (event.content_block ?? event.delta) {
      if (event.type !== 'message_delta')
        this.takeBlock(0, fieldsOf(event.content_block ?? event.delta), numberOr(event.index, 0));
    } else {
      if (event.type !== 'message_start') this.nameOtherFields(0, message);
      this.takeMessage(numberOr(event.index, 0), { ...event, ...message });
    }
  }

  /** OpenAI's Responses API. Its stream gives each item in pieces, then whole, and at the end all of them again. */
  private takeResponse(event: Fields): void {
    const type = firstText(event.type);
    const id = numberOr(event.output_index, 0);
    const piece = firstText(event.delta);
    if (/reasoning\w*\.delta$/.test(type)) this.add(0, 'reasoning', piece);
    else if (/(output_text|refusal)\.delta$/.test(type)) this.add(0, 'answer', piece);
    else if (type.endsWith('output_item.added')) this.addTool(0, id, fieldsOf(event.item).name, '');
    else if (type.endsWith('output_item.done')) this.nameOtherItem(fieldsOf(event.item));
    else if (/(arguments|input)\.delta$/.test(type)) this.addTool(0, id, '', piece);

    const whole = fieldsOf(event.response ?? event);
    if (!this.byKey.size) {
      listOf(whole.output).forEach((item, at) => {
        for (const { text, refusal } of [...listOf(item.summary), ...listOf(item.content)])
          this.add(0, item.type === 'reasoning' ? 'reasoning' : 'answer', firstText(text, refusal));
        this.addTool(0, at, item.name, item.arguments ?? item.input);
        this.nameOtherItem(item);
      });
    }
    this.addError(
      whole.error,
      (type === 'response.failed' || whole.status === 'failed') && 'The response failed.',
    );
    this.takeEnding(0, whole);
    Object.assign(this.usage, usageIn(whole));
  }

  private takeMessage(choice: number, message: Fields): void {
    // OpenRouter says the same in `reasoning` and in `reasoning_details`.
    const details = listOf(message.reasoning_details).map(({ text, summary }) => firstText(text, summary));
    this.add(
      choice,
      'reasoning',
      firstText(message.reasoning_content, message.reasoning, message.thinking, details.join('')),
    );
    this.add(
      choice,
      'answer',
      firstText(message.content, message.text, message.response, message.token, message.refusal),
    );
    listOf(message.content).forEach((block, at) => this.takeBlock(choice, block, at));

    for (const call of listOf(message.tool_calls)) {
      const called = call.function ?? call.custom;
      // Only the pieces of a streamed call have an index. Any other is whole.
      if (called) this.addCall(choice, numberOr(call.index, -2 - this.byKey.size), called);
      else this.addOther(choice, firstText(call.type, 'tool_calls'), call);
    }
    this.addCall(choice, -1, message.function_call);
  }

  private nameOtherFields(choice: number, message: Fields): void {
    for (const [field, value] of Object.entries(message))
      if (!MESSAGE_FIELDS.has(field) && isFilled(value)) this.addOther(choice, field, value);
  }

  private nameOtherItem(item: Fields): void {
    const { type, name, content } = item;
    if (type !== 'message' && type !== 'reasoning' && !name) this.addOther(0, firstText(type), item);
    for (const part of listOf(content))
      if (!('text' in part || 'refusal' in part)) this.addOther(0, firstText(part.type), part);
  }

  /** One of Claude's blocks or a piece of one, or one of Gemini's parts. */
  private takeBlock(choice: number, block: Fields, id: number): void {
    const { text, thinking, thought, functionCall } = block;
    this.add(
      choice,
      'reasoning',
      firstText(
        thinking,
        listOf(thinking)
          .map((piece) => firstText(piece.text))
          .join(''),
      ),
    );
    this.add(choice, thought ? 'reasoning' : 'answer', firstText(text));
    if (functionCall) this.addCall(choice, id, functionCall);
    else if (block.input ?? block.partial_json)
      this.addTool(choice, id, block.name, block.input ?? block.partial_json);

    if (BLOCK_FIELDS.some((field) => field in block) || block.type === 'signature_delta') return;
    const name = firstText(
      block.type,
      ...Object.keys(block).filter((field) => !BLOCK_LABELS.includes(field)),
    );
    if (name) this.addOther(choice, name, block);
  }

  private takeEnding(choice: number, fields: Fields): void {
    const ending = endingIn(fields).slice(0, LONGEST_NAME);
    if (ending && this.endings.size < MOST_PARTS) this.endings.set(choice, ending);
  }

  private addError(...candidates: unknown[]): void {
    const error = candidates.find(isFilled);
    if (error) this.add(0, 'error', typeof error === 'string' ? error : jsonOf(error));
  }

  private addOther(choice: number, name: string, value: unknown): void {
    const short = name.slice(0, LONGEST_NAME) || 'unnamed';
    this.partAt(choice, 'other', short, short).size += (firstText(value) || jsonOf(value)).length;
  }

  private addCall(choice: number, id: number, called: unknown): void {
    const { name, arguments: given, args, input } = fieldsOf(called);
    this.addTool(choice, id, name, given ?? args ?? input);
  }

  private addTool(choice: number, id: number, name: unknown, input: unknown): void {
    const text = typeof input === 'string' ? input : Object.keys(fieldsOf(input)).length ? jsonOf(input) : '';
    this.add(choice, 'tool', text, id, firstText(name));
  }

  private add(choice: number, kind: Part['kind'], text: string, id = 0, name = ''): void {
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
