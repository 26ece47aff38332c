//! The engine's `effects` folder is compiled here, outside the engine, so it can use nothing that a user could not.

#[allow(dead_code, unused_imports, unexpected_cfgs)]
#[path = "../../../engine/src/effects/mod.rs"]
mod copy;

use trefoil::prelude::*;

use crate::support::{Canvas, flat};

#[test]
fn a_users_copy_of_the_effects_draws_the_same() {
    let mut canvas = Canvas::new();
    let mut with = |effect: Option<trefoil::Effect>| {
        canvas.draw(|frame| {
            frame.draw(&Geometry::cube(1.0), &flat(Color::WHITE), Vec3::ZERO);
            effect.map(|effect| frame.post(effect));
        })
    };
    let (own, supplied) =
        (with(Some((&copy::Outline::around(1)).into())), with(Some((&trefoil::Outline::around(1)).into())));
    assert!(own == supplied && own != with(None));
}
