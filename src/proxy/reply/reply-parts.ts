// Where each API puts a model's words. Only the log knows this: carrying a reply takes no knowledge of it.
import { endingIn } from './endings';
import { fieldsOf, firstText, isFilled, listOf, numberOr, type Fields } from './fields';
import { LONGEST_NAME, MOST_PARTS, PartList } from './part-list';
import { usageIn, type Usage } from './usage';

/** The fields of a message that are read below, or that hold nothing that the model wrote. */
const MESSAGE_FIELDS = new Set([
  ...['role', 'name', 'id', 'index', 'prefix'],
  ...['content', 'text', 'refusal', 'tool_calls', 'function_call'],
  ...['reasoning', 'reasoning_content', 'reasoning_details', 'thinking'],
]);
/** A block with one of these is read below. */
const BLOCK_FIELDS = ['text', 'thinking', 'functionCall', 'input', 'partial_json'];
/** These fields of a block hold nothing that the model wrote. */
const BLOCK_LABELS = ['type', 'thought', 'signature', 'thoughtSignature'];

/** Puts a reply together from its events, or from its one body. */
export class ReplyParts {
  readonly usage: Usage = {};
  /** Why each choice ended. */
  readonly endings = new Map<number, string>();
  readonly list = new PartList();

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
    this.list.addError(event.error, event.type === 'error' && event);

    this.takeEnding(0, { ...event, ...fieldsOf(event.delta) });

    if (Array.isArray(event.choices ?? event.results)) {
      listOf(event.choices ?? event.results).forEach((choice, at) => {
        this.list.addError(choice.error);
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
          this.takeBlock(numberOr(index, at), part, this.list.count);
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
    if (/reasoning\w*\.delta$/.test(type)) this.list.add(0, 'reasoning', piece);
    else if (/(output_text|refusal)\.delta$/.test(type)) this.list.add(0, 'answer', piece);
    else if (type.endsWith('output_item.added')) this.list.addTool(0, id, fieldsOf(event.item).name, '');
    else if (type.endsWith('output_item.done')) this.nameOtherItem(fieldsOf(event.item));
    else if (/(arguments|input)\.delta$/.test(type)) this.list.addTool(0, id, '', piece);

    const whole = fieldsOf(event.response ?? event);
    if (!this.list.count) {
      listOf(whole.output).forEach((item, at) => {
        for (const { text, refusal } of [...listOf(item.summary), ...listOf(item.content)])
          this.list.add(0, item.type === 'reasoning' ? 'reasoning' : 'answer', firstText(text, refusal));
        this.list.addTool(0, at, item.name, item.arguments ?? item.input);
        this.nameOtherItem(item);
      });
    }
    this.list.addError(
      whole.error,
      (type === 'response.failed' || whole.status === 'failed') && 'The response failed.',
    );
    this.takeEnding(0, whole);
    Object.assign(this.usage, usageIn(whole));
  }

  private takeMessage(choice: number, message: Fields): void {
    // OpenRouter says the same in `reasoning` and in `reasoning_details`.
    const details = listOf(message.reasoning_details).map(({ text, summary }) => firstText(text, summary));
    this.list.add(
      choice,
      'reasoning',
      firstText(message.reasoning_content, message.reasoning, message.thinking, details.join('')),
    );
    this.list.add(
      choice,
      'answer',
      firstText(message.content, message.text, message.response, message.token, message.refusal),
    );
    listOf(message.content).forEach((block, at) => this.takeBlock(choice, block, at));

    for (const call of listOf(message.tool_calls)) {
      const called = call.function ?? call.custom;
      // Only the pieces of a streamed call have an index. Any other is whole.
      if (called) this.list.addCall(choice, numberOr(call.index, -2 - this.list.count), called);
      else this.list.addOther(choice, firstText(call.type, 'tool_calls'), call);
    }
    this.list.addCall(choice, -1, message.function_call);
  }

  private nameOtherFields(choice: number, message: Fields): void {
    for (const [field, value] of Object.entries(message))
      if (!MESSAGE_FIELDS.has(field) && isFilled(value)) this.list.addOther(choice, field, value);
  }

  private nameOtherItem(item: Fields): void {
    const { type, name, content } = item;
    if (type !== 'message' && type !== 'reasoning' && !name) this.list.addOther(0, firstText(type), item);
    for (const part of listOf(content))
      if (!('text' in part || 'refusal' in part)) this.list.addOther(0, firstText(part.type), part);
  }

  /** One of Claude's blocks or a piece of one, or one of Gemini's parts. */
  private takeBlock(choice: number, block: Fields, id: number): void {
    const { text, thinking, thought, functionCall } = block;
    this.list.add(
      choice,
      'reasoning',
      firstText(
        thinking,
        listOf(thinking)
          .map((piece) => firstText(piece.text))
          .join(''),
      ),
    );
    this.list.add(choice, thought ? 'reasoning' : 'answer', firstText(text));
    if (functionCall) this.list.addCall(choice, id, functionCall);
    else if (block.input ?? block.partial_json)
      this.list.addTool(choice, id, block.name, block.input ?? block.partial_json);

    if (BLOCK_FIELDS.some((field) => field in block) || block.type === 'signature_delta') return;
    const name = firstText(
      block.type,
      ...Object.keys(block).filter((field) => !BLOCK_LABELS.includes(field)),
    );
    if (name) this.list.addOther(choice, name, block);
  }

  private takeEnding(choice: number, fields: Fields): void {
    const ending = endingIn(fields).slice(0, LONGEST_NAME);
    if (ending && this.endings.size < MOST_PARTS) this.endings.set(choice, ending);
  }
}
