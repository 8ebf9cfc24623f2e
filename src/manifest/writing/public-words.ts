// The words that renaming keeps, because Kubernetes or a cloud gives them a meaning. Any other word is private.
import { KINDS } from "../../model/kinds.ts";
import { POOL_LABELS } from "../../model/machine.ts";
import * as wellKnown from "../../model/well-known.ts";
import { SCHEMAS } from "../schema/kinds.ts";
import type { Schema } from "../schema/schema.ts";

const LABELS_AND_VALUES = `default kube system scheduler cluster node critical linux windows amd64 arm64 true false app
  latest name index apps statefulset os arch build role control plane master instance type capacity capacityType
  lifecycle spot preemptible on demand reserved provisioning priority scalesetpriority cpu memory disk pid network
  pressure unavailable out of service uninitialized cloudprovider pods ephemeral storage hugepages 1Gi 2Mi nvidia amd
  gpu gpus present accelerator aws ebs efs pd csi vpc eni attachable volumes no provisioner family category size
  generation do not disrupt disrupted initialized registered safe to evict local scale down disabled enable ds eviction
  nano micro small medium large metal standard highmem highcpu random most least waste price nodes
  hash unregistered Initialized Drifted kwok sku ec2nodeclass aksnodeclass nodeclass general compute arm
  annually yearly monthly weekly daily midnight hourly mon tue wed thu fri sat sun MON TUE WED THU FRI SAT SUN
  ToBeDeletedByClusterAutoscaler DeletionCandidateOfClusterAutoscaler CriticalAddonsOnly
  skuName skuname storageaccounttype storageAccountType replication`;

const STATES = `Ready PodScheduled DisruptionTarget Complete Failed MemoryPressure DiskPressure PIDPressure
  NetworkUnavailable Unschedulable SchedulingGated Evicted Bound Available Released Lost Active Terminating Unknown`;

/** Pod Security and quotas. A capability or a sysctl that is not here is forbidden under any name. */
const ADMISSION = `security enforce version privileged baseline restricted RuntimeDefault Localhost Unconfined Default
  ALL AUDIT_WRITE CHOWN DAC_OVERRIDE FOWNER FSETID KILL MKNOD NET_BIND_SERVICE SETFCAP SETGID SETPCAP SETUID SYS_CHROOT
  container_init_t kvm engine apparmor runtime localhost kernel.shm_rmid_forced net.ipv4.ip_local_port_range
  tcp_syncookies ping_group unprivileged_start ports keepalive_time fin_timeout intvl probes rmem wmem requests limits
  count persistentvolumeclaims`;

/** In the names and labels that operators give. */
const OPERATORS = `prometheus alertmanager operator shard managed by part component db config reloader thanos sidecar
  postgres pgdata cloudnative pg database podRole instanceName instanceRole primary replica wal tbs zookeeper brokers
  pool strimzipodset entity cruise exporter es common data content hot warm cold frozen ingest green yellow red keda
  paused replicas job completion batch`;

const PLUGINS = `NodeName NodePorts NodeUnschedulable NodeVolumeLimits VolumeBinding VolumeRestrictions VolumeZone
  SchedulingGates PrioritySort DefaultBinder DynamicResources SelectorSpread`;

function textsIn(schema: Schema): readonly string[] {
  switch (schema.type) {
    case "string":
      return [...(schema.choices ?? []), ...(schema.examples ?? [])];
    case "struct":
      return [...schema.fields.values()].flatMap(textsIn);
    case "list":
      return textsIn(schema.items);
    case "dictionary":
      return textsIn(schema.values);
    default:
      return [];
  }
}

const PUBLIC: ReadonlySet<string> = new Set(
  [
    LABELS_AND_VALUES,
    STATES,
    ADMISSION,
    OPERATORS,
    PLUGINS,
    ...POOL_LABELS,
    ...Object.values(wellKnown).filter((value) => typeof value === "string"),
    ...Object.entries(KINDS).flatMap(([kind, { apiVersion, alsoServed = [] }]) => [kind, apiVersion, ...alsoServed]),
    ...Object.values(SCHEMAS).flatMap(textsIn),
  ]
    .join(" ")
    .match(/[a-z\d]+/gi),
);

/** A zone's letter, a machine's family and size such as m6i and 2xlarge, and the address that means all. */
const PUBLIC_FORM = /^(?:[a-z]|[a-z]\d[a-z]{0,3}|\d{0,2}xlarge|0\.0\.0\.0)$/;

export function isPublicWord(word: string): boolean {
  return PUBLIC.has(word) || PUBLIC_FORM.test(word);
}
