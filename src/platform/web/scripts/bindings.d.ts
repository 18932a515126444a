// What wasm-bindgen's generated script defines, as far as ours use it.

declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

declare namespace wasm_bindgen {
  function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
}
