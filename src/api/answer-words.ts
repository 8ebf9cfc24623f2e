// The wording that the command shares with the page. It is no part of the library's entry.
export { fixesSentence } from "../analysis/fixes/words.ts";
export { ARRIVAL_TITLES, oddsSentence, percent } from "../analysis/odds/words.ts";
export { disruptionsIn } from "../analysis/safety/disruptions.ts";
export { DISRUPTION_TITLES, resultWords, safetySentence } from "../analysis/safety/words.ts";
export { stretchesOf } from "../analysis/sweep/stretches.ts";
export { groupBy } from "../model/collections.ts";
export { describeCost, formatPrice } from "../model/cost.ts";
