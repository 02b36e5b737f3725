// Builds dist/. With --check it writes nothing, and fails if dist/ is not what the source builds.
import fs from 'node:fs';
import path from 'node:path';
import { generateDtsBundle } from 'dts-bundle-generator';
import { build } from 'esbuild';

const BUNDLES = {
  'index.js': {
    entryPoints: ['src/index.ts'],
    external: ['/scripts/*'],
    loader: { '.html': 'text' },
    banner: { js: '// Lorebook Wrapper (MIT). Includes monkey-around, copyright PJ Eby (ISC).' },
  },
  'tags.js': { entryPoints: ['src/tags/index.ts'] },
  'proxy.mjs': {
    entryPoints: ['src/proxy/main.ts'],
    platform: 'node',
    banner: { js: '#!/usr/bin/env node' },
  },
};

const built = new Map();
for (const [name, options] of Object.entries(BUNDLES)) {
  const result = await build({ bundle: true, format: 'esm', target: 'es2022', write: false, ...options });
  built.set(name, result.outputFiles[0].text);
}
const [types] = generateDtsBundle([
  { filePath: 'src/tags/index.ts', output: { noBanner: true, exportReferencedTypes: false } },
]);
built.set('tags.d.ts', types);

fs.mkdirSync('dist', { recursive: true });
if (process.argv.includes('--check')) {
  const read = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : null);
  const names = new Set([...built.keys(), ...fs.readdirSync('dist')]);
  const stale = [...names].filter((name) => read(path.join('dist', name)) !== built.get(name));
  if (stale.length) {
    console.error(`Not what the source builds: ${stale.join(', ')} in dist/. Run "npm run bundle".`);
    process.exitCode = 1;
  }
} else {
  for (const [name, text] of built) {
    fs.writeFileSync(path.join('dist', name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}
