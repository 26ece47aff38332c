//! The ways to compose a view that draws the lists of another.

use super::lighting::for_casters;
use super::{Composer, Purpose, Scenery};
use crate::assets::{RenderTarget, State};
use crate::draws::Batch;
use crate::gpu::Destination;
use crate::render::{Clear, Filter, Pass};

pub(crate) fn reads(batch: &Batch, target: &RenderTarget) -> bool {
    batch.look.textures().any(|texture| target.read().textures().any(|own| own == texture))
}

/// Without what reads the target, such as the mirror whose picture it is.
pub(crate) fn plainly(composer: &mut Composer, purpose: Purpose, mut pass: Pass, scenery: Scenery) {
    if let Destination::Target(target) = pass.destination.clone() {
        pass.filter = Some(Filter::new(move |batch: &Batch| (!reads(batch, &target)).then_some(batch.look.state)));
    }
    composer.add_view(purpose, pass, scenery);
}

pub(crate) fn as_shown(composer: &mut Composer, purpose: Purpose, mut pass: Pass, scenery: Scenery) {
    let scenery = Scenery { is_final: true, ..scenery };
    if let Clear::Color(_) = pass.clear {
        pass.clear = scenery.clear();
    }
    plainly(composer, purpose, pass, scenery);
}

pub(crate) fn casters(composer: &mut Composer, purpose: Purpose, mut pass: Pass, scenery: Scenery) {
    let id = pass.id;
    pass.filter = Some(Filter::new(|batch: &Batch| {
        let State { visible, side, wireframe, vertex_colors, .. } = batch.look.state;
        batch.key.traits.cast_shadow.then_some(State { visible, side, wireframe, vertex_colors, ..State::default() })
    }));
    // The lights stay, since a shader may index their arrays.
    composer.add_view(purpose, pass, scenery);
    let features = composer.setups[&id].features;
    let defines = composer.defines((features, "casters"), |(features, _)| features.defines_and(for_casters));
    composer.passes.last_mut().into_iter().for_each(|(_, pass)| pass.defines = defines.clone());
}
