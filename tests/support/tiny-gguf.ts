// Writes GGUF files of half a megabyte that the real engine loads and runs.
import { writeFileSync } from "node:fs";

export const CHATML =
  "{% for m in messages %}{{ '<|im_start|>' + m.role + '\\n' + m.content + '<|im_end|>\\n' }}{% endfor %}" +
  "{{ '<|im_start|>assistant\\n' }}";

const WIDTH = 64;
const CONTROL = ["<s>", "<|im_end|>", "<|im_start|>", "[INST]"];

interface Options {
  seed?: number;
  template?: string | null;
  architecture?: "llama" | "mamba";
  /** More tokens, each a whole text. */
  words?: string[];
  /** Replaces random weights: after this token, these logits. After any other, the answer ends. */
  follows?: Record<string, Record<string, number>>;
  /** Writes this many parts, named as llama.cpp names them after `path`. */
  parts?: number;
}

export function writeTinyGguf(path: string, options: Options = {}) {
  const { seed = 1, template = CHATML, architecture = "llama", words = [], follows, parts = 1 } = options;
  const added = [...CONTROL, "<think>", "</think>", ...words];
  const tokens = [...byteTokens(), "ĠĠ", ...added];
  const type = (token) => (CONTROL.includes(token) ? 3 : added.includes(token) ? 4 : 1);
  const sizes =
    architecture === "llama"
      ? { feed_forward_length: WIDTH, "attention.head_count": 2, "attention.head_count_kv": 2 }
      : { "ssm.conv_kernel": 4, "ssm.inner_size": 2 * WIDTH, "ssm.state_size": 16, "ssm.time_step_rank": 4 };
  const shape = { context_length: 131072, embedding_length: WIDTH, block_count: 1, ...sizes };
  const metadata = {
    "general.architecture": text(architecture),
    ...Object.fromEntries(
      Object.entries(shape).map(([key, value]) => [`${architecture}.${key}`, typed(4, u32(value))]),
    ),
    [`${architecture}.attention.layer_norm_rms_epsilon`]: typed(6, Buffer.from(Float32Array.of(1e-5).buffer)),
    "tokenizer.ggml.model": text("gpt2"),
    "tokenizer.ggml.pre": text("gpt-2"),
    "tokenizer.ggml.tokens": array(8, tokens.map(string)),
    "tokenizer.ggml.token_type": array(5, tokens.map(type).map(u32)),
    "tokenizer.ggml.merges": array(8, [string("Ġ Ġ")]),
    "tokenizer.ggml.bos_token_id": typed(4, u32(tokens.indexOf("<s>"))),
    "tokenizer.ggml.eos_token_id": typed(4, u32(tokens.indexOf("<|im_end|>"))),
    ...(template === null ? {} : { "tokenizer.chat_template": text(template) }),
  };
  const tensors = makeTensors(tokens, architecture, seed, follows);
  const paths = Array.from({ length: parts }, (_, part) => {
    const name = parts === 1 ? path : path.replace(".gguf", `-0000${part + 1}-of-0000${parts}.gguf`);
    const split = {
      "split.no": typed(2, u32(part).subarray(0, 2)),
      "split.count": typed(2, u32(parts).subarray(0, 2)),
      "split.tensors.count": typed(5, u32(tensors.length)),
    };
    const own = tensors.filter((_tensor, index) => index % parts === part);
    writeFileSync(name, serialise({ ...(part === 0 ? metadata : {}), ...(parts > 1 ? split : {}) }, own));
    return name;
  });
  return paths[0];
}

/** A GGUF that gives the answer of the first rule whose wording stands in the prompt's last message. */
export function writeScriptedGguf(path: string, rules: [wording: string, answer: string][]) {
  const cue = (index) => `<cue${index}>`;
  const cases = rules.map(
    ([wording], i) => `{% ${i ? "elif" : "if"} ${JSON.stringify(wording)} in messages[-1].content %}${cue(i)}`,
  );
  return writeTinyGguf(path, {
    template: `${CHATML}${cases.join("")}{% endif %}`,
    words: [...new Set(rules.flatMap(([, answer], index) => [cue(index), answer]))],
    follows: Object.fromEntries(rules.map(([, answer], index) => [cue(index), { [answer]: 10 }])),
  });
}

