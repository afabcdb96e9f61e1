import js from '@eslint/js';
import globals from 'globals';

const MARKUP = ['innerHTML', 'outerHTML', 'insertAdjacentHTML', 'setHTMLUnsafe'];

export default [
  { ignores: ['build/', 'build-*/'] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-eval': 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-restricted-properties': [
        'error',
        ...MARKUP.map((property) => ({ property, message: "Users' names must stay text." })),
        { property: 'waitForTimeout', message: 'Wait on a condition.' },
      ],
    },
  },
  {
    files: ['tools/editor/web/**', 'bindings/web/**', 'examples/web/**'],
    languageOptions: { globals: globals.browser },
  },
  // Tests also have functions that run in the page.
  {
    files: ['tests/**', 'bench/**', 'examples/web/serve.js'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
