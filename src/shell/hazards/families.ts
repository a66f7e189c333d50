import type { Family } from '../core/rule.ts';
import { CLOUDS } from './tables/clouds.ts';
import { CLUSTERS } from './tables/clusters.ts';
import { DATABASES } from './tables/databases.ts';
import { GIT } from './tables/git.ts';
import { INFRASTRUCTURE } from './tables/infrastructure.ts';
import { MACHINES } from './tables/machines.ts';
import { MIGRATIONS } from './tables/migrations.ts';
import { PLANHOLD } from './tables/planhold.ts';
import { PUBLISHING } from './tables/publishing.ts';
import { SENDING } from './tables/sending.ts';

export const FAMILIES: Family[] = [
  PLANHOLD,
  GIT,
  DATABASES,
  MIGRATIONS,
  CLOUDS,
  CLUSTERS,
  INFRASTRUCTURE,
  PUBLISHING,
  MACHINES,
  SENDING,
];
