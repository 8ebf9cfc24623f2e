import { FIRST_VISIT } from "../../scenario/first-visit.ts";
import { lesson } from "./write.ts";

const NAMES: Record<string, string> = { a: "web", b: "cache", c: "db" };

/** The first visit's example, less its Scenario, and with names for its services. */
const objects = FIRST_VISIT.replace(/(?<=name: |service: |\[|\[b, )[abc]\b/g, (letter) => NAMES[letter]!)
  .split("\n---\n")
  .slice(0, -1);

export const packing = lesson(
  "packing",
  "Packing: why won't my pods fill one node?",
  objects,
  `
seed: 77
lesson:
  intro: >-
    The replicas of web prefer each other with the top
    weight, 100. Five have landed on one node, which has
    room for three more.
  predict:
    pod: web-5
    question: Where does the sixth replica land?
  reveal: >-
    Affinity is scaled to 0–100, so it can never give
    {runnerUp} more than its {points runnerUp podAffinity}
    points, at any weight. Meanwhile each replica costs
    that node more: built-in spreading is down to
    {points runnerUp spread} against
    {points winner spread}, and free resources to
    {points runnerUp resources} against
    {points winner resources}. It loses,
    {total runnerUp} to {total winner}. In 2016 spreading
    cancelled affinity outright, and the second replica
    already left.
  versus: { scheduler: "1.4" }
  goals:
  - task: Fit all ten replicas on two nodes.
    hint: >-
      The term's weight will not do it; try. The
      scheduler's own weight for pod affinity will, and it
      has a knob.
    placed: [{ workload: web, atLeast: 10 }]
    expect: [{ workload: web, maxNodes: 2 }]
    after: >-
      A term's weight ranks terms. A plugin's weight ranks
      affinity against spreading and free room, and it is
      set in the scheduler's configuration. Without access
      to that, a spread constraint of your own with a huge
      maxSkew switches the built-in ones off.
    solution:
    - apiVersion: kubescheduler.config.k8s.io/v1
      kind: KubeSchedulerConfiguration
      profiles:
      - plugins:
          score:
            enabled:
            - { name: InterPodAffinity, weight: 4 }
`,
);
