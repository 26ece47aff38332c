//! A picture's objects, drawn once more from another camera.

use super::background::Backdrop;
use super::{Addon, Frame, Output, Renderer, View};
use crate::Result;
use crate::passes::again;

/// What [`Frame::draw_again`] makes of a picture's objects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Again {
    /// Their light, as any other draw to this target or viewport would give it.
    Linear,
    /// What the picture itself would show of them. A target then holds them tone mapped and encoded wherever the
    /// picture does, so a shader that copies it changes no colour.
    AsShown,
    /// Only those that cast shadows, opaque and with `SHADOW_PASS` defined, for the target's depth.
    Casters,
}

/// The views that asked, by their ids.
#[derive(Default)]
struct Repeats(Vec<(u64, Again)>);

impl Frame {
    /// Inside [`draw_to`](Self::draw_to) or [`viewport`](Self::viewport): draws all that the picture around it draws,
    /// before this call or after, with its lights and surroundings. What reads the target itself is left out.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # fn each_frame(frame: &mut Frame, monitor: &RenderTarget, security_camera: Camera) {
    /// frame.draw_to(monitor, |frame| {
    ///     frame.set_camera(security_camera);
    ///     frame.draw_again(trefoil::Again::Linear);
    /// });
    /// # }
    /// ```
    pub fn draw_again(&mut self, how: Again) {
        self.with_addon(|repeats: &mut Repeats, frame| repeats.0.push((frame.view.id, how)));
        // Its turn to draw must come before that of any addon which draws the picture.
        self.addons.list.rotate_right(1);
    }

    /// Gives the view at this place what the view around it has. Views around it come earlier, and have had their turn.
    fn repeat(&mut self, index: usize, how: Again, shown: &mut Vec<u64>) {
        let (earlier, later) = self.nested.split_at_mut(index);
        let (inner, root) = (&mut later[0], self.view.id);
        let mut views = std::iter::once(&mut self.view).chain(earlier);
        let Some(outer) = views.find(|view| view.children.contains(&index)) else { return };
        outer.finish();
        inner.finish();
        inner.lists.extend(outer.lists.iter().cloned());
        inner.lights.extend_from_slice(&outer.lights);
        inner.lighting = inner.lighting.or(outer.lighting);
        if outer.backdrop.is_some() {
            // It draws nothing, now that the view is finished, and keeps a transparent background so.
            inner.backdrop.get_or_insert_with(Backdrop::new);
        }
        let own = std::mem::replace(&mut inner.surroundings, outer.surroundings.clone());
        inner.surroundings.follow(&own);
        inner.compose = match how {
            Again::AsShown if !self.addons.is_linear && (outer.id == root || shown.contains(&outer.id)) => {
                shown.push(inner.id);
                again::as_shown
            }
            Again::Casters => again::casters,
            _ => again::plainly,
        };
    }

    /// The viewports that lie on the frame's own picture.
    fn viewports_of(&self, view: &View, ids: &mut Vec<u64>) {
        for child in view.children.iter().map(|&index| &self.nested[index]).filter(|child| child.target.is_none()) {
            ids.push(child.id);
            self.viewports_of(child, ids);
        }
    }

    /// Moves a target behind the others, whose pictures its objects may show, unless one of those reads it.
    fn postpone(&mut self, index: usize) {
        let Some(target) = &self.nested[index].target else { return };
        let others = self.nested[..self.nested_count].iter().filter(|view| view.target.is_some());
        let lists = others.flat_map(|view| view.lists.iter().map(|list| &**list).chain([&view.immediate]));
        let is_read = lists.flat_map(|list| list.batches()).any(|(_, batch)| again::reads(batch, target));
        if !is_read {
            for view in std::iter::once(&mut self.view).chain(&mut self.nested) {
                view.children.sort_by_key(|&child| child == index);
            }
        }
    }
}

impl Addon for Repeats {
    fn begin(&mut self) {
        self.0.clear();
    }

    fn draw(&mut self, frame: &mut Frame, _: &mut Renderer, _: Output) -> Option<Result<()>> {
        let asked = std::mem::take(&mut self.0);
        if asked.iter().any(|(id, _)| *id == frame.view.id) {
            static SAID: std::sync::Once = std::sync::Once::new();
            SAID.call_once(|| log::warn!("`draw_again` does nothing outside `draw_to` and `viewport`"));
        }
        let how = |view: &View| asked.iter().rfind(|(id, _)| *id == view.id).map(|(_, how)| *how);
        let views = frame.nested[..frame.nested_count].iter().enumerate();
        let views: Vec<_> = views.filter_map(|(index, view)| Some((index, how(view)?))).collect();
        let mut shown = Vec::new();
        frame.viewports_of(&frame.view, &mut shown);
        views.iter().for_each(|&(index, _)| frame.postpone(index));
        views.iter().for_each(|&(index, how)| frame.repeat(index, how, &mut shown));
        None
    }
}
