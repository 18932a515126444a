// Types for the parts of wasm-bindgen's generated script that our scripts use.

declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

declare namespace wasm_bindgen {
  function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
}
