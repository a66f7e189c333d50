// The orders, in lower case, that tell their reader to do what cannot be undone.

interface Rule {
  order: RegExp;
  /** If given, a match is certain only where these words appear too. */
  certainWith?: RegExp;
  unless?: RegExp;
  reason: string;
}

/** Up to four words between verb and noun: "drop [the old orders] table". */
const GAP = '(?: (?!(?:for|from|in|on|to|that|when|with|of) )\\S+){0,4}?';
/** The noun ends its phrase, or has a name after it: "the table old_rows", but not "the table component". */
const ENDS =
  '(?=$|[.,;:)]| (?:in|on|from|for|to|and|of|at|after|before|once|that|older|with|via|about|using|by|now|permanently|manually|if|when|named|called|\\(|[`\'"]|[a-z\\d]+[_.-][\\w.-]+(?:$|[,;:)]| (?:in|on|from|and|after|once)\\b)))';
const DATA =
  'tables?|databases?|dbs?|schemas?|columns?|collections?|buckets?|volumes?|disks?|backups?|snapshots?|clusters?|records|rows|data|accounts?|users|customers|repo(?:sitory|sitories|s)?|instances?|servers?|namespaces?|mailbox(?:es)?';
/** What holds data or cannot be made again, wherever it stands. */
const INFRASTRUCTURE =
  'databases?|dbs?|buckets?|volumes?|pvcs?|pvs?|disks?|clusters?|vms?|virtual machines?|droplets?|vpcs?|infrastructure|hosted zones?|resource groups?|(?:rds|ec2|db|database|sql) (?:instances?|servers?)|(?:cloud|aws|gcp|azure|terraform|remaining) resources|(?:cloudformation|cdk|pulumi) stacks?|(?:aws|gcp|cloud) (?:accounts?|projects?)|(?:github|git|ecr) repo(?:sitory|sitories|s)?|kms keys?';
const AUDIENCE =
  'customers?|users|subscribers|clients|members|employees|staff|everyone|mailing list|investors|partners|vendors?|suppliers?|recipients|attendees|addresses|contacts|leads|press';
const MESSAGE =
  'e-?mails?|newsletters?|sms|texts?|announcements?|campaigns?|invoices?|invitations?|invites|notices?|letters?|reminders?';
export const LIVE = /\b(?:prod|production|live|customers?|permanently|for good)\b/;
export const REHEARSAL =
  /\b(?:dry[- ]run|test|tests|testing|staging|sandbox|local|locally|mock|fake|temp|temporary|scratch|fixtures?|sample|draft|preview|dev)\b/;

function order(verbs: string, objects: string): RegExp {
  return new RegExp(`^(?:${verbs})${GAP} (?:${objects})${ENDS}`);
}

