// Database servers' own tools. What is said to them in SQL is judged in ../sql.ts.
import type { Family } from '../../core/rule.ts';

export const DATABASES: Family = {
  kind: 'database',
  rules: [
    {
      rule: 'drop-database',
      effect: 'It deletes a database and all its data.',
      match: [
        'dropdb|pg_dropcluster|pg_resetwal',
        'mysqladmin|mariadb-admin ... drop',
        'influx|influxdb3 delete',
        'influx bucket|org delete',
        'nodetool truncate*|clearsnapshot',
      ],
      held: 'dropdb ledger',
      passes: 'createdb ledger',
    },
    {
      rule: 'restore-over',
      effect: 'It replaces what a database holds with a backup.',
      match: [
        'pg_restore -c|--clean !-l|--list|-f|--file',
        'mongorestore|mongoimport --drop',
        'neo4j-admin ... load|restore --overwrite-destination|--force',
        'pgbackrest ... restore --delta|--force',
        'mysqlimport -d|--delete',
      ],
      held: 'pg_restore --clean -d ledger old.dump',
      passes: 'pg_restore --list old.dump',
    },
    {
      rule: 'flush-store',
      effect: 'It empties a key-value store.',
      match: [
        'redis-cli|valkey-cli|keydb-cli ... flushall|flushdb',
        'redis-cli|valkey-cli ... del|unlink ?*$*',
        'etcdctl del --prefix|--from-key',
        'consul kv delete -recurse',
        'memflush|memcflush',
      ],
      held: 'redis-cli -h cache FLUSHALL',
      passes: 'redis-cli -h cache del session:4',
    },
    {
      rule: 'purge-queue',
      effect: 'It deletes a queue or topic, with the messages in it.',
      match: [
        'rabbitmqctl reset|force_reset|purge_queue|delete_queue|delete_vhost',
        'kafka-topics|kafka-topics.sh|kafka-consumer-groups|kafka-consumer-groups.sh --delete',
        'kafka-consumer-groups|kafka-consumer-groups.sh --reset-offsets --execute',
        'kafka-delete-records|kafka-delete-records.sh',
        'nats stream|kv rm|del|purge',
        'celery purge',
      ],
      held: 'kafka-topics.sh --delete --topic orders',
      passes: 'kafka-topics.sh --describe --topic orders',
    },
    {
      rule: 'hosted-database',
      effect: 'It resets or deletes a hosted database.',
      match: [
        'supabase db reset',
        'supabase stop --no-backup',
        'supabase migration down',
        'supabase storage rm',
        'heroku pg:reset|pg:backups:restore|pg:copy|pg:push',
        'neon|neonctl branches|branch reset|restore',
        'firebase database:remove|database:set',
        'convex import --replace|--replace-all',
        'wrangler d1 time-travel restore',
        'bq rm|truncate',
        'bq load|query --replace',
        'cbt deletetable|deleteallrows|deleteinstance',
        'spacetime publish -c|--delete-data|--clear-database',
      ],
      held: 'supabase db reset --linked',
      passes: 'supabase db diff',
    },
  ],
};
