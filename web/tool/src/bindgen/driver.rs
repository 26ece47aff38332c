//! `bindgen OUT MODULE...`: a program of its own, which `mod.rs` builds against the version that a user needs.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args_os().skip(1);
    let out = arguments.next().ok_or("usage: bindgen OUT MODULE...")?;
    for module in arguments {
        let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
        bindgen.input_path(module).web(true)?.typescript(false);
        bindgen.remove_name_section(true).remove_producers_section(true).generate(&out)?;
    }
    Ok(())
}
