// Builds dist/. With --check it writes nothing, and fails if dist/ is not what the source builds.
import { createHash } from 'node:crypto';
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

const IN_PAGE = { external: ['/scripts/*', '/script.js'], loader: { '.css': 'text' } };
/** In bytes: the most that the page may load with the inspector switched off. */
const LARGEST_LOAD = 100_000;

/** The modules with state that both bundles use. index.js exports them, so that there is only one of each. */
const SHARED = [
  'tavern/events',
  'tavern/patches',
  'tavern/settings',
  'tavern/warnings',
  'wrapping/for-inspector',
];

/** Leaves these modules of src/ out of a bundle, which imports `file` in their place. */
const importedFrom = (file, modules) => ({
  name: 'imported-from',
  setup(bundler) {
    bundler.onResolve({ filter: /^\./ }, ({ resolveDir, path: name }) => {
      const isListed = modules.some((each) => path.resolve('src', each) === path.resolve(resolveDir, name));
      return isListed ? { path: `./${file}`, external: true } : undefined;
    });
  },
});

/** The drawer's markup, without its indentation. */
const markup = {
  name: 'markup',
  setup(bundler) {
    bundler.onLoad({ filter: /\.html$/ }, ({ path: file }) => ({
      contents: fs.readFileSync(file, 'utf8').replace(/\n\s*/g, ' '),
      loader: 'text',
    }));
  },
};

async function bundle(options) {
  const result = await build({
    bundle: true,
    format: 'esm',
    target: 'es2022',
    write: false,
    metafile: true,
    ...options,
  });
  return result.outputFiles[0].text + licencesOf(result.metafile).join('');
}

const inspector = await bundle({
  ...IN_PAGE,
  entryPoints: ['src/inspector/index.ts'],
  plugins: [importedFrom('index.js', SHARED)],
});
// Its name changes with its content, so a page that was loaded before an update never gets the new one.
const INSPECTOR = `inspector-${createHash('sha256').update(inspector).digest('hex').slice(0, 8)}.js`;

const BUNDLES = {
  'index.js': {
    ...IN_PAGE,
    stdin: {
      contents: ['index', ...SHARED].map((name) => `export * from './src/${name}';`).join('\n'),
      resolveDir: '.',
    },
    plugins: [markup, importedFrom(INSPECTOR, ['inspector'])],
  },
  'tags.js': { entryPoints: ['src/tags/index.ts'] },
  'proxy.mjs': {
    entryPoints: ['src/proxy/main.ts'],
    platform: 'node',
    plugins: [leaveOut],
    // Some of the bundled packages `require` Node's own modules.
    banner: {
      js: `#!/usr/bin/env node\nconst require = (await import('node:module')).createRequire(import.meta.url);`,
    },
  },
};

const built = new Map([[INSPECTOR, inspector]]);
for (const [name, options] of Object.entries(BUNDLES)) built.set(name, await bundle(options));
const load =
  Buffer.byteLength(built.get('index.js')) +
  fs.statSync('style.css').size +
  fs.statSync('manifest.json').size;
if (load > LARGEST_LOAD) throw new Error(`With the inspector off, the page would load ${load} bytes.`);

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
  for (const name of fs.readdirSync('dist')) if (!built.has(name)) fs.rmSync(path.join('dist', name));
  for (const [name, text] of built) {
    fs.writeFileSync(path.join('dist', name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
}
