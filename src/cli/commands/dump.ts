import { Command } from "commander";
import { contextOption, type LiveOptions, liveCluster } from "../live/cluster.ts";
import { namespaceOption } from "../scenario-command.ts";
import { print } from "../terminal.ts";

export function dumpCommand(): Command {
  return new Command("dump")
    .description("print the live cluster, stripped to what scheduling reads; it only runs kubectl get")
    .addOption(contextOption())
    .addOption(namespaceOption("the namespace to read if you may not read them all"))
    .action(async (options: LiveOptions) => print((await liveCluster(options)).split("\n")));
}
