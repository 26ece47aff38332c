//! The picture of the opaque objects that glass looks into.

use std::sync::Arc;

use super::batches;
use crate::assets::{Filter, Format, Image, RenderTarget, Side, State};
use crate::draws::Batch;
use crate::gpu::{Destination, Region};
use crate::passes::scenery::Setup;
use crate::passes::{Composer, Purpose, Scenery};
use crate::render::{self, Inputs, Pass};

const SAMPLER: &str = "transmissionSamplerMap";
const BEHIND_A_POSTER: u32 = 4096;

pub(super) struct Behind {
    target: RenderTarget,
    filter: render::Filter,
    inputs: Arc<Inputs>,
}

impl Behind {
    fn new(format: Format, with_backs: bool) -> Self {
        let target = RenderTarget::new(1, 1).with_format(format).with_samples(4);
        target.texture().set_mipmaps(Some(Filter::Linear));
        let filter = move |batch: &Batch| match batch.look.state {
            state @ State { transmissive: true, side, .. } => {
                (with_backs && side == Side::Double).then_some(State { side: Side::Back, ..state })
            }
            state => (!state.transparent).then_some(state),
        };
        Self { target, filter: render::Filter::new(filter), inputs: Arc::default() }
    }
}

pub(super) fn compose(composer: &mut Composer, setup: &mut Setup, pass: &Pass, scenery: Scenery) {
    // Glass with two sides shows its own back, which in turn shows what is behind it: that takes a second picture.
    let glass = batches(pass).filter_map(|batch| pass.state(batch)).filter(|state| state.transmissive);
    let count = glass.map(|state| if state.side == Side::Double { 2 } else { 1 }).max().unwrap_or(0);
    let format = if composer.limits.draws_to_half { Format::Rgba16Float } else { Format::Rgba8 };
    let layers = &mut setup.lighting.behind_glass;
    layers.truncate(count);
    layers.extend((layers.len()..count).map(|layer| Behind::new(format, layer > 0)));

    let (mut size, limit) = (pass.viewport.size, composer.limits.texture_size.min(Image::MAX_SIDE));
    if size.max_element() > limit {
        // Glass may look anywhere, so behind a picture that is drawn in tiles is a smaller one that is whole.
        let scale = f64::from(limit.min(BEHIND_A_POSTER)) / f64::from(size.max_element());
        size = (size.as_dvec2() * scale).as_uvec2().max(glam::UVec2::ONE);
    }
    let (linear, viewport) = (Scenery { is_final: false, ..scenery }, Region::whole(size));
    let mut latest = None;
    for Behind { target, filter, inputs } in layers {
        target.set_size(viewport.size);
        let (mut features, own) = (setup.features, Arc::make_mut(inputs));
        own.clear();
        linear.describe(&pass.eye, viewport, &mut features, own);
        latest.replace(target.texture()).inspect(|before| own.set(SAMPLER, before));
        let behind = Pass {
            clear: linear.clear(),
            clock: pass.clock,
            filter: Some(filter.clone()),
            rewrite: pass.rewrite.clone(),
            defines: composer.defines((features, "glass", scenery.is_final), |(features, _, is_final)| {
                features.defines_and(if is_final { |defines| defines.set("BEHIND_GLASS", "") } else { |_| () })
            }),
            inputs: [&setup.lights, &setup.maps, inputs].into_iter().cloned().collect(),
            ..Pass::new(target.id(), &pass.lists, pass.eye, Destination::Target(target.clone()), viewport)
        };
        composer.add(Purpose::Support, behind);
    }
    latest.inspect(|picture| Arc::make_mut(&mut setup.view).set(SAMPLER, picture));
}
