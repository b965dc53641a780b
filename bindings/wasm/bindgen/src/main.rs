//! Writes `core.js`, `core.d.ts` and `core_bg.wasm` for a module. It builds much faster than the
//! `wasm-bindgen` program, whose version would also have to be kept in step with the lock file.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let [module, directory] = &arguments[..] else {
        return Err("usage: isosign-bindgen MODULE DIRECTORY".into());
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.typescript(true).out_name("core");
    Ok(bindgen.generate(directory)?)
}
