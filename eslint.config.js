import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

// In each of these lists, a folder may import those before it.
const WRAPPING = ['connection', 'scan', 'generation', 'unsaved', 'drawer'];
const PURE = ['scan', 'report', 'books'];
const INSPECTOR = [...PURE, 'host', 'history', 'predict', 'words', 'rows', 'tabs'];
const PROXY = ['strip', 'relay', 'reply', 'log'];

const folders = (...names) => `(\\.\\./)+(${names.join('|')})(/|$)`;

/** The rules for the folders of `parent`. `more` gives what else the folder of that name may import. */
const inOrder = (parent, names, more) =>
  Object.fromEntries(
    names.flatMap((name, index) => {
      const above = names.slice(0, index).join('|');
      return [
        [`${parent}/${name}/*`, [`\\.\\./(${above})/`, ...more(name)]],
        // A folder inside one of them may also import all that its parent holds.
        [`${parent}/${name}/*/*`, ['\\.\\./\\w', `\\.\\./\\.\\./(${above})/`, ...more(name)]],
      ];
    }),
  );

const SILLYTAVERN = '/script(s/|\\.js$)';
const FOR_WRAPPING = [
  folders('tags', 'lore', 'handshake', 'tavern'),
  SILLYTAVERN,
  '(monkey-around|eventsource-parser)$',
  '(\\.\\./)+settings\\.html$',
];
const FOR_INSPECTOR = [
  folders('tags', 'lore', 'tavern', 'wrapping/for-inspector'),
  SILLYTAVERN,
  '(\\.\\./)+package\\.json$',
];

/** What each part of src/ may import from outside itself, as regular expressions. */
const MAY_IMPORT = {
  '{handshake,tags}/**': [],
  'lore/**': [folders('tags')],
  'tavern/**': [folders('tags', 'lore'), SILLYTAVERN, 'monkey-around$'],
  'wrapping/*': FOR_WRAPPING,
  ...inOrder('wrapping', WRAPPING, () => FOR_WRAPPING),
  'inspector/*': FOR_INSPECTOR,
  ...inOrder('inspector', INSPECTOR, (name) =>
    PURE.includes(name) ? [folders('tags', 'lore')] : FOR_INSPECTOR,
  ),
  'proxy/*': [folders('tags', 'handshake'), 'node:', '\\.\\./\\.\\./package\\.json$'],
  ...inOrder('proxy', PROXY, () => [
    folders('tags', 'handshake'),
    'node:',
    '\\.\\./terminal$',
    '(eventsource-parser|(https?|socks)-proxy-agent)$',
  ]),
};

const forbid = (files, regex) => ({
  files: [`src/${files}`],
  rules: {
    'no-restricted-imports': ['error', { patterns: [{ regex, message: 'See docs/development.md#layout.' }] }],
  },
});

export default defineConfig(
  globalIgnores(['dist', '.cache']),
  js.configs.recommended,
  {
    files: ['src/**/*.ts'],
    extends: [typescript.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/explicit-module-boundary-types': 'error',
      '@typescript-eslint/no-confusing-void-expression': [
        'error',
        { ignoreArrowShorthand: true, ignoreVoidReturningFunctions: true },
      ],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  Object.entries(MAY_IMPORT).map(([files, allowed]) =>
    forbid(files, `^(?!${['\\./', ...allowed].join('|')})`),
  ),
  // The inspector is only ever imported with `import()`, which this rule does not see.
  forbid('*.ts', '^(?!\\./|\\.\\./package\\.json$)|/proxy/|^\\./inspector'),
  // This file holds types alone, and they must compile without SillyTavern.
  forbid('extension.ts', `^(?!\\./(tags|lore|inspector/(${PURE.join('|')}))(/|$))`),
  {
    // Tests and scripts run in Node, and hand functions to SillyTavern's page.
    files: ['**/*.{js,mjs}'],
    languageOptions: {
      globals: { ...globals.node, ...globals.browser, SillyTavern: false, LorebookWrapper: false, $: false },
    },
  },
  {
    // test/support/tab.js puts these in the page.
    files: ['{test,bench}/**'],
    languageOptions: {
      globals: {
        st: false,
        listen: false,
        unheard: false,
        undos: false,
        ourWarnings: false,
        hostModule: false,
      },
    },
  },
  { files: ['*.ts'], extends: [typescript.configs.strict] },
);
