export { filter } from './filter';
export { parse, type Entry, type Parsed, type Problem } from './parse';
export { strip } from './strip';
export { wrap, type Attributes } from './wrap';
