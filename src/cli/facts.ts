// A bundle of its own, which the hook's and the commands' bundles load only when they send a plan.
export { gatherFacts } from '../agents/hook/project-facts.ts';
