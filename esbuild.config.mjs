// Builds dist/. With --check it writes nothing, and fails if dist/ is not what the source builds.
import fs from 'node:fs';
import path from 'node:path';
import { generateDtsBundle } from 'dts-bundle-generator';
import { build } from 'esbuild';

/** What stands in for the packages that the proxy agents import, and that we leave out. */
const LEFT_OUT = {
  // With DEBUG set, it would print passwords and whole headers.
  debug: 'export default () => () => {};',
  // It is called only for a kind of authentication that we never ask for.
  'proxy-agent-negotiate': 'export const createNegotiateAuth = undefined;',
};

const leaveOut = {
  name: 'leave-out',
  setup(bundler) {
    const filter = new RegExp(`^(${Object.keys(LEFT_OUT).join('|')})$`);
    bundler.onResolve({ filter }, ({ path }) => ({ path, namespace: 'left-out' }));
    bundler.onLoad({ filter, namespace: 'left-out' }, ({ path }) => ({ contents: LEFT_OUT[path] }));
  },
};

/** The licence of each package in a bundle, as a comment for its end. */
function licencesOf({ inputs }) {
  const folders = Object.keys(inputs).flatMap((file) => /^.*node_modules\/[^/]+/.exec(file) ?? []);
  return [...new Set(folders)].sort().map((folder) => {
    const name = path.basename(folder);
    const own = fs.readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    const file = own ? path.join(folder, own) : `scripts/licences/${name}.txt`;
    if (!fs.existsSync(file))
      throw new Error(`${name} comes without its licence's text. Put that in ${file}.`);
    return `\n/*! ${name}\n\n${fs.readFileSync(file, 'utf8').replaceAll('\r', '').trim()}\n*/\n`;
  });
}

const BUNDLES = [
  {
    entryPoints: { index: 'src/index.ts' },
    external: ['/scripts/*', '/script.js'],
    loader: { '.css': 'text', '.html': 'text' },
    // What the entry shares with the inspector becomes a file of its own. So there is one copy of it, even where a
    // fork adds "?v=…" to the entry's address. Names change with content, so a page never mixes two releases.
    splitting: true,
    chunkNames: '[name]-[hash]',
  },
  { entryPoints: { tags: 'src/tags/index.ts' } },
  {
    entryPoints: { proxy: 'src/proxy/main.ts' },
    outExtension: { '.js': '.mjs' },
    platform: 'node',
    plugins: [leaveOut],
    // Some of the bundled packages `require` Node's own modules.
    banner: {
      js: `#!/usr/bin/env node\nconst require = (await import('node:module')).createRequire(import.meta.url);`,
    },
  },
];

const COMMON = {
  bundle: true,
  format: 'esm',
  target: 'es2022',
  outdir: 'dist',
  write: false,
  metafile: true,
};

const built = new Map();
for (const options of BUNDLES) {
  const { outputFiles, metafile } = await build({ ...COMMON, ...options });
  for (const { path: file, text } of outputFiles) {
    const name = path.basename(file);
    built.set(name, text + licencesOf(metafile.outputs[`dist/${name}`]).join(''));
  }
}

const output = { noBanner: true, exportReferencedTypes: false };
const [ofTags, ofExtension] = generateDtsBundle(
  [
    { filePath: 'src/tags/index.ts', output },
    { filePath: 'src/extension.ts', output: { ...output, inlineDeclareGlobals: true } },
  ],
  { preferredConfigPath: 'tsconfig.json' },
);
built.set('tags.d.ts', ofTags).set('extension.d.ts', ofExtension);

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
  for (const name of fs.readdirSync('dist')) if (!built.has(name)) fs.rmSync(path.join('dist', name));
  for (const [name, text] of built) {
    fs.writeFileSync(path.join('dist', name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}
