// Follows pkg/scheduler/framework/plugins/nodeports/node_ports.go.
import { within } from "../../model/field.ts";
import { bareName } from "../../model/phrase.ts";
import type { PodInfo } from "../node.ts";
import { always, type Plugin } from "../plugin.ts";
import type { HostPort } from "../pod.ts";
import { ANY_IP } from "../template.ts";

export function holdsPort({ template }: PodInfo, wanted: HostPort): boolean {
  return template.hostPorts.some(
    ({ port, protocol, ip }) =>
      port === wanted.port &&
      protocol === wanted.protocol &&
      (ip === wanted.ip || ip === ANY_IP || wanted.ip === ANY_IP),
  );
}

export function nodePorts(): Plugin {
  return {
    localKey: ({ hostPorts }) => hostPorts.map(({ ip, port, protocol }) => `${ip}:${port}/${protocol}`).join(),
    filters: ({ template, source }, snapshot) =>
      template.hostPorts.map((wanted) => ({
        cause: { kind: "host-port" },
        rejects: (slot) => snapshot.node(slot).pods.some((other) => holdsPort(other, wanted)),
        resolvable: always,
        evidence: (slot) =>
          snapshot
            .node(slot)
            .pods.filter((other) => holdsPort(other, wanted))
            .map(({ key }) => ({
              text: `Host port ${wanted.port}/${wanted.protocol} is taken by ${bareName(key)}.`,
              pods: [key],
              field: within(source, ...wanted.path),
            })),
      })),
  };
}
