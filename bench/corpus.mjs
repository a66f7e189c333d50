// How well the readers match a labelled folder of real plans.
// Run: npx tsx bench/corpus.mjs FOLDER (with a manifest.json)
import { corpusFiles, scoreFile } from '../src/formats/testing/corpus-score.ts';

const [folder] = process.argv.slice(2);
if (!folder) {
  console.error('Name the folder that holds manifest.json.');
  process.exit(2);
}

const scores = corpusFiles(folder).map((file) => ({ file: file.label.file, ...scoreFile(file) }));
for (const score of scores) {
  const wrong = ['steps', 'done', 'title', 'groups'].filter((part) => !score[`${part}Right`]);
  console.log(
    `${score.file}: ${score.plan.source.format}, ${score.steps} steps, ${score.plan.findings.length} findings`,
  );
  if (wrong.length > 0) console.log(`  wrong: ${wrong.join(', ')}`);
  if (score.missed.length > 0) console.log(`  missed: ${score.missed.join(' ')}`);
  if (score.invented.length > 0) console.log(`  invented: ${score.invented.join(' ')}`);
  for (const step of score.gated) console.log(`  gated: ${step.id} ${step.title} (${step.irreversibleReason})`);
}

const sum = (count) => scores.reduce((total, score) => total + Number(count(score)), 0);
const [stated, read, steps] = [sum((score) => score.stated), sum((score) => score.read), sum((score) => score.steps)];
const found = stated - sum((score) => score.missed.length);
const [invented, gated] = [sum((score) => score.invented.length), sum((score) => score.gated.length)];
const right = sum((score) => score.stepsRight && score.doneRight);
console.log(`\nSteps and done marks right in ${right} of ${scores.length} files`);
console.log(
  `Stated dependencies found: ${found} of ${stated} (goal 98%); invented: ${invented} of ${read} (goal under 2%)`,
);
console.log(`Gated by inference: ${gated} of ${steps} steps (goal under 2%)`);
process.exitCode =
  right === scores.length && found >= stated * 0.98 && invented < read * 0.02 && gated < steps * 0.02 ? 0 : 1;
