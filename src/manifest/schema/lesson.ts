import type { Goal, Lesson, PlacedGoal, SolutionPatch, Versions } from "../../model/lesson.ts";
import { AUTOSCALER_VERSIONS, SCHEDULER_VERSIONS } from "../../model/versions.ts";
import { LABEL_KEY, LABEL_VALUE, NAMESPACED_NAME } from "./formats.ts";
import { choice, dictionary, integer, list, type Schema, struct, text } from "./schema.ts";

const workload = text("A workload, as name or namespace/name.", NAMESPACED_NAME);

function versions(description: string): Schema {
  return struct<Versions>(description, {
    scheduler: { ...choice("The Kubernetes release.", SCHEDULER_VERSIONS), numeric: true },
    autoscaler: { ...choice("The Cluster Autoscaler release.", AUTOSCALER_VERSIONS), numeric: true },
  });
}

const placed = struct<PlacedGoal>(
  "Pods that must be on a node at the end.",
  {
    workload,
    atLeast: integer("How many."),
    nodeSelector: dictionary("Only pods on nodes with these labels count.", text("", LABEL_VALUE), { keys: LABEL_KEY }),
  },
  { required: ["workload", "atLeast"] },
);

const solutionPatch = struct<SolutionPatch>(
  "Part of an object, merged over the one of its kind and name. null removes a field; a new object is added.",
  {
    kind: text("The object's kind."),
    metadata: struct("Which object.", { name: text("Its name."), namespace: text("Its namespace.") }, { unread: "*" }),
  },
  { required: ["kind"], unread: "*" },
);

function goal(expectation: Schema): Schema {
  return struct<Goal>(
    "Something for the learner to bring about. The engine checks the outcome, not the means.",
    {
      task: text("What to do."),
      hint: text("Shown on request."),
      after: text("Shown once the goal is met."),
      placed: list("Pods that must be on a node at the end.", placed),
      expect: list("Expectations that must hold.", expectation),
      rolledOut: list("Workloads whose pods must all have been replaced by a rollout.", workload),
      finishes: list("The scenario must have a step of each of these verbs, and none that sticks.", text("")),
      maxClusterNodes: integer("The cluster has at most this many nodes at the end."),
      using: versions("The versions on which the goal must be met."),
      solution: list("One way to meet it, which the learner can ask for.", solutionPatch),
    },
    {
      required: ["task"],
      rule({ placed = [], expect = [], rolledOut = [], finishes = [], maxClusterNodes }, context) {
        if (placed.length + expect.length + rolledOut.length + finishes.length === 0 && maxClusterNodes === undefined)
          context.refuse("A goal needs something to check: placed, expect, rolledOut, finishes or maxClusterNodes.");
      },
    },
  );
}

export function lessonOf(expectation: Schema): Schema {
  return struct<Lesson>(
    "Makes the scenario a lesson: a prediction, its answer, then goals.",
    {
      intro: text("Sets the scene."),
      predict: struct<NonNullable<Lesson["predict"]>>(
        "What the learner is asked before the answer is shown.",
        {
          question: text("To be answered by a click on a node."),
          pod: text(
            "The pod whose first decision is the answer. Left out, the nodes that get removed.",
            NAMESPACED_NAME,
          ),
        },
        { required: ["question"] },
      ),
      reveal: text("Explains the answer. The run fills in placeholders such as {winner} and {margin}."),
      versus: versions("Other versions, to be shown beside the scenario's own."),
      goals: list("Taken in order.", goal(expectation)),
    },
    { required: ["intro"] },
  );
}
