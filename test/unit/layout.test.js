import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../../scripts/sandbox/folders.js';

const SOURCE = path.join(ROOT, 'src');
const files = fs.readdirSync(SOURCE, { recursive: true }).filter((file) => file.endsWith('.ts'));

const importsOf = (file) =>
  Array.from(fs.readFileSync(path.join(SOURCE, file), 'utf8').matchAll(/from '(\.[^']*)'/g), ([, name]) =>
    path.join(file, '..', name),
  )
    .flatMap((name) => [`${name}.ts`, path.join(name, 'index.ts')])
    .filter((name) => files.includes(name));

test('no files import each other in a circle', () => {
  let left = new Map(files.map((file) => [file, importsOf(file)]));
  for (let size; size !== left.size;) {
    size = left.size;
    left = new Map([...left].filter(([, imports]) => imports.some((each) => left.has(each))));
  }
  expect([...left.keys()]).toEqual([]);
});

test('no folder has over a dozen files', () => {
  const folders = files.map((file) => path.dirname(file));
  expect(folders.filter((folder) => folders.filter((other) => other === folder).length > 12)).toEqual([]);
});
