//! The picture in the playground. The editors and the sliders are the page's, in `../page`.

#[cfg(target_arch = "wasm32")]
mod messages;
#[cfg(target_arch = "wasm32")]
mod sketch;

#[cfg(target_arch = "wasm32")]
fn main() -> trefoil::Result<()> {
    let mut sketch = sketch::Sketch::default();
    trefoil::App::new("playground").orbit().run(move |frame| sketch.draw(frame))
}

#[cfg(not(target_arch = "wasm32"))]
fn main() {
    eprintln!("The playground is a web page: run `cargo site`.");
}
