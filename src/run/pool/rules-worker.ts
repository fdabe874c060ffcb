// The entry point of a worker thread.
import { Tinypool } from "tinypool";
import { rulesOf } from "../method-setup.js";
import { type RulesReply, type RulesTask, runRules } from "./rules-task.js";

const rules = rulesOf(Tinypool.workerData);

export default (task: RulesTask): Promise<RulesReply> => runRules(rules, task);
