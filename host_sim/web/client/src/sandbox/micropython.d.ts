// The parts of Emscripten's loader that we use. The package has no types.
declare module "@micropython/micropython-webassembly-pyscript/micropython.mjs" {
  export interface Stream {
    path: string;
    position: number;
    node: { mode: number; usedBytes?: number };
  }

  type Transfer = (
    stream: Stream,
    heap: Int8Array,
    offset: number,
    length: number,
    position?: number,
  ) => number;

  export interface FileSystem {
    ErrnoError: new (errno: number) => Error;
    isDir(mode: number): boolean;
    isFile(mode: number): boolean;
    lstat(path: string): { mode: number; size: number };
    makedev(major: number, minor: number): number;
    mkdev(path: string, device: number): void;
    mkdirTree(path: string): void;
    mknod(path: string, mode: number, device: number): unknown;
    readFile(path: string): Uint8Array<ArrayBuffer>;
    readdir(path: string): string[];
    registerDevice(device: number, operations: { read: Transfer; write: Transfer }): void;
    rename(from: string, to: string): void;
    write: Transfer;
    writeFile(path: string, data: Uint8Array): void;
  }

  export interface Emscripten {
    FS: FileSystem;
    _malloc(size: number): number;
    _mp_js_init(stackWords: number, heapBytes: number): void;
    _proxy_c_init(): void;
    ccall(name: string, result: null, types: string[], values: unknown[]): void;
    getValue(address: number, type: "i32"): number;
  }

  export default function create(options: {
    instantiateWasm(
      imports: { env: Record<string, (...values: number[]) => unknown> },
      done: (instance: WebAssembly.Instance) => void,
    ): void;
    stdin(): null;
    stdout(byte: number): void;
    stderr(byte: number): void;
  }): Promise<Emscripten>;
}
