//! Many draws in one call.

use super::Frame;
use crate::assets::{Geometry, Material, Value};
use crate::draws::Transform;

impl Frame {
    /// [Draws](Self::draw) `geometry` in `material` once for each transform. It is a loop that looks at the two only once.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # fn each_frame(frame: &mut Frame, ball: &Geometry, glow: &Material, places: &[Vec3]) {
    /// frame.draw_many(ball, glow, places.iter().copied());
    /// # }
    /// ```
    #[inline]
    pub fn draw_many(
        &mut self,
        geometry: &Geometry,
        material: &Material,
        transforms: impl IntoIterator<Item = impl Into<Transform>>,
    ) {
        let objects = transforms.into_iter().map(|transform| (transform.into(), None::<Value>));
        self.draw_each(geometry, material, "", objects);
    }

    /// [`draw_many`](Self::draw_many), where each object has its own value for the uniform `name`.
    ///
    /// ```
    /// # use trefoil::prelude::*;
    /// # fn each_frame(frame: &mut Frame, ball: &Geometry, glow: &Material, sparks: &[(Vec3, Color)]) {
    /// frame.draw_many_with(ball, glow, "tint", sparks.iter().copied());
    /// # }
    /// ```
    #[inline]
    pub fn draw_many_with(
        &mut self,
        geometry: &Geometry,
        material: &Material,
        name: &str,
        objects: impl IntoIterator<Item = (impl Into<Transform>, impl Into<Value>)>,
    ) {
        let objects = objects.into_iter().map(|(transform, value)| (transform.into(), Some(value)));
        self.draw_each(geometry, material, name, objects);
    }

    /// Draws one the usual way, and writes those that follow over the frame before for as long as they are like it.
    #[inline(always)]
    fn draw_each(
        &mut self,
        geometry: &Geometry,
        material: &Material,
        name: &str,
        mut objects: impl Iterator<Item = (Transform, Option<impl Into<Value>>)>,
    ) {
        let mut next = objects.next().map(|(transform, value)| (transform, value.map(Into::into)));
        while let Some((transform, value)) = next {
            let mut draw = self.draw(geometry, material, transform);
            value.into_iter().for_each(|value| _ = draw.set(name, value));
            drop(draw);
            let outer = self.transform;
            next = self.view.immediate.push_like_last(name, &mut objects, |transform| match outer {
                Some(outer) => Transform::of(outer * transform.affine()).0,
                None => transform.0,
            });
        }
    }
}
