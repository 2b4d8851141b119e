import js from '@eslint/js';
import tseslint from 'typescript-eslint';

/** Data flows one way: each layer names what it may not import. */
const LAYERS = {
  'src/diagnostics': ['validate', 'targets', 'fix', 'cli'],
  'src/input': ['validate', 'targets', 'fix', 'cli'],
  'src/kubernetes': ['validate', 'targets', 'fix', 'cli'],
  'src/validate': ['targets', 'fix', 'cli'],
  'src/fix': ['targets', 'cli'],
  'src/targets/cpln': ['helm', 'dhall', 'fix', 'cli'],
  'src/targets/helm': ['cpln', 'dhall', 'fix', 'cli'],
  'src/targets/dhall': ['cpln', 'helm', 'fix', 'cli'],
};

const layer = ([folder, forbidden]) => ({
  files: [`${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { regex: `^(\\.\\./)+(targets/)?(${forbidden.join('|')})/`, message: 'Data flows one way.' },
          { regex: '^node:(fs|child_process|http|https)', message: 'Only src/cli has side effects.' },
        ],
      },
    ],
  },
});

export default tseslint.config(
  { ignores: ['dist', '.tools', '**/*.generated.ts'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts'],
    extends: [tseslint.configs.recommendedTypeCheckedOnly],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { rules: { '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true }] } },
  {
    files: ['bin/**'],
    languageOptions: { sourceType: 'commonjs' },
    rules: { '@typescript-eslint/no-require-imports': 'off' },
  },
  ...Object.entries(LAYERS).map(layer),
);
