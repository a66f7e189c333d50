// Compares each step's tool and needs with the agent's capabilities.md and environment.md.

import type { Inventory } from '../model/parsed-plan.ts';
import type { Depth, Finding } from '../model/schema.ts';
import type { StepContent } from '../model/step-fields.ts';
import { readStatements, type Statements, wordsIn } from './inventory.ts';
import { excerpt, findingsFor, info, type StepFault } from './step-findings.ts';

const MOST_GAPS = 50;
const FILLER = new Set(
  'a an the tool tools skill skills cli command via with using for to of in on none manual manually n'.split(' '),
);

/** What a step may need of its surroundings, and how an environment says that it lacks it. */
const NEEDS: { name: string; needed: RegExp; lacking: RegExp }[] = [
  {
    name: 'the network',
    needed:
      /\b(?:download|upload|curl|wget|ssh|scp|web[ _-]?(?:search|fetch)|(?:npm|pip|apt|apt-get|brew|cargo) (?:install|publish)|git (?:push|pull|clone|fetch)|fetch .{0,40}(?:api|docs|documentation|url|page|site))\b|https?:\/\/(?!localhost|127\.)/i,
    lacking: /\b(?:internet|network|outbound|egress|offline|connectivity)\b/i,
  },
  {
    name: 'root rights',
    needed: /\b(?:sudo|as root|apt(?:-get)? install|systemctl)\b/i,
    lacking: /\b(?:sudo|root|elevated)\b/i,
  },
  { name: 'a display', needed: /\b(?:gui|desktop app|headed browser)\b/i, lacking: /\b(?:gui|display|desktop)\b/i },
  { name: 'a GPU', needed: /\b(?:gpu|cuda)\b/i, lacking: /\b(?:gpus?|cuda)\b/i },
  { name: 'Docker', needed: /\bdocker\b/i, lacking: /\bdocker\b/i },
  {
    name: 'to write files',
    needed: /^(?:write|save|edit|create|generate)\b.{0,60}(?:\bfiles?\b|\w\.[a-z]{2,4}\b)/i,
    lacking:
      /(?:file ?system|workspace|disk).{0,30}read-only|read-only (?:file ?system|workspace|disk)|no write access$/i,
  },
];

/** The tools of a "Tool/skill" line. Each is a list of alternatives, and each of those a list of words. */
function toolsOf(tool: string | null): string[][][] {
  return (tool ?? '')
    .slice(0, 500)
    .replace(/\([^()]*\)/g, '')
    .split(/[,;]| (?:and|then|\+|&) /)
    .map((name) =>
      name
        .split(/ or |\//)
        .map((choice) => wordsIn(choice).filter((word) => !FILLER.has(word)))
        .filter((words) => words.length > 0),
    )
    .filter((choices) => choices.length > 0);
}

function denial([program = '']: string[], { absent, present }: Statements): string | undefined {
  return present.has(program) ? undefined : absent.get(program);
}

function capabilityGap(
  step: StepContent,
  capabilities: Statements,
  environment: Statements | null,
): string | undefined {
  const isThere = (words: string[]): boolean =>
    !denial(words, capabilities) &&
    [capabilities, environment].some(
      (known) =>
        known?.present.has(words[0] ?? '') ||
        known?.present.has(words.join('_')) ||
        known?.present.has(words.join('-')),
    );
  const [words] = toolsOf(step.tool).find((choices) => !choices.some(isThere)) ?? [];
  if (!words) return undefined;
  const said = denial(words, capabilities);
  return `Step ${step.id} uses ${excerpt(words.join(' '))}, ${said ? `but capabilities.md says ${excerpt(said)}` : 'which capabilities.md does not list'}.`;
}

function environmentGaps(steps: readonly StepContent[], environment: Statements): StepFault[] {
  const lacks = NEEDS.flatMap((need) => {
    const said = environment.denials.find((statement) => need.lacking.test(statement));
    return said ? { ...need, said } : [];
  });
  return steps.flatMap((step) => {
    const text = `${step.title}\n${step.tool ?? ''}\n${step.description}`;
    const [tool] = toolsOf(step.tool).find((choices) => choices.every((words) => denial(words, environment))) ?? [];
    const gap =
      lacks.find(({ needed }) => needed.test(text)) ??
      (tool && { name: excerpt(tool.join(' ')), said: denial(tool, environment) ?? '' });
    return gap
      ? { step, message: `Step ${step.id} needs ${gap.name}, but environment.md says ${excerpt(gap.said.trim())}.` }
      : [];
  });
}

export function checkFeasibility(steps: readonly StepContent[], depth: Depth, inventory: Inventory | null): Finding[] {
  const read = (text: string | undefined): Statements | null => (text?.trim() ? readStatements(text) : null);
  const [capabilities, environment] = [read(inventory?.capabilities), read(inventory?.environment)];
  const lacking = steps.flatMap((step) => {
    const message = capabilities && capabilityGap(step, capabilities, environment);
    return message ? { step, message } : [];
  });
  const findings = [
    ...findingsFor(
      lacking,
      { code: 'capability_gap', severity: 'warning', remedy: 'Use a tool that the agent has, or add this one first.' },
      MOST_GAPS,
    ),
    ...findingsFor(
      environment ? environmentGaps(steps, environment) : [],
      { code: 'environment_gap', severity: 'warning', remedy: 'Change the step, or lift the limit before it starts.' },
      MOST_GAPS,
    ),
  ];
  if (depth !== 'deep') return findings;
  const missing = [...(capabilities ? [] : ['capabilities.md']), ...(environment ? [] : ['environment.md'])];
  const toolless = steps.filter((step) => !step.tool).length;
  if (missing.length > 0) {
    const message = `Feasibility is ${missing.length > 1 ? 'unchecked' : 'only partly checked'}: the plan came without ${missing.join(' or ')}.`;
    const remedy = 'Send the files with --capabilities and --environment, or check the tools yourself.';
    findings.push(info('feasibility_unchecked', message, remedy));
  } else if (toolless > 0) {
    const message = `Feasibility is only partly checked: no tool is named for ${toolless} of ${steps.length} steps.`;
    findings.push(info('feasibility_unchecked', message, 'Add a "Tool/skill" line to each step.'));
  }
  return findings;
}
