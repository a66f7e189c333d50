// What a senior reviewer would check a plan against: the project's files, and the other plans on them.
import type { PlanFields } from '../model/content.ts';
import type { Inventory } from '../model/parsed-plan.ts';
import type { ProjectFacts } from '../model/project-facts.ts';
import type { Finding } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import { clipped, listed } from '../text/wording.ts';
import { excerpt, info, warning } from './step-findings.ts';

const CREATES = /^(?:creat|new|add)/i;
const CHANGES = /^(?:modif|updat|edit|chang|delet|remov)/i;
const MIGRATION = /(?:^|\/)(?:migrations?|migrate|alembic\/versions)\/(?:.*\/)?V?\d[^/]*(?:\/migration\.sql)?$/;
const TEST_OR_DOC = /(?:^|[/_.-])(?:tests?|specs?|__tests__|docs?)[/_.-]|\.md$/i;
const SENSITIVE: [what: string, path: RegExp][] = [
  ['a lockfile', /(?:^|\/)(?:package-lock\.json|pnpm-lock\.yaml|go\.sum|[\w.-]+\.lock)$/],
  [
    'CI',
    /^\.(?:github\/(?:workflows|actions)|circleci|buildkite)\/|(?:^|\/)(?:\.gitlab-ci\.yml|Jenkinsfile|azure-pipelines\.yml)$/,
  ],
  ['authentication', /(?:^|[/_.-])(?:[aA]uth(?:n|z|entication|orization)?|oauth2?|oidc|saml|jwt|rbac)(?:[/_.-]|[A-Z])/],
];
const SPEAKS_OF_VERIFYING =
  /\b(?:tests?|testing|verif|validat|acceptance|success criteria|done when|checks?\b|confirm|qa\b|prueba)|测试|验证|验收|テスト|確認|検証|검증/i;
const MOST_A_CODE = 3;

const pathList = (paths: readonly string[]): string =>
  listed(
    paths.map((path) => clipped(path, 200)),
    4,
  );

class FileFindings {
  private readonly firstStep = new Map<string, StepContent>();

  constructor(steps: readonly StepContent[]) {
    for (const step of steps.toReversed()) for (const path of step.files) this.firstStep.set(path, step);
  }

  isTouched(path: string): boolean {
    return this.firstStep.has(path);
  }

  /** Puts a finding on the first step that changes the file. */
  at(path: string, finding: Finding): Finding {
    const step = this.firstStep.get(path)?.uid;
    return step ? { ...finding, step } : finding;
  }

  /** One finding for all the paths, or none for none. */
  about(paths: readonly string[], make: (named: string, isOne: boolean) => Finding): Finding[] {
    return paths[0] === undefined ? [] : [this.at(paths[0], make(pathList(paths), paths.length === 1))];
  }
}

function checkFiles({ files }: PlanFields, facts: ProjectFacts, on: FileFindings): Finding[] {
  const typeOf = new Map(files.map(({ path, changeType }) => [path, changeType]));
  const isCreated = (path: string): boolean => CREATES.test(typeOf.get(path) ?? '');
  const missing = facts.missing.filter(({ path }) => typeOf.has(path) && !isCreated(path));
  const mistaken = missing.filter(({ near }) => near).slice(0, MOST_A_CODE);
  const absent = missing.flatMap((one) =>
    !mistaken.includes(one) && CHANGES.test(typeOf.get(one.path) ?? '') ? one.path : [],
  );
  const remedy = 'Correct the path, or say that the file is new.';
  return [
    ...mistaken.map(({ path, near = '' }) =>
      on.at(path, warning('missing_file', `${pathList([path])} does not exist. Is ${pathList([near])} meant?`, remedy)),
    ),
    ...on.about(absent, (named, isOne) =>
      warning('missing_file', `The plan changes ${named}, which ${isOne ? 'does' : 'do'} not exist.`, remedy),
    ),
    ...on.about(facts.existing.filter(isCreated), (named, isOne) =>
      warning(
        'file_exists',
        `The plan creates ${named}, which already ${isOne ? 'exists' : 'exist'}.`,
        'Have the agent read what is there before it writes.',
      ),
    ),
    ...on.about(
      facts.uncommitted.filter((path) => typeOf.has(path)),
      (named) =>
        warning(
          'uncommitted_work',
          `There is uncommitted work in ${named}, which the plan changes.`,
          "Commit or stash it, so that it stays apart from the agent's.",
        ),
    ),
  ];
}

