import js from '@eslint/js'
import globals from 'globals'

export default [
  { ignores: ['**/dist/', 'target/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['src/**', 'crates/**'], languageOptions: { globals: globals.browser } },
  {
    // These run in Node.js, and hand functions to the browsers that they drive.
    files: ['benches/**', 'scripts/**', 'tests/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
]
