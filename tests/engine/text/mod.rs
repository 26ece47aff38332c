//! Text: its layout, its pixels on the screen and in the scene, and its solids.

mod blocks;
mod layout;
mod scene;
mod screen;
mod solids;

use trefoil::prelude::*;

/// The first and the last column and row in which something is not black.
fn inked(picture: &Image) -> Option<[u32; 4]> {
    let pixels = (0..picture.height()).flat_map(|y| (0..picture.width()).map(move |x| (x, y)));
    let lit = pixels.filter(|&(x, y)| picture.pixel(x, y).unwrap()[..3].iter().any(|&byte| byte > 8));
    lit.map(|(x, y)| [x, y, x, y]).reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}
