const VERBS = new Set(
  `accept access acquire adapt add address adjust agree alert align allow amend analyse announce annotate answer append apply
  approve archive arrange ask assemble assert assess assign attach audit author back backfill backup ban benchmark bill bind block book
  boot bootstrap branch break bring broadcast browse build bump bundle buy cache call cancel capture carry cast catch change charge check
  cherry choose clean cleanup clear click clone close collapse collect combine comment commit compare compile complete compose compress compute
  conduct configure confirm connect construct consult contact continue convert copy correct count cover craft crawl cut debug decide
  declare decode decommission decompose decouple decrypt dedupe define delete deliver demo deploy derive describe design destroy
  detect determine develop diagnose diff disable discard discover discuss dispatch display distribute do document download draft drain draw drive drop dry dump
  edit email embed emit empty enable encode encrypt end enforce enhance enqueue enrich ensure enter erase establish examine exclude execute exercise
  expand explain explore export expose extend extract fetch file fill filter find finish fix flag flatten flip flush fold follow force fork format forward
  freeze gate gather get give go grab grant grasp group guard hand handle harden hide hire hold hook host implement import improve include
  increase index inform ingest inject inline insert inspect install instrument interview introduce invite invoke issue join keep kill label land launch lay
  learn leave let lift limit link lint list listen load lock log look lower mail maintain make manage map mark mask match measure meet merge mirror mock model monitor mount move
  name note obtain offer open order outline override overwrite pack package paint parse pass paste patch pause pay perform persist pick pin ping
  place plan plot plug point polish poll port post pour prepare present preserve press prevent preview print probe process produce profile promote
  prompt proofread propose protect prototype prove provide provision prune publish pull purchase purge push put query queue raise rank read rebase receive
  reconcile record recover redact reduce refactor refine refresh refund refuse register reject release remove render repair repeat replace reply report request
  require research reserve resolve respond restore restrict resume retire retrieve retry return revert review revise revoke roll route run sample save
  scaffold scale scan schedule scope score scrape script search secure seed select sell send serve set setup shape share ship show shut sign sketch skip
  slice smoke snapshot solve sort spawn spin split squash stack stage start stop store stream streamline strip structure stub study style submit subscribe support
  surface survey swap sweep switch sync tag take talk teach tear tell test thread throttle tidy tighten toggle trace track train transfer transform
  triage trigger trim try tune turn tweak type undo upgrade upload use visit wait walk warm warn wash watch widen wipe wire work wrap write zip`.split(
    /\s+/,
  ),
);

export function isVerb(word: string): boolean {
  const stem = word.replace(/^(?:re|un|de|pre|auto|cross|double)-?/, '');
  return (
    VERBS.has(word) ||
    VERBS.has(stem) ||
    word.split(/[-/]/).some((part) => VERBS.has(part)) ||
    /..(?:i[sz]e|yze|ify|[^tl]ate|ulate|otate|slate)$/.test(word)
  );
}

/** Tags, marks and a short lead-in before a title's first word: "[US1] **Backend:** ". */
const LEAD_IN = /^(?:\[[^\]]{0,20}\]|[^\p{L}`])*(?:[\w ]{1,20}:\W+(?=\p{L}+ ))?/u;
const VERB_AND_OBJECT = /^([a-z-]{2,20})\W{0,3} (?!(?:is|are|was|has|of|and|or)\b|[-–—&/(])\S/;
/** A Spanish infinitive, a Chinese verb at the start, or a Japanese one at the end. */
const OTHER_VERB =
  /^\p{L}{3,}(?:ar|ir) (?:el|la|los|las|una?) |^(?:创建|新建|新增|添加|修改|更新|删除|实现|配置|安装|部署|运行|执行|编写|迁移|备份)|(?:する|作成|追加|実装|修正|削除|更新)$/u;

export function startsWithVerb(title: string): boolean {
  const start = title.slice(0, 80).toLowerCase();
  return [start.replace(/^[^\p{L}`]+/u, ''), start.replace(LEAD_IN, '')].some((words) => {
    const first = VERB_AND_OBJECT.exec(words)?.[1];
    return (first !== undefined && isVerb(first)) || OTHER_VERB.test(words);
  });
}