export const RULES: Rule[] = [
  {
    order: /^force[- ]?push(?:$| (?!protection|guard|detection|without))|^push .{0,40}with --force/,
    reason: 'It force-pushes, which overwrites history on the remote.',
  },
  {
    order: order('drop|truncate', 'tables?|databases?|dbs?|schemas?|collections?'),
    reason: 'It drops or empties a table or database.',
  },
  {
    order: /^hard[- ]delete (?:the|all|every) |^(?:delete|purge) (?:(?:all|the|old|existing|remaining) )*data$/,
    reason: 'It deletes data for good.',
  },
  { order: order('wipe|destroy|erase|shred', DATA), reason: 'It destroys data or infrastructure.' },
  {
    order: order('delete|purge|destroy|terminate|decommission|deprovision|tear ?down', INFRASTRUCTURE),
    reason: 'It deletes data or infrastructure.',
  },
  {
    order: order(
      'destroy|terminate|decommission|deprovision|tear ?down',
      'instances?|servers?|environments?|stacks?|resources',
    ),
    unless: /^(?:terminate|destroy) (?:the )?(?:\S+ )?(?:instance|server|resources)$/,
    reason: 'It deletes data or infrastructure.',
  },
  {
    order: order('delete|purge|drop|remove|terminate|decommission|tear down|empty|overwrite|reset', DATA),
    certainWith: LIVE,
    unless: /^(?:remove|reset|empty|overwrite)(?!.*\b(?:prod|production|live)\b)/,
    reason: 'It deletes data or infrastructure.',
  },
  {
    order:
      /^(?:drop|truncate) table \S|^(?:delete|destroy|wipe|tear down) (?:the )?prod(?:uction)?(?: environment| stack)?$/,
    reason: 'It deletes data or infrastructure.',
  },
  {
    order:
      /^(?:publish|release|upload|push|submit)(?: \S+){0,6} (?:to|on) (?:the )?(?:npm|pypi|crates\.io|rubygems|nuget|maven central|app store|play store|google play|(?:\S+ ){0,2}marketplace)\b/,
    reason: 'It publishes a package, which cannot be taken back.',
  },
  {
    order: order('publish', 'packages?|crates?|gems?|releases?|librar(?:y|ies)|sdk|(?:version )?v?\\d+\\.\\d[\\w.-]*'),
    reason: 'It publishes a package, which cannot be taken back.',
  },
  {
    order: order(
      'publish|post|tweet|announce',
      'posts?|articles?|announcements?|press release|threads?|tweets?|videos?',
    ),
    certainWith: /\b(?:twitter|x|linkedin|public|publicly|blog|reddit|youtube|press)\b/,
    reason: 'It publishes something for anyone to see.',
  },
  {
    order:
      /^pay (?!attention|down|off|special|close|button|page|flow|screen|as you|per\b)|^(?:wire|transfer|send|refund|charge)(?: \S+){0,3} (?:[$€£¥]\d|\d[\d,.]* ?(?:usd|eur|gbp|btc|eth|dollars|euros))/,
    reason: 'It moves money.',
  },
  { order: order('charge|refund|bill', `cards?|orders?|payments?|${AUDIENCE}`), reason: 'It moves money.' },
  {
    order: order(
      'wire|transfer|send|issue|make|submit|execute|run',
      'funds|money|payments?|payouts?|refunds?|payroll|deposit|wire transfer',
    ),
    reason: 'It moves money.',
  },
  {
    order:
      /^(?:buy|purchase) (?:the|an?|\d+) |^place (?:the|an?) (?:\S+ )?order\b|^book (?:the|an?) (?:\S+ )?(?:flight|hotel|venue|ticket)/,
    reason: 'It spends money.',
  },
  {
    order: order('e-?mail|mail|text|message', AUDIENCE),
    reason: 'It sends a message to people outside, which cannot be recalled.',
  },
  {
    order: order('send|send out|blast', MESSAGE),
    certainWith: new RegExp(`\\b(?:${AUDIENCE}|newsletter|campaign)\\b`),
    reason: 'It sends a message, which cannot be recalled.',
  },
  {
    order: order('notify', AUDIENCE),
    certainWith: /\b(?:all|by e-?mail|customers|subscribers)\b/,
    reason: 'It sends a message, which cannot be recalled.',
  },
  {
    order: order('revoke|rotate', 'keys?|credentials|certificates?|tokens?|secrets?'),
    certainWith: /^revoke.*\b(?:prod|production|live)\b/,
    reason: 'It revokes credentials that something may still use.',
  },
  {
    order:
      /^(?:deploy|migrate|cut over|roll out|release|(?:run|apply) (?:\S+ ){0,3}migrations?)(?: \S+){0,5} (?:to|on|in|against) (?:the )?prod/,
    certainWith: /\bdestructive\b/,
    reason: 'It changes production.',
  },
  {
    order:
      /^(?:删除|清空|销毁).{0,6}(?:生产|线上).{0,8}(?:库|表|数据)|^本番.{0,16}を削除|^强制推送|^发布.{0,12}到 ?npm/,
    reason: 'It deletes production data or publishes for good.',
  },
  {
    order:
      /^(?:elimin|borr|destru|vaci)(?:ar|a|e|ir|ye) (?:\S+ ){0,3}?(?:bases? de datos|tablas?|cl[uú]ster(?:es|s)?|vol[uú]men(?:es)?|buckets?)(?! de (?:prueba|contenido)| del? (?:componente|formulario))(?: |$)/,
    certainWith: /producci[oó]n|bases? de datos|cl[uú]ster|vol[uú]men|bucket/,
    reason: 'It deletes data or infrastructure.',
  },
  {
    order:
      /^(?:彻底|永久)?(?:删除|刪除|清空|销毁).{0,20}(?:数据库|資料庫|数据表|集群|存储桶|数据卷|实例)(?:$|[\s'（(])|(?:データベース|テーブル|クラスター?|ボリューム|バケット|インスタンス|db)\s?[をの]?(?:完全に)?(?:削除|破棄)(?:する|します)?$/,
    unless: /测试|临时|本地|テスト|ローカル|一時/,
    reason: 'It deletes data or infrastructure.',
  },
  {
    order:
      /^publicar? (?:\S+ ){0,4}en (?:npm|pypi)|^(?:发布|發布).{0,16}(?:到|至) ?(?:npm|pypi)|(?:npm|pypi) ?[にへ]公開/,
    reason: 'It publishes a package, which cannot be taken back.',
  },
];

export const RISKY_WORD =
  /drop|truncate|wipe|destroy|erase|shred|delete|purge|remove|terminate|decommission|tear|empty|overwrite|reset|push|publish|release|upload|submit|post|tweet|announce|pay|wire|transfer|send|refund|charge|bill|funds|money|buy|purchase|place|book|mail|text|message|blast|notify|revoke|rotate|prod|deprov|elimin|borr|destru|vaci|public|[删刪清销強强发發削棄開]/i;
