//! three.js's materials. Each is an ordinary shader with default values, whose defines follow from what is set.

pub(crate) mod hooks;
mod properties;

use std::sync::LazyLock;

use glam::{Vec2, Vec4};

#[cfg(feature = "diagnostics")]
pub(crate) use self::properties::{DEPENDENTS, is_optional};
use crate::assets::{Color, Material, MaterialData, Shader, Source, Value};

/// A material of a shading model: its defines, the files that follow `material.frag`, and its values. All materials
/// of one model start as copies of one, so they share all but their numbers.
macro_rules! model {
    ($defines:literal, [$($file:literal),*] $(, $name:literal: $value:expr)* $(; $($field:ident: $state:expr),*)?) => {{
        static FIRST: LazyLock<MaterialData> = LazyLock::new(|| {
            let mut data = first(&[$(include_str!($file)),*], $defines, &[$(($name, $value.into())),*]);
            $($(data.look_mut().state.$field = $state;)*)?
            data.key();
            data
        });
        Material::from_data(FIRST.clone())
    }};
}

/// The built-in materials.
///
/// Their values have the names and defaults of three.js's properties, and are given as any uniform is. All have
/// `color`, `opacity`, `map`, `alphaMap`, `alphaTest`, `alphaHash`, `displacementMap`, `flatShading` and `dithering`.
/// The manual's page on lighting lists the rest.
///
/// ```
/// # use trefoil::prelude::*;
/// let gold = Material::standard().with("color", Color::hex(0xffc850)).with("metalness", 1.0).with("roughness", 0.3);
/// ```
impl Material {
    /// A colour or a picture that light does not change.
    #[doc(alias("MeshBasicMaterial", "LineBasicMaterial", "unlit"))]
    pub fn basic() -> Self {
        model!("", ["glsl/mirror.glsl", "glsl/basic.glsl"])
    }

    /// Shows the normal, in view space, as a colour.
    #[doc(alias = "MeshNormalMaterial")]
    pub fn normal() -> Self {
        model!("DATA_OUTPUT TF_NORMAL_MATERIAL", ["glsl/normal.glsl"])
    }

    /// Shows depth, from white at the camera's near plane to black at its far one.
    #[doc(alias = "MeshDepthMaterial")]
    pub fn depth() -> Self {
        model!("DATA_OUTPUT TF_DEPTH_MATERIAL", ["glsl/depth_packing.glsl", "glsl/depth.glsl"])
    }

    /// Takes its shading from `matcap`, a picture of a lit ball.
    #[doc(alias = "MeshMatcapMaterial")]
    pub fn matcap() -> Self {
        model!("TF_MATCAP_MATERIAL", ["glsl/matcap_lookup.glsl", "glsl/matcap.glsl"])
    }

    /// Lit and matte.
    #[doc(alias = "MeshLambertMaterial")]
    pub fn lambert() -> Self {
        model!("LIT LAMBERT", ["glsl/mirror.glsl", "glsl/phong.glsl"])
    }

    /// Lit, with a highlight of colour `specular` that `shininess` narrows.
    #[doc(alias = "MeshPhongMaterial")]
    pub fn phong() -> Self {
        model!("LIT PHONG", ["glsl/mirror.glsl", "glsl/phong.glsl"], "specular": Color::hex(0x111111), "shininess": 30.0)
    }

    /// Lit in two flat tones, or in those of a `gradientMap`.
    #[doc(alias = "MeshToonMaterial")]
    pub fn toon() -> Self {
        model!("LIT TOON", ["glsl/toon.glsl"])
    }

    /// Physically based, by `roughness` (1 by default) and `metalness` (0).
    #[doc(alias("MeshStandardMaterial", "pbr"))]
    pub fn standard() -> Self {
        model!("LIT STANDARD", ["glsl/standard.glsl"], "roughness": 1.0, "metalness": 0.0)
    }

    /// [`standard`](Self::standard), with `ior`, `specularIntensity`, `clearcoat`, `sheen`, `iridescence`,
    /// `anisotropy`, `transmission` and `diffuseTransmission`. Each costs time only while it is above 0.
    #[doc(alias = "MeshPhysicalMaterial")]
    pub fn physical() -> Self {
        model!(
            "LIT STANDARD PHYSICAL",
            ["glsl/standard.glsl", "glsl/physical_inputs.glsl", "glsl/transmission.glsl", "glsl/physical.glsl"],
            "roughness": 1.0, "metalness": 0.0, "ior": 1.5, "specularIntensity": 1.0, "specularColor": Color::WHITE
        )
    }

