// Finds every text that the extension shows. Run by itself, it prints an empty catalog for a new language.
import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { ROOT } from './sandbox/folders.js';

export const PREFIX = 'lorebook-wrapper: ';

function textsIn(file) {
  const texts = [];
  function visit(node) {
    if (ts.isTaggedTemplateExpression(node) && node.tag.escapedText === 't') {
      const { head = node.template, templateSpans: spans = [] } = node.template;
      texts.push(head.text + spans.map(({ literal }, at) => `\${${at}}${literal.text}`).join(''));
    }
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile(file, fs.readFileSync(file, 'utf8'), ts.ScriptTarget.Latest));
  return texts;
}

function textsOfDrawer() {
  const markup = fs.readFileSync(path.join(ROOT, 'settings.html'), 'utf8');
  return Array.from(markup.matchAll(/data-text\s*>([^<]+)/g), ([, text]) => text.trim().replace(/\s+/g, ' '));
}

/** The English of the drawer's markup, and of each `t` template in src/. */
export function allTexts() {
  const source = path.join(ROOT, 'src');
  const files = fs.readdirSync(source, { recursive: true }).filter((file) => file.endsWith('.ts'));
  return [
    ...new Set([...textsOfDrawer(), ...files.sort().flatMap((file) => textsIn(path.join(source, file)))]),
  ];
}

/** A text that is only the name of a control needs no translation of ours. */
export const catalogKeys = () =>
  allTexts()
    .filter((text) => !/^\[\[[^\]]+\]\]$/.test(text))
    .map((text) => PREFIX + text);

if (process.argv[1] === path.join(ROOT, 'scripts/texts.js'))
  console.log(JSON.stringify(Object.fromEntries(catalogKeys().map((key) => [key, ''])), null, 2));
