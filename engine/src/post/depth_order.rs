//! The switch for order-independent transparency.

use super::chain::Chain;
use crate::passes::{Composer, Peeler};
use crate::render::Pass;
use crate::{Frame, Renderer};

pub(super) struct DepthOrder {
    pub is_on: bool,
    peeler: Peeler,
    /// Called through this, so that a program that has only post effects is linked without it.
    split: fn(&mut Peeler, &mut Composer, &[u64]) -> Vec<Pass>,
}

impl DepthOrder {
    /// Call it once the frame has been composed.
    pub fn split(&mut self, frame: &Frame, renderer: &mut Renderer) {
        let views = frame.nested.iter().take(frame.nested_count).chain([&frame.view]);
        let ids: Vec<u64> = views.filter(|_| self.is_on).map(|view| view.id).collect();
        (self.split)(&mut self.peeler, &mut renderer.composer, &ids)
            .iter()
            .for_each(|whole| renderer.inspect_as(whole));
    }
}

impl Frame {
    /// Blends this frame's transparent surfaces in the order of their depth at each pixel, and not object by object.
    ///
    /// Surfaces that cross, or that hide parts of themselves, then look right from every side, in targets and viewports
    /// too. The six nearest at each pixel are exact; any behind those are blended in the usual order. Transparent
    /// objects are drawn 14 times for it.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # fn each_frame(frame: &mut Frame, sheet: &Geometry, red: &Material, blue: &Material) {
    /// frame.order_independent_transparency();
    /// frame.draw(sheet, red, Quat::from_rotation_y(0.5));
    /// frame.draw(sheet, blue, Quat::from_rotation_y(-0.5));
    /// # }
    /// ```
    #[doc(alias("OIT", "depth_peeling"))]
    pub fn order_independent_transparency(&mut self) -> &mut Self {
        self.with_addon(|chain: &mut Chain, _| {
            let new = || DepthOrder { is_on: true, peeler: Peeler::default(), split: Peeler::split };
            chain.depth_order.get_or_insert_with(new).is_on = true;
        });
        self
    }
}
