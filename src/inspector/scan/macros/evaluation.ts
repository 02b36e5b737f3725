// What each macro that we know prints, and what it writes.
import { nameOf, type Macro, type Node } from './syntax';
import { guessOf, known, macrosIn, UNKNOWN_TEXT, type Pieces } from './unknown';
import { Variable, type Store } from './variables';

/** All that the macros which we can fill in read. */
export interface MacroValues {
  user: string;
  char: string;
  /** The names of all the group's members. There is none outside a group. */
  group?: string;
  local: Store;
  global: Store;
  /** The text of the last message, of the user's last, and of the last reply. */
  last: { any: string; user: string; char: string };
  /** The newer engine also has blocks, and reads `{{.name}}`, `{{$name}}` and `{{getvar name}}`. */
  newEngine: boolean;
  /** Before SillyTavern 1.19.0, the text between `{{//}}` and `{{///}}` stays. */
  commentsHideNoBlock?: boolean;
  /** Whether SillyTavern has a macro of this name. It only looks the name up. */
  isMacro?: (name: string) => boolean;
}

const VARIABLE_MACRO = /^(get|set|add|inc|dec|has|delete|flush)(global)?var(key|index)?$/;
const SHORT_FORM = /^([.$])([a-z](?:[\w-]*\w)?)\s*(\+\+|--|[=!<>+-]=|\|\|=?|\?\?=?|[=<>]|$)/i;
const MAY_WRITE =
  /\{\{\s*(?:(?:set|add|inc|dec|delete|flush)(global)?var\w*[\s:]+([^\s:{}]+)|([.$])([a-z](?:[\w-]*\w)?)\s*(?:\+\+|--|[+-]=|\|\|=|\?\?=|=(?!=)))/gi;
const OPERATORS: Partial<Record<string, string>> = {
  '': 'get',
  '=': 'set',
  '++': 'inc',
  '--': 'dec',
  '+=': 'add',
};
/** Stands for the output of a macro that the older engine ran ahead of its turn. */
const AHEAD = 'ran-ahead';

/** The older engine is a list of regexes, which take no space around a name. */
const SPACED = /^\{\{\s|^\{\{\w+\s+\}\}$/;

const isFalse = (text: string): boolean => /^$|^\s*(off|false|0)\s*$/i.test(text);

/** One text's macros, run from its start to its end. */
export class Evaluation {
  readonly wrote = new Set<string>();
  /** The text reads a variable or a message, so it can differ from turn to turn. */
  readsState = false;
  /** While it is not known whether the macros at hand run at all: the macros on which that rests. */
  private perhaps: string[] = [];
  private readonly ahead: Pieces[] = [];

  /** Without `isItsTurn`, it is not known how often the text has run before. */
  constructor(
    private readonly values: MacroValues,
    private readonly isItsTurn: boolean,
  ) {}

  of(nodes: Node[]): Pieces {
    return nodes.flatMap((node) => (typeof node === 'string' ? node : this.outputOf(node)));
  }

  /** Returns a macro that prints `output`. */
  runAhead(output: Pieces): string {
    return `{{${AHEAD}::${this.ahead.push(output) - 1}}}`;
  }

  private outputOf(macro: Macro): Pieces {
    const { written, block } = macro;
    const name = nameOf(macro);
    const isNested = macro.inside.some((node) => typeof node !== 'string');
    const [lead = ''] = macro.inside;
    // The newer engine runs what stands on the right of these only if it needs the value.
    const isLazy = typeof lead === 'string' && /^[|?]/.test(SHORT_FORM.exec(lead.trim())?.[3] ?? '');
    if (this.values.newEngine ? isNested && isLazy : isNested || SPACED.test(written))
      return this.giveUpOn(macro);
    if (name === '//' || name === 'comment' || name === '///') {
      // The newer engine runs the macros inside a comment before it drops them.
      this.of(macro.inside);
      const output = this.of(block ?? []);
      return this.values.commentsHideNoBlock ? output : [];
    }
    if (name === 'if' && block) return this.conditionOf(macro, block);

    const inside = trimmed(this.of(macro.inside));
    const short = this.values.newEngine && SHORT_FORM.exec(guessOf(inside));
    if (short) {
      const [start, sign = '', variable = '', operator = ''] = short;
      const value = trimmed(without(start.length, inside));
      if (/^(\+\+|--)$/.test(operator) && guessOf(value)) return this.giveUpOn(macro);
      return this.runVariable(OPERATORS[operator] ?? operator, sign + variable, value, written);
    }
    const head = this.values.newEngine ? /^#?[\w-]+\s*(::?)?/ : /^[\w-]+\s*(::?)?/;
    const args = split(without(head.exec(guessOf(inside))?.[0].length ?? 0, inside), '::');
    const [, verb, isGlobal, byKey] = VARIABLE_MACRO.exec(name) ?? [];
    const isKnown = this.values.newEngine || /^\{\{(get|set|add|inc|dec)(global)?var::/i.test(written);
    const variable = known(trimmed(args[0] ?? []));
    if (verb && isKnown && variable) {
      const wanted = verb === 'set' || verb === 'add' ? 2 : 1;
      if (byKey || args.length + Number(!!block) !== wanted) return this.giveUpOn(macro);
      const [, given = []] = args;
      const value = block ? this.blockOf(macro, block) : this.values.newEngine ? trimmed(given) : given;
      return this.runVariable(verb, (isGlobal ? '$' : '.') + variable, value, written);
    }
    if (!block) return this.simpleOutputOf(name, args, written);
    if (name === 'trim') return this.blockOf(macro, block);
    // A block that we don't know hides what it holds.
    this.perhapsOf(block, [written]);
    return [{ macros: [written] }];
  }

  /** Handles a form that we don't follow exactly. Its output is unknown, and so is each variable that it may write. */
  private giveUpOn({ written }: Macro): Pieces {
    const unknown = [{ macros: [written] }];
    for (const [, isGlobal, long, sign, short] of written.matchAll(MAY_WRITE))
      this.runVariable('set', (sign ?? (isGlobal ? '$' : '.')) + (long ?? short ?? ''), unknown, written);
    return unknown;
  }

  private simpleOutputOf(name: string, args: Pieces[], written: string): Pieces {
    const { user, char, group = char, last } = this.values;
    const [first = []] = args;
    const macros = [written];
    if (name === AHEAD) return this.ahead[Number(known(first))] ?? [];
    if (name === 'banned') return [];

    this.readsState ||= name.startsWith('last');
    const constant = new Map([
      ['user', user],
      ['char', char],
      ['group', group],
      ['charifnotgroup', group],
      ['newline', '\n'],
      ['noop', ''],
      ['trim', '{{trim}}'],
      ['lastmessage', last.any],
      ['lastusermessage', last.user],
      ['lastcharmessage', last.char],
    ]).get(name);
    return constant === undefined || args.length > 1 || guessOf(first) ? [{ macros }] : [constant];
  }

  /** Follows the handler of `{{if}}`, which takes a bare word for a variable or a macro where it can. */
  private conditionOf(macro: Macro, block: Node[]): Pieces {
    const { written } = macro;
    const inside = this.of(macro.inside);
    const [start = '', not] = /^\s*#?\s*if\s*(?:::?)?\s*(!?)/i.exec(guessOf(inside)) ?? [];
    let condition = trimmed(without(start.length, inside));
    const word = known(condition) ?? '';
    if (/^[.$][a-z][\w-]*$/i.test(word)) condition = this.runVariable('get', word, [], written);
    else if (
      /^[a-z]\w*$/i.test(word) &&
      (this.values.isMacro?.(word) ?? !/^(true|false|on|off)$/i.test(word))
    )
      condition = this.simpleOutputOf(word.toLowerCase(), [], written);

    const at = block.findIndex((node) => typeof node !== 'string' && nameOf(node) === 'else');
    const branches = at < 0 ? [block, []] : [block.slice(0, at), block.slice(at + 1)];
    const guess = guessOf(condition);
    const chosen = Number(isFalse(guess) !== !!not);
    if (known(condition) !== undefined) return this.blockOf(macro, branches[chosen] ?? []);

    const macros = [...new Set([written, ...macrosIn(condition)])];
    const texts = branches.map((branch) => trimmed(this.perhapsOf(branch, macros)));
    return [{ macros, guess: guess.includes(UNKNOWN_TEXT) ? undefined : guessOf(texts[chosen] ?? []) }];
  }

  /** A block loses the indentation of its first line, and the whitespace at its ends. */
  private blockOf({ written }: Macro, block: Node[]): Pieces {
    const pieces = this.of(block);
    if (/^\{\{\s*#/.test(written)) return pieces;
    const indent = /^[ \t]*(?=\S)/m.exec(guessOf(pieces))?.[0].length ?? 0;
    const indented = new RegExp(`\\n[ \\t]{0,${indent}}`, 'g');
    return trimmed(
      pieces.map((piece) => (typeof piece === 'string' ? piece.replace(indented, '\n') : piece)),
    );
  }

  private perhapsOf(nodes: Node[], macros: string[]): Pieces {
    const { perhaps } = this;
    this.perhaps = [...perhaps, ...macros];
    const pieces = this.of(nodes);
    this.perhaps = perhaps;
    return pieces;
  }

  private runVariable(verb: string, key: string, value: Pieces, written: string): Pieces {
    const variable = new Variable(
      key.startsWith('$') ? this.values.global : this.values.local,
      key.slice(1),
      written,
    );
    const unknown = [{ macros: [written] }];
    const write = (now: Pieces | undefined): Pieces => {
      this.wrote.add(key);
      variable.set(this.perhaps.length ? [{ macros: this.perhaps }] : now);
      return now ?? [];
    };
    const answer = (isSo: boolean | undefined): Pieces => (isSo === undefined ? unknown : [String(isSo)]);
    this.readsState = true;
    const [current, given] = [known(variable.get()), known(value)];

    switch (verb) {
      case 'get':
        return variable.get();
      case 'has':
        return answer(variable.exists);
      case 'inc':
      case 'dec':
        return write(this.isItsTurn ? variable.plus([verb === 'inc' ? '1' : '-1']) : unknown);
      case 'set':
      case 'delete':
      case 'flush':
        write(verb === 'set' ? value : undefined);
        return [];
      case 'add':
        write(variable.plus(value));
        return [];
      case '-=':
        if (given === undefined) write(unknown);
        else if (!Number.isNaN(Number(given))) write(variable.plus([String(-Number(given))]));
        return [];
      case '||':
      case '||=':
      case '??':
      case '??=': {
        const stays = verb.startsWith('?')
          ? variable.exists
          : current === undefined
            ? undefined
            : !isFalse(current);
        if (stays) return variable.get();
        const result = stays === undefined ? unknown : value;
        return verb.endsWith('=') ? write(result) : result;
      }
      default:
        return answer(
          current === undefined || given === undefined ? undefined : compare(current, verb, given),
        );
    }
  }
}

function compare(one: string, operator: string, other: string): boolean {
  if (operator === '==' || operator === '!=') return (one === other) === (operator === '==');
  const difference = Number(one) - Number(other);
  return (
    (operator.endsWith('=') && difference === 0) ||
    (operator.startsWith('>') ? difference > 0 : difference < 0)
  );
}

/** Returns the pieces without their first characters, which must be known ones. */
function without(count: number, pieces: Pieces): Pieces {
  let left = count;
  return pieces.map((piece) => {
    if (typeof piece !== 'string') return piece;
    const rest = piece.slice(left);
    left -= piece.length - rest.length;
    return rest;
  });
}

function trimmed(pieces: Pieces): Pieces {
  const holdsText = (piece: Pieces[number]): boolean => typeof piece !== 'string' || !!piece.trim();
  const core = pieces.slice(Math.max(0, pieces.findIndex(holdsText)), pieces.findLastIndex(holdsText) + 1);
  return core.map((piece, at) => {
    if (typeof piece !== 'string') return piece;
    const start = at ? piece : piece.trimStart();
    return at < core.length - 1 ? start : start.trimEnd();
  });
}

function split(pieces: Pieces, separator: string): Pieces[] {
  const parts: Pieces[] = [[]];
  for (const piece of pieces) {
    const [first = '', ...others] = typeof piece === 'string' ? piece.split(separator) : [piece];
    parts.at(-1)?.push(first);
    for (const other of others) parts.push([other]);
  }
  return parts;
}