function makeTensors(tokens, architecture, seed, follows) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32 - 0.5;
  };
  const tensor = (name, dimensions, value = follows ? () => 0 : random) => ({
    name,
    dimensions,
    data: Float32Array.from({ length: dimensions.reduce((a, b) => a * b) }, (_, index) => value(index)),
  });
  // With a script the layer adds nothing, and each cue has a dimension of its own; dimension 0 is every other token.
  const cues = ["", ...Object.keys(follows ?? {})];
  const embedding = (i) => Number(i % WIDTH === Math.max(0, cues.indexOf(tokens[Math.floor(i / WIDTH)])));
  const output = (i) => {
    const next = i % WIDTH === 0 ? { "<|im_end|>": 10 } : follows[cues[i % WIDTH]];
    return next ? (next[tokens[Math.floor(i / WIDTH)]] ?? -20) / Math.sqrt(WIDTH) : 0;
  };
  const layer =
    architecture === "llama"
      ? [
          tensor("blk.0.ffn_norm.weight", [WIDTH], () => 1),
          ...["attn_q", "attn_k", "attn_v", "attn_output", "ffn_gate", "ffn_up", "ffn_down"].map((name) =>
            tensor(`blk.0.${name}.weight`, [WIDTH, WIDTH]),
          ),
        ]
      : [
          tensor("blk.0.ssm_in.weight", [WIDTH, 4 * WIDTH]),
          tensor("blk.0.ssm_conv1d.weight", [4, 2 * WIDTH]),
          tensor("blk.0.ssm_conv1d.bias", [2 * WIDTH]),
          tensor("blk.0.ssm_x.weight", [2 * WIDTH, 36]),
          tensor("blk.0.ssm_dt.weight", [4, 2 * WIDTH]),
          tensor("blk.0.ssm_dt.bias", [2 * WIDTH]),
          tensor("blk.0.ssm_a", [16, 2 * WIDTH], () => -0.01),
          tensor("blk.0.ssm_d", [2 * WIDTH]),
          tensor("blk.0.ssm_out.weight", [2 * WIDTH, WIDTH]),
        ];
  return [
    tensor("token_embd.weight", [WIDTH, tokens.length], follows ? embedding : random),
    tensor("output.weight", [WIDTH, tokens.length], follows ? output : random),
    tensor("output_norm.weight", [WIDTH], () => 1),
    tensor("blk.0.attn_norm.weight", [WIDTH], () => 1),
    ...layer,
  ];
}

/** GPT-2's printable stand-ins for the 256 bytes. */
export function byteTokens() {
  let extra = 256;
  const printable = (byte) => (byte > 32 && byte < 127) || (byte > 160 && byte !== 173);
  return Array.from({ length: 256 }, (_, byte) => String.fromCodePoint(printable(byte) ? byte : extra++));
}

function serialise(metadata, tensors) {
  const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 31)]);
  const data = tensors.map((tensor) => padded(Buffer.from(tensor.data.buffer)));
  const infos = tensors.flatMap(({ name, dimensions }, index) => {
    const offset = Buffer.concat(data.slice(0, index)).length;
    return [string(name), u32(dimensions.length), ...dimensions.map(u64), u32(0), u64(offset)];
  });
  const entries = Object.entries(metadata);
  const head = [Buffer.from("GGUF"), u32(3), u64(tensors.length), u64(entries.length)];
  const pairs = entries.flatMap(([key, value]) => [string(key), value]);
  return Buffer.concat([padded(Buffer.concat([...head, ...pairs, ...infos])), ...data]);
}

const u32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (value) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const typed = (type, bytes) => Buffer.concat([u32(type), bytes]);
const text = (value) => typed(8, string(value));
const array = (type, items) => typed(9, Buffer.concat([u32(type), u64(items.length), ...items]));
