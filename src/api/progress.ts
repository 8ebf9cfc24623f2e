export { type Progress, watchProgress } from "../model/task.ts";
