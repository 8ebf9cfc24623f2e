// What the provisioners in common use do. No object of the API says how far a new volume will reach.
import type { Disks } from "./pod.ts";
import type { StorageClass } from "./storage.ts";

/** From where a new volume can be mounted. */
export type VolumeScope = "node" | "zone" | "cluster";

export const NO_PROVISIONER = "kubernetes.io/no-provisioner";

const NODE_LOCAL = [
  "rancher.io/local-path",
  "cluster.local/local-path-provisioner",
  "openebs.io/local",
  "local.csi.openebs.io",
  "zfs.csi.openebs.io",
  "device.csi.openebs.io",
  "rawfile.csi.openebs.io",
  "topolvm.io",
  "topolvm.cybozu.com",
  "hostpath.csi.k8s.io",
  "k8s.io/minikube-hostpath",
  "microk8s.io/hostpath",
  "docker.io/hostpath",
  "kubevirt.io.hostpath-provisioner",
  "directpv-min-io",
];

const FILE_SYSTEMS = [
  "efs.csi.aws.com",
  "fsx.csi.aws.com",
  "fsx.openzfs.csi.aws.com",
  "s3.csi.aws.com",
  "filestore.csi.storage.gke.io",
  "gcsfuse.csi.storage.gke.io",
  "file.csi.azure.com",
  "blob.csi.azure.com",
  "kubernetes.io/azure-file",
  "nfs.csi.k8s.io",
  "smb.csi.k8s.io",
  "cephfs.csi.ceph.com",
  "csi.juicefs.com",
];

/** Every node can reach these, one at a time. */
const NETWORK_DISKS = ["rbd.csi.ceph.com", "driver.longhorn.io", "pxd.portworx.com"];

/** The in-tree plugins whose volumes count against a CSI driver's limit, by their field in a volume. */
const MIGRATED = {
  awsElasticBlockStore: { plugin: "kubernetes.io/aws-ebs", driver: "ebs.csi.aws.com" },
  gcePersistentDisk: { plugin: "kubernetes.io/gce-pd", driver: "pd.csi.storage.gke.io" },
  azureDisk: { plugin: "kubernetes.io/azure-disk", driver: "disk.csi.azure.com" },
  cinder: { plugin: "kubernetes.io/cinder", driver: "cinder.csi.openstack.org" },
  portworxVolume: { plugin: "kubernetes.io/portworx-volume", driver: "pxd.portworx.com" },
} as const;

export const KNOWN_PROVISIONERS: readonly string[] = [
  ...new Set([
    ...Object.values(MIGRATED).flatMap(({ plugin, driver }) => [driver, plugin]),
    ...NODE_LOCAL,
    ...FILE_SYSTEMS,
    ...NETWORK_DISKS,
    NO_PROVISIONER,
  ]),
];

/** Rook puts its namespace in front of a driver's name. */
function isAmong(names: readonly string[], driver: string): boolean {
  return names.some((name) => driver === name || driver.endsWith(`.${name}`));
}

/** The NFS provisioners take whatever name they are installed under, and that nearly always says nfs. */
function isFileSystem(driver: string): boolean {
  return isAmong(FILE_SYSTEMS, driver) || /\bnfs\b/.test(driver);
}

/** The CSI driver that does a provisioner's work. */
export function driverOf(provisioner: string): string {
  return Object.values(MIGRATED).find(({ plugin }) => plugin === provisioner)?.driver ?? provisioner;
}

/** For a driver that has no CSIDriver listed. Like Kubernetes, it takes an unknown one to attach. */
export function usuallyAttaches(driver: string): boolean {
  return !isAmong(NODE_LOCAL, driver) && !isFileSystem(driver);
}

/** The parameters of a class that make its disks reach more than one zone. */
export const REPLICATION_PARAMETERS = /^(skuname|storageaccounttype|replication-type)$/i;
export const REPLICATIONS: readonly string[] = ["Premium_ZRS", "StandardSSD_ZRS", "regional-pd"];

export function scopeOf({ provisioner = "", parameters = {}, allowedTopologies }: StorageClass): VolumeScope {
  const driver = driverOf(provisioner);
  if (isAmong(NODE_LOCAL, driver)) return "node";
  if (isFileSystem(driver) || isAmong(NETWORK_DISKS, driver)) return "cluster";
  const [, replication = ""] = Object.entries(parameters).find(([key]) => REPLICATION_PARAMETERS.test(key)) ?? [];
  // A regional disk is in two zones, which only allowedTopologies can tell.
  const zones = allowedTopologies?.flatMap(({ matchLabelExpressions }) => matchLabelExpressions?.[0]?.values ?? []);
  return replication.endsWith("_ZRS") || (replication === "regional-pd" && zones?.length === 2) ? "cluster" : "zone";
}

/** A cloud disk that a volume names itself, as its CSI driver knows it. */
export function cloudDiskOf(volume: Disks): { driver: string; handle: string } | undefined {
  const handles: Record<keyof typeof MIGRATED, string | undefined> = {
    awsElasticBlockStore: volume.awsElasticBlockStore?.volumeID?.split("/").at(-1),
    gcePersistentDisk: volume.gcePersistentDisk?.pdName,
    azureDisk: volume.azureDisk?.diskURI,
    cinder: volume.cinder?.volumeID,
    portworxVolume: volume.portworxVolume?.volumeID,
  };
  const field = (Object.keys(MIGRATED) as (keyof typeof MIGRATED)[]).find((name) => handles[name]);
  return field && { driver: MIGRATED[field].driver, handle: handles[field]! };
}
