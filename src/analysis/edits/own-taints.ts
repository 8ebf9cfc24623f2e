export { ownTaints } from "../../model/taint.ts";
