//! The handle that users hold for a shader with its values and state.

use super::state::PolygonOffset;
use super::{Blending, Compare, Guard, MaterialData, Shader, Shared, Side, Stencil, Value, Watcher};
use crate::seal::Seal;

/// A shader, values for its uniforms, and how its pixels meet the picture.
///
/// Clones share: setting one changes every node that wears it. [`duplicate`](Self::duplicate) makes an independent
/// copy. Each `with_` method has a `set_` twin for a material that is in use. `with_` never changes another handle's
/// material: on a clone, it gives a copy.
///
/// ```
/// # use trefoil::prelude::*;
/// let shader = Shader::fragment("uniform vec3 tint; void main() { gl_FragColor = vec4(tint, 0.5); }");
/// let glass = Material::shader(shader).with("tint", Color::CYAN).with_transparent(true);
/// glass.set("tint", Color::ORANGE);
/// ```
#[derive(Clone)]
pub struct Material(Shared<MaterialData>);

impl Material {
    /// A material that draws with `shader`: three.js's `ShaderMaterial` or, with [`Shader::raw`], its
    /// `RawShaderMaterial`.
    #[doc(alias("ShaderMaterial", "RawShaderMaterial"))]
    pub fn shader(shader: Shader) -> Self {
        Self::from_data(MaterialData::new(shader))
    }

    /// A copy that changes on its own.
    pub fn duplicate(&self) -> Self {
        Self::from_data(self.data().clone())
    }

    /// Sets a uniform, a member of a struct (`"sun.color"`) or of a uniform block. [`Value`] lists the types.
    ///
    /// A name that the shader never declares, or a value of the wrong type, is reported once, when first drawn.
    #[inline]
    pub fn set(&self, name: &str, value: impl Into<Value>) -> &Self {
        let value = value.into();
        self.edit(|data| data.set(name, &value, false))
    }

    /// [`set`](Self::set), for a material that is being built.
    #[must_use]
    pub fn with(self, name: &str, value: impl Into<Value>) -> Self {
        self.built(|own| own.set(name, value))
    }

    /// [`set`](Self::set), for a value that the shader is free not to declare.
    pub fn offer(&self, name: &str, value: impl Into<Value>) -> &Self {
        let value = value.into();
        self.edit(|data| data.set(name, &value, true))
    }

    /// Takes a uniform's value away. The shader then reads zero, or what the engine fills in.
    pub fn unset(&self, name: &str) -> &Self {
        self.edit(|data| data.unset(name))
    }

    /// The value that `name` was set to.
    pub fn get(&self, name: &str) -> Option<Value> {
        self.data().get(name)
    }

    /// Whether your own GLSL in it declares the uniform `name`, or `name` is a part of one that it declares.
    pub fn declares(&self, name: &str) -> bool {
        let look = self.data().look().clone();
        let options = crate::glsl::Options { defines: look.defines.clone(), ..Default::default() };
        let head = |name: &str| name.split(['.', '[']).next().map(str::to_owned);
        let uniforms = look.shader.assemble(&options).map(|program| program.user_uniforms()).unwrap_or_default();
        uniforms.iter().any(|uniform| head(&uniform.name) == head(name))
    }

    /// Whether all of its GLSL is trefoil's own: it has no shader or hooks of yours.
    pub fn is_built_in(&self) -> bool {
        self.data().look().shader.is_built_in()
    }

    /// Puts `#define name value` above both stages. As in three.js, `false` leaves the define out.
    pub fn set_define(&self, name: &str, value: impl Define) -> &Self {
        let text = value.text(Seal);
        self.edit(|data| data.define(name, text.as_deref()))
    }

    /// [`set_define`](Self::set_define), for a material that is being built.
    #[must_use]
    pub fn with_define(self, name: &str, value: impl Define) -> Self {
        self.built(|own| own.set_define(name, value))
    }

    /// Pushes depth away by `factor` times the slope plus `units` steps; negative values pull a decal forward.
    pub fn set_polygon_offset(&self, factor: f32, units: f32) -> &Self {
        let offset = (factor != 0.0 || units != 0.0).then_some(PolygonOffset { factor, units });
        self.edit(|data| data.look_mut().state.polygon_offset = offset)
    }

    /// [`set_polygon_offset`](Self::set_polygon_offset), for a material that is being built.
    #[must_use]
    pub fn with_polygon_offset(self, factor: f32, units: f32) -> Self {
        self.built(|own| own.set_polygon_offset(factor, units))
    }

    /// What a `with_` method gives.
    pub(crate) fn built(self, set: impl FnOnce(&Self) -> &Self) -> Self {
        let own = if self.0.has_other_handles() { self.duplicate() } else { self };
        set(&own);
        own
    }

    #[cfg(feature = "workbench")]
    pub(crate) fn has_other_handles(&self) -> bool {
        self.0.has_other_handles()
    }

    /// What the model or the scene that it came from calls it.
    #[cfg(feature = "workbench")]
    pub(crate) fn name_in_file(&self) -> Option<String> {
        #[cfg(any(feature = "model", feature = "three-json"))]
        if let Some((name, _)) = self.data().as_loaded.as_deref().filter(|(name, _)| !name.is_empty()) {
            return Some(name.chars().take(40).collect());
        }
        None
    }

