// Infrastructure as code.
import type { Family } from '../../core/rule.ts';

export const INFRASTRUCTURE: Family = {
  kind: 'infrastructure',
  rules: [
    {
      rule: 'destroy',
      effect: 'It destroys infrastructure.',
      match: [
        'terraform|tofu|terragrunt|cdktf|cdk|azd ... destroy !plan',
        'terraform|tofu|terragrunt ... apply -destroy|-replace',
        'pulumi destroy|down !--preview-only',
        'serverless|sls|sst remove',
        'azd down',
      ],
      held: 'terraform destroy',
      passes: 'terraform plan -destroy',
    },
    {
      rule: 'unreviewed-apply',
      effect: 'It changes infrastructure without showing what it would replace or destroy.',
      match: [
        'terraform|tofu|terragrunt ... apply -auto-approve|--auto-approve',
        'pulumi up|update -y|--yes|-f|--skip-preview',
      ],
      held: 'terraform apply -auto-approve',
      passes: 'terraform validate',
    },
    {
      rule: 'state',
      effect: 'It deletes or overwrites the record of what infrastructure exists.',
      match: [
        'terraform|tofu|terragrunt state rm|push !-dry-run',
        'terraform|tofu|terragrunt workspace delete',
        'terraform|tofu|terragrunt force-unlock',
        'pulumi stack rm',
      ],
      held: 'terraform state rm aws_db_instance.main',
      passes: 'terraform state list',
    },
  ],
};
