// What toroids.js, which Emscripten writes, gives to the page and takes from it.

interface FileStatus {
  mode: number;
  ino: number;
  size: number;
  mtime: Date;
}

interface MemoryFileSystem {
  analyzePath(path: string): { exists: boolean };
  isDir(mode: number): boolean;
  mkdirTree(path: string): void;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array<ArrayBuffer>;
  stat(path: string): FileStatus;
  unlink(path: string): void;
  utime(path: string, accessed: number, modified: number): void;
  writeFile(path: string, bytes: Uint8Array): void;
}

/** page_calls.hpp describes the calls in both directions. */
interface Program {
  FS: MemoryFileSystem;
  page: {
    startFrames(): void;
    storeFiles(): void;
    requestFullScreen(isWanted: boolean): void;
    refreshSeconds(): number;
    locks: { lock(path: string): number; unlock(lock: number): void };
  };
  callMain(words: string[]): number;
  ccall(name: "toroids_drop_file", result: null, types: ["string"], values: [string]): void;
  _toroids_run_frame(): number;
  _toroids_request_quit(): void;
  _toroids_report_full_screen(isFullScreen: boolean): void;
}

declare function createToroids(options: {
  wasmBinary: ArrayBuffer;
  canvas: HTMLCanvasElement;
  SDL2: { audioContext: AudioContext };
  printErr(line: string): void;
}): Promise<Program>;

interface Navigator {
  /** Only Chromium has this. */
  keyboard?: { lock(codes: string[]): Promise<void> };
}
