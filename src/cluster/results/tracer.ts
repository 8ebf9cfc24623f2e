import { listedPodOf } from "../../model/explanation.ts";
import { Trace } from "../../scheduler/explain.ts";
import type { ControlPlane } from "../control-plane/control-plane.ts";

/** Winds a finished run back to a decision, and traces it. */
export class Tracer {
  /** Kept, so that hovering from node to node winds nothing. */
  private last: { decision: number; trace: Trace; generation: number } | undefined;
  private readonly plane: ControlPlane;

  constructor(plane: ControlPlane) {
    this.plane = plane;
  }

  /** The trace holds only while `read` runs. */
  read<Result>(decision: number, read: (trace: Trace) => Result): Result {
    return decision < 0 ? this.readAnew(decision, read) : read(this.traceOf(decision));
  }

  private traceOf(decision: number): Trace {
    const { cluster, queue } = this.plane;
    const { snapshot, journal } = cluster;
    if (this.last?.decision === decision && this.last.generation === snapshot.generation) return this.last.trace;
    const record = queue.records[decision];
    if (!record) throw new RangeError(`The run has no decision ${decision}.`);
    journal.seek(record.event);
    const trace = new Trace(record.profile, record.pod, snapshot, record.attempt);
    this.last = { decision, trace, generation: snapshot.generation };
    return trace;
  }

  /** Lifts a listed pod off its node, and tries it on every node, without preemption. */
  private readAnew<Result>(decision: number, read: (trace: Trace) => Result): Result {
    const { cluster, queue } = this.plane;
    const { snapshot, journal } = cluster;
    const listed = listedPodOf(decision);
    journal.seek(Math.min(listed.position, journal.events.length));
    const pod = journal.pods[listed.pod];
    const node = pod?.node;
    if (!node) throw new RangeError(`The run has no decision ${decision}.`);
    const own = queue.scheduler.profileOf(pod.template);
    if (!own) throw new RangeError(`${pod.key} belongs to a scheduler that has no profile here.`);
    const profile = { ...own, percentageOfNodesToScore: 100, preemption: undefined };
    snapshot.unbind(pod);
    const attempt = queue.scheduler.afresh().schedule(pod, profile, node.state.name);
    const result = read(new Trace(profile, pod, snapshot, attempt));
    snapshot.bind(pod, node);
    return result;
  }
}
