import { Template } from "@huggingface/jinja";
import { format } from "date-fns/format";
import { type Message, ModelUnavailableError } from "./language-model.js";

export type ChatTemplate = (messages: Message[]) => string;

export const CHATML =
  "{% for message in messages %}{{ '<|im_start|>' + message.role + '\\n' + message.content + '<|im_end|>\\n' }}" +
  "{% endfor %}{{ '<|im_start|>assistant\\n' }}";

/** Llama 3.1's own default; any day would do, as long as it is never today. */
const FIXED_DAY = new Date(2024, 6, 26);
const STRFTIME: Record<string, string> = { Y: "yyyy", m: "MM", d: "dd", b: "MMM", B: "MMMM", A: "EEEE" };
const LLAMA_3_SYSTEM_BLOCK = /<\|start_header_id\|>system<\|end_header_id\|>.*?<\|eot_id\|>/s;

/** Each family of templates has its own switch. */
const THINKING_OFF = { enable_thinking: false, thinking: false, reasoning: false };

function fixedStrftime(pattern: string): string {
  return pattern.replace(/%(\w)/g, (_whole, key: string) => (STRFTIME[key] ? format(FIXED_DAY, STRFTIME[key]) : "00"));
}

/** A model's own Jinja chat template, made to add no date and to switch thinking off. */
export function compileChatTemplate(source: string, model: { name: string; bos: string; eos: string }): ChatTemplate {
  // The library's `strftime_now` cannot be overridden, so the template calls ours by another name.
  const template = attempt(() => new Template(source.replace(/\bstrftime_now\b/g, "fixed_strftime")));
  const run = (messages: Message[]): string | undefined =>
    attempt(() =>
      template?.render({
        messages,
        add_generation_prompt: true,
        ...THINKING_OFF,
        // gpt-oss has no switch, only a least effort. In other templates, any effort switches thinking on.
        ...(source.includes("<|channel|>") && { reasoning_effort: "low" }),
        bos_token: model.bos,
        eos_token: model.eos,
        fixed_strftime: fixedStrftime,
      }),
    );
  const takesSystem = run([
    { role: "system", content: "probe-1" },
    { role: "user", content: "probe-2" },
  ])?.includes("probe-1");
  const opening = answerOpening(run);

  const render = (messages: Message[]): string => {
    const hasSystem = messages[0]?.role === "system";
    const prompt = run(hasSystem && !takesSystem ? foldSystemIntoUser(messages) : messages);
    // A template's own error may quote a message, so it is not passed on.
    if (prompt === undefined) throw unusable(model.name);
    const bare = hasSystem ? prompt : prompt.replace(LLAMA_3_SYSTEM_BLOCK, "");
    return bare + (bare.trimEnd().endsWith("<think>") ? "\n</think>\n\n" : opening);
  };
  if (!render([{ role: "user", content: "probe-2" }]).includes("probe-2")) throw unusable(model.name);
  return render;
}

/**
 * What the template puts before an earlier answer, but leaves to the model in a new one: for gpt-oss,
 * `<|channel|>final<|message|>`. Without it the model would choose to think, and a grammar would force the answer
 * into the place of the channel's name.
 */
function answerOpening(run: (messages: Message[]) => string | undefined): string {
  const question: Message = { role: "user", content: "probe-1" };
  const asked = run([question])?.split("probe-1")[1];
  const conversation = run([question, { role: "assistant", content: "probe-2" }, { role: "user", content: "probe-3" }]);
  const answered = /probe-1(.*?)probe-2/s.exec(conversation ?? "")?.[1];
  if (asked === undefined || !answered?.startsWith(asked)) return "";
  const opening = answered.slice(asked.length);
  // A mere space belongs to the answer's first token.
  return opening.trim() ? opening : "";
}

function attempt<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

function foldSystemIntoUser([system, first, ...rest]: Message[]): Message[] {
  return [{ role: "user", content: `${system?.content}\n\n${first?.content}` }, ...rest];
}

function unusable(name: string): ModelUnavailableError {
  return new ModelUnavailableError(
    `The chat template of ${name} cannot render the prompt. Check that the prompt's User and Assistant turns ` +
      "alternate, or give another template with --chat-template FILE or --chat-template chatml.",
  );
}
