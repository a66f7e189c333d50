// How a credential is recognised. Every pattern runs in linear time.

const SECRET_WORD =
  '(?:password|passwd|passphrase|passcode|secret|token|credentials?|(?:api|access|app|secret|private|signing|encryption|account|master|license|subscription|admin|auth|client|service|role|session)[_-]?key)';
/** These are secret only as the last part of a name, as in `DB_PASS` or `smtp.pw`. */
const SHORT_WORD = '(?<=[_.-])(?:pwd?|pass|auth)|(?<![a-z])(?:sshpass|pgpass|(?:pass|pw)(?==)|(?<=;)pwd)';
const NAME = `(?:${SECRET_WORD}(?:[_-]?(?:base|value|hex|b64|\\d))?|${SHORT_WORD})`;
const QUOTED = String.raw`"(?:[^"\\\n]|\\.){1,4000}"|'[^'\n]{1,4000}'|\\"[^"\\\n]{1,4000}\\"`;
/** An `&` ends it only where another parameter or command follows. */
const BARE = String.raw`(?:[^\s"'\\&;,|)}\]${'`'}]|&(?=[^\s&])(?![\w.-]{1,40}=))+`;
const VALUE = `(${QUOTED}|${BARE})`;
const TICKED = '`[^`\\s]{4,500}`';
/** Unlike an ordinary word, it has a digit or a sign inside. */
const UNWORDLY = String.raw`(?=[^\s"'\\]{0,80}(?:\d|[!@#$%^&*+=]\w|\w[!@#$%^&+]))[^\s"'\\,;|)}\]${'`'}]{5,500}(?<!\.)`;
const IN_LINE = String.raw`\b(?:[^\n|;&]|\\\n){0,300}?`;

/** Recognised by their own shape, wherever they stand. */
export const SHAPES = [
  /-----BEGIN [A-Z ]{0,30}PRIVATE KEY(?: BLOCK)?-----[\s\S]*?(?:-----END [A-Z ]{0,40}-----|$)/g,
  ...[
    String.raw`sk-(?=[\w-]{0,80}\d)[\w-]{20,}|[sr]k_(?:live|test)_\w{16,}|whsec_[\w+/=]{16,}`,
    String.raw`gh[pousr]_\w{30,}|github_pat_\w{30,}|gl(?:pat|ptt|rt|dt|sa|c)[_-][\w-]{20,}|pypi-[\w-]{40,}|(?:npm|hf)_[A-Za-z0-9]{30,}`,
    String.raw`(?:AKIA|ASIA)[A-Z0-9]{16}\b|AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w-]{20,}|xox[abeprs]-[\w-]{10,}|xapp-[\w-]{10,}`,
    String.raw`SG\.[\w-]{16,}\.[\w-]{16,}|hv[sbr]\.[\w-]{20,}|dp\.(?:st|pt|sa)\.[\w.-]{20,}|\w{14}\.atlasv1\.[\w-]{30,}|AGE-SECRET-KEY-\w{40,}`,
    String.raw`(?:do[por]_v1_|shp(?:at|ss|ca|pa)_|sbp_|sb_secret_|lin_api_|dckr_pat_|ntn_|secret_|gsk_|r8_|re_|pplx-|xai-|tskey-|nfp_|figd_|sntry[su]_|dapi|key-|PMAK-|ATATT|NRAK-|pul-|rubygems_|sq0\w{3}-|pscale_\w{2,5}_|fo1_|fm2_)(?=[\w-]{0,60}\d)(?=[\w-]{0,60}[A-Za-z\d]{16})[\w=-]{20,}`,
    String.raw`eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*|ph_[a-z]{1,12}_[\w-]{30,}|[\da-f]{32}-us\d{1,2}\b`,
  ].map(
    // An escape such as \n in JSON is no part of the word that follows it.
    (shapes) => new RegExp(String.raw`(?:(?<![\w-])|(?<=\\[nrt]))(?:${shapes})`, 'g'),
  ),
  /(?<!\d)\d{8,10}:AA[\w-]{30,}/g,
];

/** Programs, and the short option or the word after which each takes a secret. */
const SECRET_OPTIONS = [
  [String.raw`mysql\w{0,5}|mariadb(?:-\w+)?|7z[az]?|rar|unrar`, '-p'],
  [
    String.raw`sshpass|mongo\w{0,7}|(?:docker|podman|az|oc|cf|skopeo|registry) login|twine|cypher-shell|rabbitmqadmin`,
    '-p ?',
  ],
  ['(?:redis|valkey)-cli', '-a '],
  [String.raw`sqlcmd|bcp|isql|zip|unzip|mosquitto_\w+|ipmitool|security`, '-P '],
  [String.raw`ldap\w+|security`, '-w '],
  ['ssh-keygen', '-[NP] '],
  ['keytool|jarsigner', String.raw`-\w{0,10}pass `],
  ['openssl', String.raw`(?:-k |-pass\w{0,4} pass:)`],
  ['nuget', '(?:-k|-ApiKey) '],
  ['secret set', '(?:-b|--body|--value) '],
  [String.raw`htpasswd(?= -\w{0,4}b)`, String.raw`[^\s-]\S{0,200} \S{1,100} `],
  ['rabbitmqctl', String.raw`(?:add_user|change_password) \S{1,100} `],
  [String.raw`vault(?= (?:login|operator unseal) [^\s-])`, '(?:login|unseal) '],
  ['config(?:ure)?(?= set )', String.raw`[\w:/.@-]{0,80}${NAME} `],
];

