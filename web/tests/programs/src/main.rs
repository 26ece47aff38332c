//! The programs that the browser tests open, in one module so that it is linked once.

#[cfg(target_arch = "wasm32")]
mod controls;
#[cfg(target_arch = "wasm32")]
mod loading;
#[cfg(target_arch = "wasm32")]
mod pieces;
#[cfg(target_arch = "wasm32")]
mod scenes;

#[cfg(target_arch = "wasm32")]
use {scenes::main, wasm_bindgen::prelude::*};

/// The PNG that `trefoil render` makes of these arguments.
#[cfg(target_arch = "wasm32")]
#[wasm_bindgen]
pub fn render(arguments: Vec<String>) -> Result<Vec<u8>, JsError> {
    let picture = trefoil_cli::render_to_image(&arguments).map_err(|failure| JsError::new(&format!("{failure:?}")))?;
    Ok(picture.to_png()?)
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    eprintln!("These programs run in a browser: run `.ci/run chromium`.");
}
