//! Order-independent transparency. The depths of each pixel's nearest layers are peeled, and then the transparent
//! objects are drawn once for each layer, far to near, straight to the picture.
//!
//! So each fragment is blended once, as its material says, with the picture's own MSAA, and no target holds floats.

use std::sync::Arc;

use glam::{IVec2, UVec2};

use super::{Composer, Purpose};
use crate::assets::{Blending, Compare, Dimension, Format, RenderTarget, State, TargetData, Texture, TextureData};
use crate::draws::Batch;
use crate::glsl::Program;
use crate::glsl::wraps::LAYERS;
use crate::gpu::Destination;
use crate::render::{Clear, Inputs, Pass};

/// The samplers of `peeling.glsl`.
const SAMPLERS: [&str; 2] = ["trefoil_evenLayers", "trefoil_oddLayers"];

#[derive(Default)]
pub(crate) struct Peeler(Vec<Layers>);

/// The depths of the layers. Views are drawn one after another, so those of one size share them.
struct Layers {
    size: UVec2,
    /// For each layer, where it is drawn and what that reads.
    peels: Vec<(RenderTarget, Arc<Inputs>)>,
    /// What the slices read, far to near.
    slices: Vec<Arc<Inputs>>,
}

impl Peeler {
    /// Puts parts in place of each of these views' passes whose order matters. Gives those passes as they were.
    pub fn split(&mut self, composer: &mut Composer, views: &[u64]) -> Vec<Pass> {
        // In someone else's framebuffer, the frame's own view comes first, and ends where the picture does.
        let is_foreign = |pass: &&Pass| matches!(pass.destination, Destination::Framebuffer(_));
        let own = composer.passes.iter().map(|(_, pass)| pass).find(is_foreign).map(|pass| pass.viewport);
        let end = own.map_or(IVec2::ONE, |own| own.corner.saturating_add_unsigned(own.size));
        let extent = |pass: &Pass| match &pass.destination {
            Destination::Target(target) => target.size().max(UVec2::ONE),
            Destination::Framebuffer(_) => end.max(IVec2::ONE).as_uvec2(),
        };
        let mut wholes = Vec::new();
        for (purpose, pass) in std::mem::take(&mut composer.passes) {
            let needs_order = |(.., state): (_, _, _, State)| is_peeled(state) && state.blending != Blending::Additive;
            if !(views.contains(&pass.id) && pass.batches().any(needs_order)) {
                composer.passes.push((purpose, pass));
                continue;
            }
            let size = extent(&pass);
            let place = self.0.iter().position(|layers| layers.size == size).unwrap_or_else(|| {
                self.0.push(Layers::new(size));
                self.0.len() - 1
            });
            self.0[place].add_parts(composer, purpose, &pass);
            wholes.push(pass);
        }
        self.0.retain(|layers| wholes.iter().any(|pass| extent(pass) == layers.size));
        wholes
    }
}

impl Layers {
    fn new(size: UVec2) -> Self {
        let blank =
            TextureData::blank(Dimension::Array, size.extend(LAYERS.cast_unsigned().div_ceil(2)), Format::Depth);
        let depths = [blank.clone(), blank].map(Texture::from_data);
        let inputs = |layer: i32, drawn_to: Option<usize>| {
            let mut inputs = Inputs::default();
            inputs.set("trefoil_layer", layer);
            (0..2).filter(|&turn| Some(turn) != drawn_to).for_each(|turn| inputs.set(SAMPLERS[turn], &depths[turn]));
            Arc::new(inputs)
        };
        let peel = |layer: i32| {
            let turn = layer as usize % 2;
            let data = TargetData { layer: layer as u32 / 2, ..TargetData::onto(vec![], Some(depths[turn].clone())) };
            (RenderTarget::from_data(data), inputs(layer, Some(turn)))
        };
        let slices = (-1..=LAYERS).rev().map(|layer| inputs(layer, None));
        Self { size, peels: (0..LAYERS).map(peel).collect(), slices: slices.collect() }
    }

    fn add_parts(&self, composer: &mut Composer, purpose: Purpose, whole: &Pass) {
        for (layer, (target, inputs)) in self.peels.iter().enumerate() {
            let peel = whole.part(("peel", layer), |_, state| is_peeled(state).then_some(depth_only(state)));
            let (destination, clear) = (Destination::Target(target.clone()), Clear::Depth);
            composer.add(Purpose::Support, Pass { destination, clear, ..peel.wrapped(Program::peel, inputs.clone()) });
        }

        // What is transparent and heeds no depth lies over the layers, unless its render order puts it under them all.
        let order = |batch: &Batch| (batch.key.traits.group_order, batch.key.traits.render_order);
        let first = whole.batches().filter(|(.., state)| is_peeled(*state)).map(|(_, _, batch, _)| order(batch)).min();
        let is_under = move |batch: &Batch, state: State| {
            !state.transparent || state.transmissive || (!is_peeled(state) && Some(order(batch)) < first)
        };
        let under = whole.part("under", move |batch, state| is_under(batch, state).then_some(state));
        composer.add(purpose, Pass { clear: whole.clear, ..under });

        for (number, inputs) in (1..).zip(&self.slices) {
            let slice = whole
                .part(("slice", number), |_, state| is_peeled(state).then_some(State { depth_write: false, ..state }));
            let purpose = if number == self.slices.len() { purpose } else { Purpose::Support };
            composer.add(purpose, slice.wrapped(Program::keep_layer, inputs.clone()));
        }
        if matches!(&whole.destination, Destination::Target(target) if target.read().depth_texture.is_some()) {
            let solid = |state: State| (is_peeled(state) && state.depth_write).then_some(depth_only(state));
            composer.add(Purpose::Support, whole.part("depth", move |_, state| solid(state)));
        }

        // It keeps the view's id, by which probes know that the picture is whole.
        let over = whole.part((), move |batch, state| (!is_under(batch, state) && !is_peeled(state)).then_some(state));
        composer.add(purpose, Pass { id: whole.id, ..over });
    }
}

fn is_peeled(state: State) -> bool {
    let heeds_depth = state.depth_test && matches!(state.depth_func, Compare::Less | Compare::LessEqual);
    state.transparent && !state.transmissive && state.color_write && heeds_depth
}

fn depth_only(state: State) -> State {
    State { color_write: false, depth_write: true, stencil: None, ..state }
}
