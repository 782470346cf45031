// The module that wasm-bindgen makes from `src/web.rs`.

export default function init(options?: { module_or_path: Response }): Promise<unknown>;
export function play(data: string, balance: string): void;
export function replay(file: string): string;
