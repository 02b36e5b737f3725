import fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../scripts/sandbox/folders.js';

export const read = (page) => fs.readFileSync(path.join(ROOT, 'docs', page), 'utf8');

/** The first block of a language on a page. */
export const example = (page, language) =>
  new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'm').exec(read(page))[1];
