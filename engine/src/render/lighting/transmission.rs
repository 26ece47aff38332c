//! The picture of the opaque objects that glass looks into.

use super::batches;
use crate::assets::{Filter, Format, RenderTarget, Side, State, Texture, Value};
use crate::draws::Batch;
use crate::gpu::{Destination, Region};
use crate::render::scenery::Stage;
use crate::render::{Pass, Renderer, Scenery, Setting};

pub(super) fn draw(renderer: &mut Renderer, stage: &mut Stage, pass: &Pass, scenery: Scenery) {
    // Glass with two sides shows its own back, which in turn shows what is behind it: that takes a second picture.
    let glass = batches(pass).map(|batch| batch.look.state).filter(|state| state.transmissive);
    let layers = glass.map(|state| if state.side == Side::Double { 2 } else { 1 }).max().unwrap_or(0);
    let format = if renderer.gpu.limits.draws_to_half { Format::Rgba16Float } else { Format::Rgba8 };
    stage.kept.behind.resize_with(layers, || {
        let target = RenderTarget::new(1, 1).with_format(format).with_samples(4);
        target.texture().set_mipmaps(Some(Filter::Linear));
        target
    });

    let (linear, viewport) = (Scenery { is_final: false, ..scenery }, Region::whole(pass.viewport.size));
    for layer in 0..layers {
        let target = stage.kept.behind[layer].clone();
        target.set_size(viewport.size);
        stage.aim(&pass.eye, viewport, linear);
        let drawn = renderer.draw_pass(&Pass {
            id: target.id(),
            destination: Destination::Target(&target),
            viewport,
            scissor: None,
            clear: linear.clear(),
            setting: &Behind { stage, with_backs: layer > 0 },
            ..*pass
        });
        renderer.reports.note(drawn);
        stage.offers.set_texture(format_args!("transmissionSamplerMap"), &target.texture());
        stage.aim(&pass.eye, pass.viewport, scenery);
    }
}

struct Behind<'a> {
    stage: &'a Stage,
    with_backs: bool,
}

impl Setting for Behind<'_> {
    fn state(&self, batch: &Batch) -> Option<State> {
        let state = batch.look.state;
        if state.transmissive {
            (self.with_backs && state.side == Side::Double).then_some(State { side: Side::Back, ..state })
        } else {
            (!state.transparent).then_some(state)
        }
    }

    fn key(&self, batch: &Batch) -> u64 {
        self.stage.key(batch)
    }

    fn defines(&self, batch: &Batch, defines: &mut Vec<(String, String)>) {
        self.stage.defines(batch, defines);
    }

    fn value(&self, name: &str) -> Option<&Value> {
        self.stage.value(name)
    }

    fn texture(&self, batch: &Batch, name: &str) -> Option<&Texture> {
        self.stage.texture(batch, name)
    }
}
