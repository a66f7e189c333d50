// Packages and releases.
import type { Family } from '../../core/rule.ts';

export const PUBLISHING: Family = {
  kind: 'publish',
  rules: [
    {
      rule: 'publish-package',
      effect: 'It publishes a package, which cannot be taken back.',
      match: [
        'npm|pnpm|yarn|bun|lerna|changeset|cargo|poetry|uv|flit|hatch|pdm|rye|maturin|vsce|ovsx|deno|jsr|wasm-pack|rush publish',
        'yarn npm publish',
        'yarn workspace * publish',
        'dart|flutter pub publish !-n',
        'mix hex.publish',
        'twine|cabal|stack|luarocks upload !testpypi',
        'setup.py ... upload',
        'gem|nuget|choco push',
        'dotnet nuget push',
        'pod trunk push',
        'mvn|mvnw ... deploy|release:perform',
        'gradle|gradlew|sbt ... publish|publishsigned|publishplugins|*:publish|publish*central*|publishtosonatype|publish*repository',
        'semantic-release|release-it|np !-d|--version|--preview',
        'cargo release -x|--execute',
        'publish-module',
      ],
      held: 'pnpm -r publish',
      passes: 'npm publish --dry-run',
    },
    {
      rule: 'withdraw-package',
      effect: 'It withdraws a published package that others may depend on.',
      match: [
        'npm|pnpm|yarn|vsce unpublish|deprecate',
        'npm owner rm',
        'cargo|gem yank !--undo',
        'dotnet nuget delete',
      ],
      held: 'npm unpublish shop@1.0.0',
      passes: 'npm view shop versions',
    },
    {
      rule: 'publish-release',
      effect: 'It publishes a release.',
      match: [
        'gh|glab release create !-d|--draft',
        'gh release edit ?--draft=false',
        'goreleaser release !--snapshot|--skip*publish*',
        'fastlane deliver|supply|upload_to_app_store|upload_to_play_store',
        'fastlane ... release',
        'eas submit',
      ],
      held: 'gh release create v2.1.0',
      passes: 'gh release create v2.1.0 --draft',
    },
  ],
};
