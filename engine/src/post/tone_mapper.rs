//! From linear light to the finished picture: tone mapping, and encoding as sRGB.

use std::sync::LazyLock;

use super::built_in;
use super::track::Step;
use crate::assets::TargetData;
use crate::frame::View;
use crate::{Background, Frame, Material, RenderTarget};

#[derive(Default)]
pub(super) struct ToneMapper {
    steps: Vec<Step>,
    target: Option<RenderTarget>,
}

impl ToneMapper {
    /// A target that draws to the colours of `picture`, and leaves its depth alone.
    pub fn target_over(&mut self, picture: &RenderTarget) -> RenderTarget {
        let new = || RenderTarget::from_data(TargetData::onto(vec![picture.texture()], None));
        self.target.get_or_insert_with(new).clone()
    }

    /// A step for the frame's own picture, and one for each viewport, which has a tone mapping of its own.
    pub fn record(&mut self, frame: &Frame, light: &RenderTarget) -> &mut [Step] {
        static TONE_MAP: LazyLock<Material> =
            LazyLock::new(|| built_in("tone mapping", include_str!("shaders/tone_map.frag")));
        let mut views = vec![&frame.view];
        add_viewports(frame, &frame.view, &mut views);
        self.steps.resize_with(views.len(), || Step::new(light));
        for (step, view) in self.steps.iter_mut().zip(views) {
            step.target = light.clone();
            step.record(frame, &TONE_MAP, &[], &[("tDiffuse", light.into())]);
            let own = &mut step.frame.view;
            (own.surroundings.tone_mapping, own.surroundings.exposure) =
                (view.surroundings.tone_mapping, view.surroundings.exposure);
            own.scissor = view.scissor.filter(|_| view.id != frame.view.id);
        }
        &mut self.steps
    }
}

/// One that keeps the picture around it is a part of that picture.
fn add_viewports<'a>(frame: &'a Frame, view: &'a View, found: &mut Vec<&'a View>) {
    for child in frame.children(view).filter(|child| child.target.is_none()) {
        let shows_through = matches!(child.surroundings.background, Some(Background::Transparent));
        found.extend((child.clears && !shows_through).then_some(child));
        add_viewports(frame, child, found);
    }
}
