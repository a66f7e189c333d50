import type { Finding } from './schema.ts';

const SEVERITIES: readonly Finding['severity'][] = ['error', 'warning', 'info'];

export function gravestFirst(findings: readonly Finding[]): Finding[] {
  return SEVERITIES.flatMap((severity) => findings.filter((finding) => finding.severity === severity));
}
