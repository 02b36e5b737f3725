// Where each API puts a model's words. Only the log knows this: carrying a reply takes no knowledge of it.
import { fieldsOf, firstText, listOf, numberOr, type Fields } from './fields';
import { usageIn, type Usage } from './usage';

/** In characters, for each part of a reply. The longest that models write are about a quarter of this. */
export const MOST_TEXT = 2_000_000;
const MOST_PARTS = 100;

export interface Part {
  choice: number;
  kind: 'reasoning' | 'answer' | 'tool' | 'error';
  /** A tool's. */
  name: string;
  text: string;
  cut: boolean;
}

/** Puts a reply together from its events, or from its one body. */
export class ReplyParts {
  readonly usage: Usage = {};
  /** The answer has reached the most that is kept. */
  isFull = false;
  private readonly byKey = new Map<string, Part>();

  get parts(): Part[] {
    return [...this.byKey.values()].sort((a, b) => a.choice - b.choice);
  }

  take(value: unknown): void {
    const event = fieldsOf(value);
    const message = fieldsOf(event.message);
    // Moonshot puts a stream's usage in its choice, and Groq in a field of its own.
    for (const place of [...listOf(event.choices), fieldsOf(event.x_groq), event, message])
      Object.assign(this.usage, usageIn(place));
    if (event.error)
      this.add(0, 'error', typeof event.error === 'string' ? event.error : JSON.stringify(event.error));

    if (Array.isArray(event.choices ?? event.results)) {
      listOf(event.choices ?? event.results).forEach((choice, at) => {
        this.takeMessage(numberOr(choice.index, at), {
          ...choice,
          ...fieldsOf(choice.message),
          ...fieldsOf(choice.delta),
        });
      });
    } else if (event.candidates) {
      listOf(event.candidates).forEach(({ index, content }, at) => {
        for (const part of listOf(fieldsOf(content).parts))
          this.takeBlock(numberOr(index, at), part, this.byKey.size);
      });
    } else if (event.content_block ?? event.delta) {
      this.takeBlock(0, fieldsOf(event.content_block ?? event.delta), numberOr(event.index, 0));
    } else {
      this.takeMessage(numberOr(event.index, 0), { ...event, ...message });
    }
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

    listOf(message.tool_calls).forEach(({ index, function: called }) => {
      const { name, arguments: input } = fieldsOf(called);
      // Only the pieces of a streamed call have an index. Any other is whole.
      this.addTool(choice, numberOr(index, -1 - this.byKey.size), name, input);
    });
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
    if (functionCall) this.addTool(choice, id, fieldsOf(functionCall).name, fieldsOf(functionCall).args);
    else if (block.input ?? block.partial_json)
      this.addTool(choice, id, block.name, block.input ?? block.partial_json);
  }

  private addTool(choice: number, id: number, name: unknown, input: unknown): void {
    const text =
      typeof input === 'string' ? input : Object.keys(fieldsOf(input)).length ? JSON.stringify(input) : '';
    this.add(choice, 'tool', text, id, firstText(name));
  }

  private add(choice: number, kind: Part['kind'], text: string, id = 0, name = ''): void {
    if (!text && !name) return;
    const key = `${choice} ${kind} ${id}`;
    const part = this.byKey.get(key) ?? { choice, kind, name, text: '', cut: false };
    if (this.byKey.size < MOST_PARTS) this.byKey.set(key, part);
    part.cut ||= part.text.length + text.length > MOST_TEXT;
    part.text += text.slice(0, MOST_TEXT - part.text.length);
    this.isFull ||= part.cut && kind === 'answer';
  }
}
