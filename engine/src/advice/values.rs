//! Values that are on the wrong scale, or that do nothing without another.

use super::Notes;
use super::subject::Subject;
use crate::assets::slips::{self, Light};
use crate::assets::{Blending, Format};
use crate::gpu::Destination;
use crate::materials::DEPENDENTS;

/// Properties of the built-in materials.
const SHARES: [&str; 10] = [
    "opacity",
    "roughness",
    "metalness",
    "glossiness",
    "transmission",
    "diffuseTransmission",
    "clearcoat",
    "clearcoatRoughness",
    "sheenRoughness",
    "alphaTest",
];
const REFLECTED: [&str; 4] = ["diffuse", "specular", "sheenColor", "attenuationColor"];
const ANGLES: [&str; 2] = ["rotation", "anisotropyRotation"];
const DATA_MAPS: [&str; 5] = ["normalMap", "roughnessMap", "metalnessMap", "clearcoatNormalMap", "anisotropyMap"];

/// A value, the one that it is multiplied by and that is zero by default, and a value for that.
const FACTORS: [(&str, &str, &str); 3] = [
    ("emissiveMap", "emissive", "Color::WHITE"),
    ("metalnessMap", "metalness", "1.0"),
    ("sheen", "sheenColor", "Color::WHITE"),
];

pub(super) fn review(subject: &Subject, notes: &mut Notes) {
    colors(subject, notes);
    alpha(subject, notes);
    if subject.look().is_built_in_material() {
        scales(subject, notes);
        idle(subject, notes);
    }
}

fn colors(subject: &Subject, notes: &mut Notes) {
    let look = subject.look();
    for uniform in &look.uniforms {
        let (name, numbers) = (&*uniform.name, subject.numbers_of(uniform));
        if numbers.len() < 3 || numbers.iter().all(|&number| number <= 1.0) {
            continue;
        }
        let size = match subject.declared.uniforms.iter().find(|own| own.name == name) {
            Some(own) if own.is_named_as_color() && !subject.declared.knows_bytes => 3 + usize::from(own.ty == "vec4"),
            None if look.is_built_in_material() && (REFLECTED.contains(&name) || name == "emissive") => 3,
            _ => continue,
        };
        let mut elements = numbers.chunks(size).filter_map(<[f32]>::first_chunk);
        let found = elements.find(|rgb| slips::is_bytes(rgb, brightness(subject, name, rgb)));
        if let Some(rgb) = found.filter(|_| subject.is_programs(name)) {
            let (name, label) = (look.users_name(name), subject.label());
            notes.now(("bytes", &label, name), || slips::about_bytes(&format!("`{name}` of {label}"), rgb));
        }
    }
}

/// How far above 1 a colour may well be meant.
fn brightness(subject: &Subject, name: &str, [r, g, b]: &[f32; 3]) -> Light {
    let is_named_as_light =
        ["emiss", "light", "sun", "lamp", "glow"].iter().any(|word| name.to_lowercase().contains(word));
    match (subject.has_define("LIT") && REFLECTED.contains(&name), keeps_bright_light(subject)) {
        (true, true) => Light::Emitted,
        (false, true) => Light::Bright,
        (false, false) if is_named_as_light || (r == g && g == b) => Light::Emitted,
        (_, false) => Light::Reflected,
    }
}

/// Whether tone mapping or a target of floats gives a use to light that is far brighter than white.
fn keeps_bright_light(subject: &Subject) -> bool {
    let holds_floats = match &subject.pass.destination {
        Destination::Target(target) => target.texture().read().format != Format::Rgba8,
        Destination::Framebuffer(_) => false,
    };
    holds_floats || subject.declared.is_tone_mapped
}

fn alpha(subject: &Subject, notes: &mut Notes) {
    let (look, state) = (subject.look(), subject.look().state);
    let is_cut = || ["USE_ALPHATEST", "USE_ALPHAHASH"].into_iter().any(|define| subject.has_define(define));
    if state.transparent || state.transmissive || state.alpha_to_coverage || state.blending != Blending::Normal {
        return;
    }
    // A target keeps alpha as data.
    let own = subject.declared.alphas.iter().map(String::as_str).filter(|_| subject.is_picture);
    let built_in = ["opacity", "alphaMap"].into_iter().filter(|_| look.is_built_in_material());
    for name in own.chain(built_in) {
        let is_used = subject.number(name).is_some_and(|alpha| alpha < 1.0) || look.texture(name).is_some();
        if is_used && !is_cut() && subject.is_programs(name) {
            let label = subject.label();
            notes.now(("opaque", &label, name), || {
                let cut = if name == "alphaMap" { ", or set `alphaTest` to cut holes" } else { "" };
                format!(
                    "`{name}` of {label} does nothing, since the material is not transparent; \
                     add `.with_transparent(true)`{cut}"
                )
            });
        }
    }
}

fn scales(subject: &Subject, notes: &mut Notes) {
    for name in SHARES {
        if let Some(share) = subject.number(name).filter(|&share| share >= 5.0 && subject.is_programs(name)) {
            let whole = if share > 100.0 { 255.0 } else { 100.0 };
            let meant = (100.0 * share / whole).round().min(100.0) / 100.0;
            notes.now(("share", name), || {
                format!("`{name}` is {share}, and runs from 0 to 1, not to {whole}; write `{meant:?}`")
            });
        }
    }
    for name in ANGLES {
        if let Some(angle) = subject.number(name).filter(|&angle| slips::is_usual_in_degrees(angle)) {
            notes.if_lasting((name, angle.to_bits()), || slips::about_degrees(&format!("`{name}`"), angle));
        }
    }
    for name in DATA_MAPS {
        if subject.look().texture(name).is_some_and(|map| map.read().srgb) && subject.is_programs(name) {
            notes.now(("decoded", name), || {
                format!("`{name}` holds numbers and not colours, so sRGB bends them; take `.with_srgb(true)` off it")
            });
        }
    }
}

fn idle(subject: &Subject, notes: &mut Notes) {
    let look = subject.look();
    for (name, factor, value) in FACTORS {
        let is_set = look.texture(name).is_some() || subject.number(name).is_some_and(|number| number > 0.0);
        let is_zero = || subject.numbers(factor).iter().all(|&number| number == 0.0);
        if is_set && look.find(factor).is_some() && is_zero() && subject.is_programs(name) {
            notes.if_lasting(("factor", name), || {
                format!(
                    "`{name}` does nothing, since it is multiplied by `{factor}`, which is 0; \
                     add `.with(\"{factor}\", {value})`"
                )
            });
        }
    }
    for &(name, default, owner) in DEPENDENTS {
        let is_default = || default().to_numbers().into_iter().map(|number| number as f32).eq(subject.numbers(name));
        let has_owner = || DEPENDENTS.iter().any(|&(own, _, owner)| own == name && look.find(owner).is_some());
        let is_idle = look.find(name).is_some() && !has_owner() && !is_default();
        if is_idle && subject.declared.uniforms.iter().all(|own| own.name != name) && subject.is_programs(name) {
            notes.if_lasting(("idle", name), || {
                let fix = match name {
                    "envMapIntensity" => "set that, or `surroundings.environment_intensity` for the scene's",
                    _ if owner.ends_with("Map") => "set that to a `Texture`",
                    _ => "set that above 0, on `Material::physical()`",
                };
                format!("`{name}` does nothing without `{owner}`; {fix}")
            });
        }
    }
}
