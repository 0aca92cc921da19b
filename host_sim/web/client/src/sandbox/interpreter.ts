// MicroPython, with nothing to reach but a drive in memory, and a limit on its own memory.

import create, {
  type FileSystem,
} from "@micropython/micropython-webassembly-pyscript/micropython.mjs";

/** The calls out of WebAssembly that work: files, exceptions and time. The others lead to JavaScript. */
const ALLOWED =
  /^(invoke_|__syscall_|fd_|mp_js_(random_u32|ticks_ms|time_ms)$|_emscripten_|_abort)/;

const STACK_WORDS = 2048;
const FIRST_HEAP = 1 << 20;
const MOST_MEMORY = 28 << 20;
/** No garbage is collected during a call, so the report of a MemoryError needs memory of its own. */
const MOST_MEMORY_TO_REPORT = 56 << 20;
/** Emscripten's `malloc` asks this many times before it gives up. */
const TRIES_OF_ONE_MALLOC = 2;
const RAISED = -1;

export interface Interpreter {
  fs: FileSystem;
  /** Returns false if the code raised an exception. */
  run(code: string): boolean;
}

export async function startInterpreter(
  wasm: WebAssembly.Module,
  print: (byte: number) => void,
): Promise<Interpreter> {
  let refusals = 0;
  const python = await create({
    stdin: () => null,
    stdout: print,
    stderr: print,
    instantiateWasm({ env }, done) {
      const calls: typeof env = {};
      for (const [name, call] of Object.entries(env)) {
        calls[name] = ALLOWED.test(name) ? call : refuse;
      }
      calls.emscripten_resize_heap = (bytes = 0) => {
        const most = refusals < TRIES_OF_ONE_MALLOC ? MOST_MEMORY : MOST_MEMORY_TO_REPORT;
        if (bytes >>> 0 <= most) return env.emscripten_resize_heap?.(bytes);
        refusals += 1;
        return false;
      };
      done(new WebAssembly.Instance(wasm, { env: calls, wasi_snapshot_preview1: calls }));
    },
  });
  python._mp_js_init(STACK_WORDS, FIRST_HEAP);
  python._proxy_c_init();
  const result = python._malloc(12);
  return {
    fs: python.FS,
    run(code) {
      const types = ["string", "number", "number"];
      python.ccall("mp_js_do_exec", null, types, [code, code.length, result]);
      return python.getValue(result, "i32") !== RAISED;
    },
  };
}

function refuse(): never {
  throw new Error("An app cannot reach JavaScript.");
}
