// The wording of a change and of plans, which the command shares with the page. It is no part of the library's entry.
export {
  GOAL_TITLES,
  poolSentence,
  replicasSentence,
  sizeWords,
  strandedSentence,
} from "../analysis/capacity/words.ts";
export { basisSentence, diffSentence, tableCells } from "../analysis/diff/words.ts";
export { UPGRADE_PROVIDERS } from "../model/upgrade.ts";
export { poolUpgradeSentence, upgradeCells } from "../model/upgrade-words.ts";