    pub(crate) fn from_data(data: MaterialData) -> Self {
        Self(Shared::new(data))
    }

    #[inline]
    pub(crate) fn id(&self) -> u64 {
        self.0.id()
    }

    #[inline]
    pub(crate) fn address(&self) -> std::num::NonZeroUsize {
        self.0.address()
    }

    #[inline]
    pub(crate) fn stamp(&self) -> u64 {
        self.0.stamp()
    }

    #[inline]
    pub(crate) fn data(&self) -> Guard<'_, MaterialData> {
        self.0.lock()
    }

    #[inline]
    pub(crate) fn edit(&self, change: impl FnOnce(&mut MaterialData)) -> &Self {
        self.0.edit(|data| {
            change(data);
            if let Some(refresh) = data.refresh {
                refresh(data);
            }
        });
        self
    }

    pub(crate) fn watch(&self, watcher: &Watcher, index: usize, known: u64) {
        self.0.watch(watcher, index, known);
    }
}

macro_rules! state {
    ($($(#[$doc:meta])* $field:ident, $set:ident, $with:ident: $type:ty;)*) => {
        impl Material {$(
            $(#[$doc])*
            pub fn $field(&self) -> $type {
                self.data().look().state.$field
            }

            #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            pub fn $set(&self, $field: $type) -> &Self {
                if self.$field() == $field {
                    return self;
                }
                self.edit(|data| data.look_mut().state.$field = $field)
            }

            #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ") while building.")]
            #[must_use]
            pub fn $with(self, $field: $type) -> Self {
                self.built(|own| own.$set($field))
            }
        )*}

        /// The names of a material's settings.
        pub(crate) const SETTINGS: &[&str] = &[$(stringify!($field)),*];
    };
}

state! {
    /// Whether objects in this material are drawn at all. On by default.
    visible, set_visible, with_visible: bool;
    /// Which faces are drawn. The front by default.
    side, set_side, with_side: Side;
    /// Whether alpha lets what is behind show. Such objects are drawn last, far to near. Off by default.
    transparent, set_transparent, with_transparent: bool;
    /// How colours join the picture. Any mode but the normal one also applies without `transparent`.
    blending, set_blending, with_blending: Blending;
    /// Whether the shader's colour is already multiplied by its alpha. Off by default.
    premultiplied_alpha, set_premultiplied_alpha, with_premultiplied_alpha: bool;
    /// Whether alpha decides how many of a pixel's MSAA samples are covered. Off by default.
    alpha_to_coverage, set_alpha_to_coverage, with_alpha_to_coverage: bool;
    /// Whether colour is written, and not only depth and stencil. On by default.
    color_write, set_color_write, with_color_write: bool;
    /// Whether nearer things hide this one. On by default.
    depth_test, set_depth_test, with_depth_test: bool;
    /// Whether this hides what is drawn later, further away. On by default.
    depth_write, set_depth_write, with_depth_write: bool;
    /// When the depth test passes. [`Compare::LessEqual`] by default.
    depth_func, set_depth_func, with_depth_func: Compare;
    /// The stencil test. None by default.
    stencil, set_stencil, with_stencil: Option<Stencil>;
    /// Whether triangles are drawn as their edges. Off by default.
    wireframe, set_wireframe, with_wireframe: bool;
    /// Whether the `color` attribute is declared for the shader. Off by default.
    vertex_colors, set_vertex_colors, with_vertex_colors: bool;
    /// Whether the scene's fog applies. On for the built-in materials; a shader of your own needs the fog chunks too.
    fog, set_fog, with_fog: bool;
    /// Whether `<tonemapping_fragment>`, which the built-in materials include, applies the tone mapping. On by default.
    tone_mapped, set_tone_mapped, with_tone_mapped: bool;
    /// Which faces cast shadows. By default those that [`side`](Self::side) hides, or both if it hides none.
    shadow_side, set_shadow_side, with_shadow_side: Option<Side>;
}

impl PartialEq for Material {
    /// Whether both are handles to the same material.
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Material {}

impl std::hash::Hash for Material {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.id().hash(hasher);
    }
}

impl std::fmt::Debug for Material {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Material({})", self.data().look().shader.label())
    }
}

/// What a `#define` can be set to: a number, a `bool`, or GLSL text.
pub trait Define {
    /// The GLSL that the name stands for, or `None` to leave the name undefined.
    #[doc(hidden)]
    fn text(&self, _: Seal) -> Option<String>;
}

macro_rules! define {
    ($format:literal: $($type:ty),*) => {$(
        impl Define for $type {
            fn text(&self, _: Seal) -> Option<String> {
                Some(format!($format, self))
            }
        }
    )*};
}

define!("{}": i32, u32, usize, &str, String);
// Debug keeps the `.0` that makes it a float in GLSL.
define!("{:?}": f32, f64);

impl Define for bool {
    fn text(&self, _: Seal) -> Option<String> {
        self.then(|| "true".into())
    }
}
