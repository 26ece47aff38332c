//! One immediate draw, on its way into the draw list.

use crate::assets::{Content, Field, Geometry, Material, MaterialData, Overrides, Value};
use crate::draws::{DrawList, Object, Order, Placement, Traits};
use crate::platform::Ability;

/// What [`Frame::draw`](crate::Frame::draw) gives: a chance to change that one draw. It can be ignored.
///
/// ```
/// # use trefoil::prelude::*;
/// # fn each_frame(frame: &mut Frame, ball: &Geometry, glow: &Material) {
/// frame.draw(ball, glow, Vec3::Y).set("tint", Color::ORANGE).set_render_order(1);
/// # }
/// ```
pub struct Draw<'a> {
    list: &'a mut DrawList,
    own: &'a mut OwnValues,
    geometry: &'a Geometry,
    material: &'a Material,
    placement: Placement,
    traits: Traits,
    /// How many values it has set.
    values: usize,
    /// It is the same as a frame ago so far, and so is in the list already.
    is_pushed: bool,
}

debug_by_name!(Draw<'_>);

/// The values of the last draw that set any. A loop sets the same names each time, which then costs no allocation.
#[derive(Default)]
pub(super) struct OwnValues {
    overrides: Overrides,
    /// The material with those values on top, and its stamp. `None` once the names have changed.
    applied: Option<(MaterialData, u64)>,
    /// Where each value is among the numbers of `applied`. Empty while one is yet to be applied.
    fields: Vec<Option<Field>>,
    /// Called through this, so that a program whose draws set nothing is linked without it.
    apply: Option<fn(&Overrides, &mut MaterialData)>,
}

impl<'a> Draw<'a> {
    #[inline(always)]
    pub(super) fn new(
        list: &'a mut DrawList,
        own: &'a mut OwnValues,
        geometry: &'a Geometry,
        material: &'a Material,
        placement: Placement,
    ) -> Self {
        let traits = Traits { mirrored: placement.is_mirrored(), ..Traits::DEFAULT };
        let is_pushed = list.push_unchanged(geometry, material, &traits, &placement);
        Self { list, own, geometry, material, placement, traits, values: 0, is_pushed }
    }

    /// Sets a uniform for this draw alone, over its material's value.
    #[inline]
    pub fn set(&mut self, name: &str, value: impl Into<Value>) -> &mut Self {
        self.put(name, value.into(), false)
    }

    /// [`set`](Self::set), for a value that the shader is free not to declare.
    pub(crate) fn offer(&mut self, name: &str, value: Value) {
        self.put(name, value, true);
    }

    #[inline(always)]
    fn put(&mut self, name: &str, value: Value, offered: bool) -> &mut Self {
        self.take_back();
        if !self.own.write(self.values, name, &value) {
            self.own.replace(self.values, name, value, offered);
        }
        self.values += 1;
        self
    }

    /// For a change to the draw.
    #[inline(always)]
    pub(super) fn take_back(&mut self) -> &mut Traits {
        if std::mem::take(&mut self.is_pushed) {
            self.list.take_back_unchanged();
        }
        &mut self.traits
    }

    /// Lower orders are drawn first, among the opaque and among the transparent.
    pub fn set_render_order(&mut self, order: impl Into<f64>) -> &mut Self {
        self.take_back().render_order = Order::new(order.into() as f32);
        self
    }

    /// Whether it is left out when its geometry is outside the view. Turn it off if a shader moves vertices far.
    pub fn set_frustum_culled(&mut self, culled: bool) -> &mut Self {
        self.take_back().frustum_culled = culled;
        self
    }

    /// Whether it shadows others, under a light that has a shadow. On by default.
    pub fn set_cast_shadow(&mut self, cast: bool) -> &mut Self {
        self.take_back().cast_shadow = cast;
        self
    }

    /// Whether shadows fall on it. On by default.
    pub fn set_receive_shadow(&mut self, receive: bool) -> &mut Self {
        self.take_back().receive_shadow = receive;
        self
    }

    /// Puts it on these layers, one bit for each.
    pub fn set_layers(&mut self, layers: u32) -> &mut Self {
        self.take_back().layers = layers;
        self
    }
}

impl Drop for Draw<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // No more than this is here, so that it is inlined however many places a program draws in.
        if !self.is_pushed {
            self.own.push(self.list, (self.geometry, self.material), self.traits, self.placement, self.values);
        }
    }
}

impl OwnValues {
    /// Writes numbers straight over those that the last draw set at this place. False if it set something else.
    #[inline(always)]
    fn write(&mut self, place: usize, name: &str, value: &Value) -> bool {
        if let (Some(Some(field)), Some((data, _))) = (self.fields.get(place), &mut self.applied)
            && let Some((known, Value(Content::Numbers(_, old)), _)) = self.overrides.values.get_mut(place)
            && known == name
            && let Some(words) = field.words(value, &data.numbers)
        {
            for ((number, old), &word) in data.numbers[field.span.clone()].iter_mut().zip(old).zip(words) {
                (*number, *old) = (word, word);
            }
            return true;
        }
        false
    }

    fn replace(&mut self, place: usize, name: &str, value: Value, offered: bool) {
        Ability::Values.enable();
        self.apply = Some(Overrides::apply);
        let values = &mut self.overrides.values;
        self.fields.clear();
        match values.get_mut(place) {
            // A struct or a list could leave members behind that this draw does not set.
            Some((known, old, _)) if known == name && old.is_whole() && value.is_whole() => *old = value,
            _ => {
                values.truncate(place);
                values.push((name.into(), value, offered));
                self.applied = None;
            }
        }
    }

    /// Adds an object with the first `count` of these values.
    #[inline(never)]
    fn push(
        &mut self,
        list: &mut DrawList,
        (geometry, material): (&Geometry, &Material),
        traits: Traits,
        placement: Placement,
        count: usize,
    ) {
        if count == 0 && list.push_unchanged(geometry, material, &traits, &placement) {
            return;
        }
        let own = (count > 0 && Ability::Values.is_enabled()).then(|| self.applied_to(material, count));
        list.push(Object { geometry, group: None, material, own, traits, placement, sphere: None });
    }

    #[inline(always)]
    fn applied_to(&mut self, material: &Material, count: usize) -> (&mut MaterialData, u64) {
        let Self { overrides, applied, fields, apply } = self;
        if overrides.values.len() > count || applied.as_ref().is_none_or(|(_, stamp)| *stamp != material.stamp()) {
            overrides.values.truncate(count);
            fields.clear();
            *applied = None;
        }
        let (data, stamp) = applied.get_or_insert_with(|| {
            let data = material.data();
            (data.clone(), material.stamp())
        });
        if fields.is_empty() {
            apply.inspect(|apply| apply(overrides, data));
            fields.extend(overrides.values.iter().map(|(name, ..)| data.look().numbers_named(name)));
        }
        (data, *stamp)
    }
}

#[cfg(test)]
mod tests {
    /// It was so when released.
    const _: for<'a> fn(&'a super::Draw<'a>) -> &'a dyn std::panic::RefUnwindSafe = |draw| draw;
}