function checkCommands({ checks }: PlanFields, steps: readonly StepContent[], { lacking }: ProjectFacts): Finding[] {
  return lacking.slice(0, MOST_A_CODE).flatMap(({ kind, name }) => {
    const step = steps.find(({ title, description }) => title.includes(name) || description.includes(name));
    if (!step && !checks.some(({ command }) => command?.includes(name))) return [];
    const why = {
      script: 'the project has no such script',
      file: 'there is no such file',
      program: 'it is not installed',
    }[kind];
    const message = `${step ? `Step ${step.id}` : 'A check'} runs ${excerpt(name)}, but ${why}.`;
    return {
      ...warning('missing_command', message, 'Correct the command, or add a step that provides it.'),
      ...(step && { step: step.uid }),
    };
  });
}

function checkSensitiveFiles({ files }: PlanFields, facts: ProjectFacts | undefined, on: FileFindings): Finding[] {
  const isOld = (path: string, changeType: string): boolean =>
    facts?.existing.includes(path) || (CHANGES.test(changeType) && !facts?.missing.some((one) => one.path === path));
  const migrations = files.flatMap(({ path, changeType }) =>
    MIGRATION.test(path) && isOld(path, changeType) ? path : [],
  );
  const touched = SENSITIVE.flatMap(([what, pattern]) => {
    const paths = files.flatMap(({ path }) =>
      pattern.test(path) && (what === 'CI' || !TEST_OR_DOC.test(path)) ? path : [],
    );
    return paths.length > 0 ? { what, paths } : [];
  });
  const [first] = touched[0]?.paths ?? [];
  const changes = touched.map(({ what, paths }) => `${what} (${pathList(paths)})`).join(' and ');
  return [
    ...on.about(migrations, (named) =>
      warning(
        'edits_migration',
        `The plan edits a migration that may have run already: ${named}.`,
        'Add a new migration instead.',
      ),
    ),
    ...(first
      ? [on.at(first, info('sensitive_file', `The plan changes ${changes}.`, 'Read those steps closely.'))]
      : []),
  ];
}

function checkSummary({ files }: PlanFields, on: FileFindings): Finding[] {
  const untouched = files.flatMap(({ path, inferred }) => (inferred && !on.isTouched(path) ? path : []));
  // Where the steps leave most files to the summary, it is their list, and nothing is left out.
  if (untouched.length * 2 > files.length) return [];
  return on.about(untouched, (named) =>
    info(
      'file_without_step',
      `The plan lists ${named}, which no step touches.`,
      'Add the work to a step, or take the file off the list.',
    ),
  );
}

/** For a plan that changes files. */
export function checkVerification(fields: PlanFields, steps: readonly StepContent[]): Finding[] {
  const speaks = (text: string): boolean => SPEAKS_OF_VERIFYING.test(text);
  const isVerified =
    fields.checks.length > 0 ||
    fields.doneWhen !== '' ||
    speaks(fields.notes) ||
    steps.some(({ title, description, doneWhen }) => doneWhen || speaks(title) || speaks(description));
  if (isVerified || fields.files.length === 0) return [];
  return [
    info(
      'no_verification',
      'The plan does not say how its changes will be verified.',
      'Ask for a test, or a command that shows that it works.',
    ),
  ];
}

export function checkAgainstProject(
  fields: PlanFields,
  steps: readonly StepContent[],
  inventory: Inventory | null,
): Finding[] {
  const { facts, overlaps = [] } = inventory ?? {};
  const on = new FileFindings(steps);
  const planned = new Set(fields.files.map(({ path }) => path));
  return [
    ...(facts ? [...checkFiles(fields, facts, on), ...checkCommands(fields, steps, facts)] : []),
    ...overlaps.slice(0, MOST_A_CODE).flatMap(({ plan, title, paths }) =>
      on.about(
        paths.filter((path) => planned.has(path)),
        (named) =>
          warning(
            'overlapping_plan',
            `The open plan "${clipped(title, 80)}" (${plan}) also changes ${named}.`,
            'Let one finish first, or close the one that is stale.',
          ),
      ),
    ),
    ...checkSensitiveFiles(fields, facts, on),
    ...checkSummary(fields, on),
  ];
}
