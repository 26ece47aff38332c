//! A material and a geometry that do not suit each other.

use super::Notes;
use super::subject::Subject;
use crate::assets::slips::{self, Light};
use crate::assets::{Component, GeometryData, Primitive};
use crate::glsl::{self, chunks};

pub(super) fn review(subject: &Subject, notes: &mut Notes) {
    // The geometries of a batch all have one primitive, and the same attributes.
    let Some((_, piece)) = subject.drawn.batch.pieces.live().next() else { return };
    let (geometry, label) = (&*piece.data, subject.label());
    // An unknown name has no value in any file, so this asks whether the material is of the program's making.
    let is_programs = subject.is_programs("");
    let built_in = subject.look().is_built_in_material();
    let misfits = [primitive(subject, geometry), colors(subject, geometry), normals(subject, geometry)];
    if let Some(words) = misfits.into_iter().flatten().next().filter(|_| is_programs && !subject.is_on_model()) {
        notes.now(&words, || words.clone());
    }
    if built_in {
        maps(subject, geometry, notes);
    }
    if is_programs {
        attributes(subject, geometry, &label, notes);
    }
    let (corners, is_whole) = (piece.range.len(), geometry.draw_range.is_none() && geometry.groups.is_empty());
    if geometry.primitive == Primitive::Triangles && is_whole && corners % 3 != 0 && !subject.has_define("POINTS") {
        let what = if geometry.indices.is_some() { "indices" } else { "vertices" };
        notes.if_lasting(("corners", corners), || {
            format!(
                "a geometry of triangles has {corners} {what}, and each triangle takes three; \
                 give it `with_indices`, or another `with_primitive`"
            )
        });
    }
}

fn primitive(subject: &Subject, geometry: &GeometryData) -> Option<String> {
    let is_points = geometry.primitive == Primitive::Points;
    let words = match subject.look().is_built_in_material() {
        #[cfg(feature = "lines")]
        _ if subject.has_define("WIDE_LINE") != geometry.attribute("lineStart").is_some() => {
            "wide lines need both `Material::wide_line()` and a geometry from `Geometry::wide_line`, \
             `wide_segments` or `widened`; with only one, nothing is drawn"
        }
        true if subject.has_define("POINTS") && !is_points => {
            "`Material::points()` draws points only on a geometry of points; \
             add `.with_primitive(Primitive::Points)` to the geometry"
        }
        true if is_points && !subject.has_define("POINTS") => {
            "a geometry of points has a material that gives them no size; use `Material::points()`"
        }
        true if subject.has_define("DASHED") && geometry.attribute("lineDistance").is_none() => {
            "`Material::dashed_line()` draws no dashes, since the geometry has no distances; \
             call `compute_line_distances()` on a geometry of lines"
        }
        false if is_points && !subject.declared.writes_point_size => {
            let label = subject.look().shader.vertex_label();
            return Some(format!(
                "{label} draws points and gives them no size; set `gl_PointSize` in the vertex shader"
            ));
        }
        _ => return None,
    };
    Some(words.into())
}

fn colors(subject: &Subject, geometry: &GeometryData) -> Option<String> {
    const SAMPLE: usize = 64;
    let look = subject.look();
    let words = match (look.state.vertex_colors, geometry.attribute("color")) {
        (true, None) if geometry.attribute("instanceColor").is_none() => {
            "`with_vertex_colors(true)` does nothing, since the geometry has no colours; \
             give it `with_attribute(\"color\", colors)`"
        }
        (true, Some(color)) if !color.normalized => {
            let mut items = color.iter().take(SAMPLE).map(|item| item.truncate().to_array());
            if color.component == Component::U8 && items.clone().flatten().any(|channel| channel > 1.0) {
                "the attribute `color` has bytes of 0 to 255, and a colour runs from 0 to 1; \
                 write `Attribute::from(colors).normalized()`"
            } else if items.any(|rgb| slips::is_bytes(&rgb, Light::Bright)) {
                "the attribute `color` has numbers of 0 to 255, and a colour runs from 0 to 1; divide them by 255.0"
            } else {
                return None;
            }
        }
        (false, Some(_)) if is_plain_white(subject) => {
            "the geometry's `color` attribute is not shown; add `.with_vertex_colors(true)` to its material"
        }
        _ => return None,
    };
    Some(words.into())
}

/// Whether it is a built-in material that has been given no colour of any kind.
fn is_plain_white(subject: &Subject) -> bool {
    let look = subject.look();
    let is_bare = look.shader.is_built_in() && look.textures().next().is_none() && !look.state.wireframe;
    is_bare
        && look.state.color_write
        && !subject.has_define("DATA_OUTPUT")
        && subject.numbers("diffuse")[..] == [1.0; 3]
}

/// Triangles with no normals are flat shaded, which lines and points cannot be.
fn normals(subject: &Subject, geometry: &GeometryData) -> Option<String> {
    let words = match geometry.primitive {
        _ if geometry.attribute("normal").is_some() || !subject.look().is_built_in_material() => return None,
        Primitive::Triangles if subject.look().texture("displacementMap").is_some() => {
            "`displacementMap` does nothing, since the geometry has no normals to move along; call `compute_normals()`"
        }
        Primitive::Lines | Primitive::LineStrip | Primitive::LineLoop if subject.has_define("LIT") => {
            "lines with no normals cannot be lit; use `Material::line()`"
        }
        _ => return None,
    };
    Some(words.into())
}

fn maps(subject: &Subject, geometry: &GeometryData, notes: &mut Notes) {
    for (name, _) in chunks::MAPS {
        let Some(channel) = subject.look().texture(name).map(|map| map.read().channel.min(3)) else { continue };
        let uv = ["uv", "uv1", "uv2", "uv3"][usize::from(channel)];
        // Points each show the whole map, and a hook may make UVs of its own.
        let has_other_uv = channel == 0 && (subject.has_define("POINTS") || subject.has_define("HOOKS"));
        if geometry.attribute(uv).is_none() && !has_other_uv && subject.is_programs(name) {
            return notes.now(("uv", uv), || {
                format!(
                    "`{name}` shows as one colour, since the geometry has no `{uv}`; \
                     give it `with_attribute(\"{uv}\", uvs)`"
                )
            });
        }
    }
}

/// Those that the user's shader reads, and that the geometry lacks.
fn attributes(subject: &Subject, geometry: &GeometryData, label: &str, notes: &mut Notes) {
    let (look, given) = (subject.look(), || geometry.attributes.iter().map(|(name, _)| &**name));
    for name in subject.drawn.attributes().filter(|name| geometry.attribute(name).is_none()) {
        let is_engines = match name {
            "position" => false,
            "color" => look.state.vertex_colors,
            "uv" | "normal" if subject.is_on_model() => true,
            "uv" | "normal" if !look.is_built_in_material() => name == "uv" && subject.declared.ignores_uv,
            _ => !subject.declared.attributes.iter().any(|own| own == name),
        };
        // One that is misspelt has had its own warning.
        let spare = given().filter(|given| subject.drawn.attributes().all(|read| read != *given));
        let spare = spare.filter(|given| !["position", "normal", "uv", "color"].contains(given));
        if is_engines || glsl::nearest(name, spare).is_some() {
            continue;
        }
        notes.if_lasting(("attribute", label, name), || {
            let fix = match name {
                "normal" if geometry.primitive == Primitive::Triangles => "call `compute_normals()` on it".into(),
                _ => format!("give it `with_attribute(\"{name}\", values)`"),
            };
            format!("{} reads the attribute `{name}`, which the geometry lacks; {fix}", look.shader.vertex_label())
        });
    }
}
