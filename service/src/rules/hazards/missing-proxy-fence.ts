// Warns of ordinary stores to shared memory that the async proxy reads with no proxy fence between.
import { certain, type Finding, withFix } from "../../findings/index.ts";
import { type Effects, quote } from "../../isa/index.ts";
import { type Act, isOrdered, mayHave, type Trial, threadsIn } from "../../trial/index.ts";
import { inBlock } from "../examples.ts";
import { defineRule, type Findings } from "../rule.ts";
import { Evidence } from "./evidence.ts";
import { handOver, insertionBefore } from "./remedies.ts";
import { Shadow } from "./shadow.ts";
import { deedOf, type Party, type Touch, touchesOf, writes } from "./touches.ts";
import { inAnyThread } from "./trials.ts";
import { hazard, inBlockOf, threadName } from "./witness.ts";

const CODE = "missing-proxy-fence";

interface Fence {
  readonly act: Act;
  readonly threads: ReadonlySet<number>;
}

const isProxyFence = ({ fences }: Effects): boolean => fences === "async";

/** Any thread's fence will do, if it comes after the store and before the read. */
function isBetween({ act, threads }: Fence, store: Party, read: Party): boolean {
  const liesBetween = (thread: number) =>
    threads.has(thread) &&
    isOrdered(store.touch.act, store.thread, act, thread) &&
    isOrdered(act, thread, read.touch.act, read.thread);
  if (act.time < store.touch.act.time) return false;
  return liesBetween(store.thread) || liesBetween(read.thread) || [...threads].some(liesBetween);
}

/** The length of a tensor copy is not known. */
function mayReplace(copy: Touch, store: Touch): boolean {
  const end = copy.act.bytes === undefined ? Infinity : copy.end;
  return (
    copy.act.time > store.act.time &&
    copy.place.region === store.place.region &&
    copy.start < store.end &&
    store.start < end
  );
}

function report(trial: Trial, store: Party, read: Party): Finding {
  const [{ act }, writer] = [read.touch, threadName(trial, store.thread)];
  const deed = deedOf(trial, read, store, `starts a ${quote(act.template.name)} that reads`);
  const message = `${deed}, which ${store.thread === read.thread ? "it" : writer} stored with no \`fence.proxy.async\` between${inBlockOf(trial)}`;
  const finding = hazard(trial, CODE, act, message, [store.touch.act, `${writer} stores here`]);
  const place = handOver(trial, store, read) ?? act;
  return withFix(finding, certain(insertionBefore(trial, "fence.proxy.async", place)));
}

function* checkFences(trial: Trial): Findings {
  if (!trial.acts.some(({ effects }) => effects.proxy === "async")) return;
  const touches = yield* touchesOf(trial);
  const evidence = new Evidence(trial, touches);
  const stores = new Shadow();
  const copies: Touch[] = [];
  const fences: Fence[] = [];
  for (const event of trial.events) {
    if (event.kind === "gap" && mayHave(event, isProxyFence)) stores.clear();
    if (event.kind !== "act") continue;
    if (isProxyFence(event.effects) && !event.template.mnemonic.modifiers.includes(".global"))
      fences.push({ act: event, threads: new Set(threadsIn(event.threads)) });
    for (const later of touches.get(event) ?? []) {
      if (writes(later) && event.effects.starts) copies.push(later);
      else if (writes(later)) stores.add(later);
      if (writes(later) || event.effects.proxy !== "async") continue;
      const excused = new Set<Touch>();
      const pair = stores.find(later, (touch, thread, reader) => {
        const store = { touch, thread };
        const read = { touch: later, thread: reader };
        // With no order at all it is a race.
        if (excused.has(touch) || !isOrdered(touch.act, thread, event, reader)) return false;
        if (fences.findLast((fence) => isBetween(fence, store, read))) return false;
        excused.add(touch);
        return evidence.bothHappen(store, read) && !copies.some((copy) => mayReplace(copy, touch));
      });
      if (pair) stores.clear();
      yield pair ? report(trial, ...pair) : 0;
    }
  }
}

const example = (fence: string) =>
  inBlock(
    1,
    ".shared .align 16 .b8 s[16];\n.reg .b64 to;",
    `mov.b64 to, 0;\nst.shared.u32 [s], t;\n${fence}cp.async.bulk.global.shared::cta.bulk_group [to], [s], 16;\ncp.async.bulk.commit_group;\ncp.async.bulk.wait_group 0;`,
  );

export const MISSING_PROXY_FENCE = defineRule({
  explains: {
    [CODE]: {
      severity: "warning",
      summary:
        "The async proxy reads what ordinary stores put in shared memory, with no `fence.proxy.async` between.",
      details:
        "Bulk copies, `wgmma` and `tcgen05` read through the async proxy, where a barrier alone does not make a store visible. The threads that store should fence before their barrier; a fence by the reading thread after that barrier counts too. Of a tensor copy or a matrix, only the first bytes are judged.",
      wrong: example(""),
      right: example("fence.proxy.async;\n"),
    },
  },
  ...inAnyThread(checkFences),
});
