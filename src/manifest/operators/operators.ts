import { KINDS, RESOURCE_KINDS, type ResourceKind } from "../../model/kinds.ts";
import { rollout } from "./argo-rollouts.ts";
import { byRow } from "./by-row.ts";
import { postgresCluster } from "./cloudnative-pg.ts";
import { cronJob } from "./cron-job.ts";
import { elasticsearch } from "./elastic.ts";
import type { Operator } from "./operator.ts";
import { alertmanager, prometheus } from "./prometheus-operator.ts";
import { kafka, kafkaNodePool } from "./strimzi.ts";

/** Those that do more than a row can say: they add labels, rules or budgets, or make several workloads. */
const BEYOND_ROWS: Partial<Record<ResourceKind, Operator>> = {
  CronJob: cronJob,
  "Rollout.argoproj.io": rollout,
  "Prometheus.monitoring.coreos.com": prometheus,
  "Alertmanager.monitoring.coreos.com": alertmanager,
  "Kafka.kafka.strimzi.io": kafka,
  "KafkaNodePool.kafka.strimzi.io": kafkaNodePool,
  "Cluster.postgresql.cnpg.io": postgresCluster,
  "Elasticsearch.elasticsearch.k8s.elastic.co": elasticsearch,
};

export function eachOperator<Value>(take: (operator: Operator) => Value): Record<ResourceKind, Value> {
  const entries = RESOURCE_KINDS.map((kind) => [kind, take(BEYOND_ROWS[kind] ?? byRow(KINDS[kind].pods!))]);
  return Object.fromEntries(entries) as Record<ResourceKind, Value>;
}

export const OPERATORS: Readonly<Record<ResourceKind, Operator>> = eachOperator((operator) => operator);