    /// Physically based, by the `specular` colour and `glossiness` of older glTF models. A `specularMap` holds both.
    pub fn specular_glossiness() -> Self {
        model!("LIT STANDARD SPECULAR_GLOSSINESS", ["glsl/standard.glsl"], "specular": Color::WHITE, "glossiness": 1.0)
    }

    /// Squares of `size` for a geometry of points: in world units or, with `sizeAttenuation` false, in pixels.
    #[doc(alias = "PointsMaterial")]
    pub fn points() -> Self {
        model!("POINTS", ["glsl/mirror.glsl", "glsl/basic.glsl"], "size": 1.0, "sizeAttenuation": true)
    }

    /// For a geometry of lines, which are one pixel wide. It draws as [`basic`](Self::basic) does.
    pub fn line() -> Self {
        Self::basic()
    }

    /// Lines in dashes of `dashSize` and gaps of `gapSize`, along the geometry's
    /// [line distances](crate::Geometry::compute_line_distances) times `scale`.
    #[doc(alias = "LineDashedMaterial")]
    pub fn dashed_line() -> Self {
        model!("DASHED", ["glsl/mirror.glsl", "glsl/basic.glsl"], "dashSize": 3.0, "gapSize": 1.0, "scale": 1.0)
    }

    /// Turns a [plane](crate::Geometry::plane) of 1 by 1 toward the camera. It has `rotation`, `center` and
    /// `sizeAttenuation`, and is transparent.
    #[doc(alias("SpriteMaterial", "Sprite", "billboard"))]
    pub fn sprite() -> Self {
        model!(
            "SPRITE", ["glsl/mirror.glsl", "glsl/basic.glsl"],
            "rotation": 0.0, "center": Vec2::splat(0.5), "sizeAttenuation": true;
            transparent: true
        )
    }

    /// Clear, but for the shadows that fall on it.
    #[doc(alias = "ShadowMaterial")]
    pub fn shadow() -> Self {
        model!("TF_SHADOW_MATERIAL", ["glsl/shadow_lookup.glsl", "glsl/shadow.glsl"], "diffuse": Color::BLACK; transparent: true)
    }

    /// Cuts away what is on the negative side of any of these planes `(normal, constant)` in the world. The values
    /// `clipIntersection` and `clipShadows` are as in three.js. A shader of your own must include the clipping chunks.
    pub fn set_clipping_planes(&self, planes: &[Vec4]) -> &Self {
        let count = (!planes.is_empty()).then(|| planes.len().to_string());
        self.edit(|data| {
            data.unset("clippingPlanes");
            count.iter().for_each(|_| data.set("clippingPlanes", &planes.into(), true));
            data.define("NUM_CLIPPING_PLANES", count.as_deref());
        })
    }

    /// [`set_clipping_planes`](Self::set_clipping_planes), for a material that is being built.
    #[must_use]
    pub fn with_clipping_planes(self, planes: &[Vec4]) -> Self {
        self.built(|own| own.set_clipping_planes(planes))
    }
}

fn first(shading: &[&str], defines: &str, values: &[(&str, Value)]) -> MaterialData {
    let stage = |body: &[&str]| {
        let text = [include_str!("glsl/first.glsl"), &body.concat(), include_str!("glsl/last.glsl")].concat();
        Source::builtin("a built-in material", text)
    };
    let vertex = stage(&[include_str!("glsl/material.vert")]);
    let fragment = stage(&[include_str!("glsl/material.frag"), &shading.concat()]);
    let mut data = MaterialData::new(Shader::new(vertex, fragment));
    // Glass and a material's own environment map take passes of their own, with or without a light.
    data.look_mut().passes = Some(&crate::passes::LIGHTING);
    let state = &mut data.look_mut().state;
    (state.fog, state.force_single_pass) = (true, false);
    defines.split_whitespace().chain(["BUILT_IN_MATERIAL"]).for_each(|name| data.define(name, Some("")));

    let mut all = vec![("diffuse", Color::WHITE.into()), ("opacity", 1.0.into())];
    if defines.contains("LIT") {
        all.extend([("emissive", Color::BLACK.into()), ("emissiveIntensity", 1.0.into())]);
    }
    all.iter().chain(values).for_each(|(name, value)| data.set(name, value, true));
    properties::follow_values(&mut data);
    data
}
