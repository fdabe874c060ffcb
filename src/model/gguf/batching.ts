// llama.cpp evaluates sequences in one pass only where their ids ascend without a gap in the batch. The library fills
// a batch in the order of arrival, and shows its strategies no id. So each sequence's id travels as its priority.
import type { CustomBatchingPrioritizationStrategy, EvaluationPriority, LlamaContextSequence } from "node-llama-cpp";

/** A sequence, and the option that each of its evaluations has to be given. */
export interface OrderedSequence {
  sequence: LlamaContextSequence;
  order: { evaluationPriority: EvaluationPriority };
}

export function ordered(sequence: LlamaContextSequence, id: number): OrderedSequence {
  return { sequence, order: { evaluationPriority: id as EvaluationPriority } };
}

/** Each sequence gets an equal share of what those before it have left of the batch. */
export const inSequenceOrder: CustomBatchingPrioritizationStrategy = ({ items, size }) => {
  let room = size;
  return items
    .toSorted((a, b) => a.evaluationPriority - b.evaluationPriority)
    .map((item, index) => {
      const processAmount = Math.min(item.tokens.length, Math.floor(room / (items.length - index)));
      room -= processAmount;
      return { item, processAmount };
    });
};