/** Recognised by what stands before them: the first group stays, and the second is the secret. */
export const LABELLED = [
  /(:\/\/[^\s:/@]{0,200}:)([^\s/]{1,500})(?=@)/g,
  /(:\/\/)((?=[\w-]{0,40}\d)[\w-]{20,500})(?=@)/g,
  /(?<![\w/:.-])(\w{1,60}:)([^\s:]{1,200})(?=@tcp\()/g,
  /((?:sqlplus|impdp|expdp|rman) (?:-\w+ )?\w{1,60}\/|oracle:thin:\w{1,60}\/)([^\s@]{1,200})/g,
  /(hooks\.slack\.com\/services\/|discord(?:app)?\.com\/api\/webhooks\/|\/bot\/v2\/hook\/|\/IncomingWebhook\/)([\w/-]+)/g,
  /(authorization\\?["']?[:=] ?\\?["']?(?:bearer|basic|token|bot|apikey|key|ssws|oauth) )([^\s"'\\]+)/gi,
  /(\bBearer )((?=[\w.~+/-]{0,80}\d)[\w.~+/=-]{16,})/g,
  /((?:cookie: ?|\bcurl\b[^\n|;]{0,300}? (?:-b|--cookie) ["']?)[\w.-]{1,80}=)([^\n"'\\]{1,4000})/gi,
  new RegExp(
    `((?:${NAME}|[?&](?:sig|signature|x-amz-signature))(?:=(?!=)| :?= (?=["']))|[?&](?:key|code|auth|appid)=(?=[\\w%-]{16}))${VALUE}`,
    'gi',
  ),
  new RegExp(
    String.raw`((?:${NAME})(?:\*\*|\\?["'${'`'}])?(?::(?:\*\*)? ?| =>? ))(${QUOTED}|${TICKED}|${UNWORDLY})`,
    'gi',
  ),
  new RegExp(
    String.raw`(\b(?:pass(?:word|phrase|code)|requirepass|masterauth)(?: (?:is \w+ )?(?:for|of) [^\n.]{1,60}?)?(?: is| was| to| set to| \|)?:? )(${TICKED}|"[^"\n]{8,200}"|${UNWORDLY})`,
    'gi',
  ),
  new RegExp(
    String.raw`(<\w{0,30}${SECRET_WORD}>(?=[^<]{1,500}</)|${NAME}["']?,?\s{1,40}(?:value[:=] ?))(${QUOTED}|[^\s<]{1,500})`,
    'gi',
  ),
  new RegExp(`(--[a-z-]{0,30}(?:${SECRET_WORD}|pass|secret-string) )(?!-)${VALUE}`, 'gi'),
  new RegExp(
    String.raw`(\b(?:curl|https?)${IN_LINE}\s(?:-u ?|-a |--user[ =]|--auth[ =])["']?[^\s:]{1,200}:)([^\s"']+)`,
    'g',
  ),
  new RegExp(
    String.raw`(\bsmbclient${IN_LINE} -U ["']?[^\s%]{1,200}%|\blftp${IN_LINE} -u ["']?[^\s,]{1,200},)([^\s"']+)`,
    'g',
  ),
  ...SECRET_OPTIONS.map(
    ([programs, option]) =>
      new RegExp(String.raw`(\b(?:${programs})${IN_LINE}\s${option})(${QUOTED}|[^\s${'`'}-][^\s${'`'}]*)`, 'g'),
  ),
  new RegExp(
    String.raw`(\b(?:echo|printf) (?:-n )?)(${QUOTED}|\S{1,500})(?= ?\| ?(?:sudo -S|(?:sudo )?chpasswd|[^\n|]{0,200}--(?:password-stdin|with-token)))`,
    'g',
  ),
  // As in define('DB_PASSWORD', '…').
  new RegExp(String.raw`(\(['"]\w{0,40}${NAME}['"], ?)(${QUOTED})`, 'gi'),
  /(\b(?:password|identified by) ?=? ?N?)('[^'\n]+')/gi,
];

/** A word that may announce a secret, and a long value soon after it. Whether that looks random is judged apart. */
export const NEAR_TELLING_WORD =
  /((?:key|secret|token|auth|credential|password|salt|sess|sign|hmac|dsn)[\w .'"`*-]{0,30}?[\s:=]{1,4}["'`]?)([\w+/~-]{20,500}={0,2})(?![\w+/~-]|\.\w)/gi;
