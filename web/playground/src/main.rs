//! The pictures of the playground and of the guide's exercises. The editors and the controls are the pages'.

#[cfg(target_arch = "wasm32")]
#[path = "."]
mod web {
    mod calls;
    mod choices;
    mod controls;
    mod exhibit;
    mod export;
    mod lookup;
    mod messages;
    mod mistakes;
    mod outfit;
    mod readings;
    mod shapes;
    mod stage;
    mod trial;
}

/// On the web a page calls what it needs, in `calls`.
fn main() {
    #[cfg(not(target_arch = "wasm32"))]
    eprintln!("The playground is a web page: run `cargo site`.");
}
