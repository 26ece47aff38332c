//! Rewrites a program so that one call draws many objects: their uniforms become globals, filled from data textures.

use super::binding::{Binding, Feed};
use super::layout::{Layout, Supply};
use crate::assets::{GeometryData, Scalar};
use crate::glsl::{self, Stage};
use crate::gpu::Executable;
use crate::platform::Ability;

/// The samplers in `merged.glsl`.
pub(crate) const TABLES: [&str; 4] = ["trefoil_placements", "trefoil_values", "trefoil_rows", "trefoil_corners"];
/// The attribute in `object.vert` that holds the slot of each vertex of a page.
pub(crate) const SLOT_ATTRIBUTE: &str = "trefoil_page_slot";
/// What a page's shader reads as the row of an object that is not to be drawn.
pub(crate) const HIDDEN: u32 = u32::MAX;

/// Where a merged draw finds its vertices.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Vertices {
    /// In one mesh, of which each object is an instance.
    Instances,
    /// In the table of corners.
    Parts,
    /// One after another in a page.
    Page,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Merging {
    pub vertices: Vertices,
    /// Each object comes twice, and shows first its back faces and then its front faces.
    pub each_side: bool,
    /// One bit for each unit of the plain program whose texture is a layer.
    pub layered: u32,
}

impl Merging {
    /// Whether both sides are drawn each time, and the shader discards one. Parts turn their triangles over instead.
    pub fn discards_side(self) -> bool {
        self.each_side && self.vertices != Vertices::Parts
    }
}

/// The variable that a uniform is, or is a part of.
pub(super) fn root(name: &str) -> &str {
    name.split(['.', '[']).next().unwrap_or(name)
}

/// What a merged program is made from.
pub(super) struct Plain<'a> {
    pub text: &'a glsl::Program,
    pub program: &'a Executable,
    pub binding: &'a Binding,
}

pub(super) fn rewrite(
    plain: Plain,
    layout: &Layout,
    geometry: &GeometryData,
    merging: Merging,
) -> Result<glsl::Program, String> {
    let mut text = plain.text.clone();
    text.to_modern()?;
    // Each variable, with the statements that fill it.
    let mut fills: Vec<(&str, String)> = Vec::new();
    for (input, feed) in plain.program.inputs.iter().zip(&plain.binding.feeds) {
        if let Feed::Object(matrix) = feed {
            fills.push((&input.name, format!("{} = {};\n", input.name, matrix.expression())));
        }
    }
    for uniform in &layout.uniforms {
        Ability::Values.assert_enabled();
        if let Supply::Layer(_) = uniform.supply {
            Ability::Textures.assert_enabled();
            let sampler = &plain.program.inputs[uniform.input];
            if sampler.kind.unit().is_none_or(|unit| merging.layered >> unit & 1 == 0) {
                continue;
            }
            text.vertex.layer_sampler(&sampler.name, &uniform.name)?;
            text.fragment.layer_sampler(&sampler.name, &uniform.name)?;
        }
        match fills.last_mut() {
            Some((variable, statements)) if *variable == root(&uniform.name) => {
                *statements += &layout.statements(uniform)
            }
            _ => fills.push((root(&uniform.name), layout.statements(uniform))),
        }
    }
    if merging.each_side {
        Ability::Settings.assert_enabled();
        fills.push(("tfSide", "tfSide = (trefoil_id.y & 1u) == 1u ? -1.0 : 1.0;\n".into()));
    }
    let (mut in_vertex, mut in_fragment) =
        (globalize(&mut text.vertex, &fills)?, globalize(&mut text.fragment, &fills)?);
    if merging.vertices == Vertices::Parts {
        in_vertex += &globalize(&mut text.vertex, &corner_fills(plain.program, geometry)?)?;
    }
    if merging.discards_side() {
        Ability::Settings.assert_enabled();
        // As in three.js, the faces that are drawn are the front ones to the shader.
        text.fragment.rename("gl_FrontFacing", "true");
        in_fragment.insert_str(0, "if (gl_FrontFacing == ((trefoil_id.y & 1u) == 1u)) discard;\n");
    }

    let switches = [
        ("TREFOIL_PAGE", merging.vertices == Vertices::Page),
        ("TREFOIL_PARTS", merging.vertices == Vertices::Parts),
        ("TREFOIL_HAND_DOWN", !in_fragment.is_empty()),
        // Browsers on Metal and Direct3D must emulate GL's flat varyings, slowly.
        ("TREFOIL_NO_FLAT", cfg!(target_arch = "wasm32")),
    ];
    let defines: String = switches.iter().filter(|(_, on)| *on).map(|(name, _)| format!("#define {name}\n")).collect();
    let shared = defines + include_str!("merged.glsl");
    let (identify, place) =
        ("uvec2 trefoil_id = trefoil_identify();", "mat4x3 trefoil_placed = trefoil_placement(trefoil_id.x);");

    text.vertex.rename("gl_InstanceID", "0");
    let before = format!("{identify}\nif (!trefoil_begin(trefoil_id)) return;\n{place}\n{in_vertex}");
    text.vertex.wrap_main(None, &(shared.clone() + include_str!("object.vert")), &before, "")?;
    if !in_fragment.is_empty() {
        let before = format!("{identify}\n{place}\n{in_fragment}");
        text.fragment.wrap_main(None, &(shared + include_str!("object.frag")), &before, "")?;
    }
    Ok(text)
}

/// Makes each variable a global, and gives the statements for those that the stage reads.
fn globalize(stage: &mut Stage, fills: &[(&str, String)]) -> Result<String, String> {
    let mut all = String::new();
    for (variable, statements) in fills {
        let is_read = stage.mentions(variable);
        if stage.globalize(variable)? && is_read {
            all += statements;
        }
    }
    Ok(all)
}

/// For the attributes that the program reads and the geometry has.
fn corner_fills<'a>(program: &'a Executable, geometry: &GeometryData) -> Result<Vec<(&'a str, String)>, String> {
    let (mut fills, width) = (Vec::new(), geometry.attributes.len());
    for input in &program.attributes {
        let (name, shape) = (input.name.as_str(), input.shape);
        let Some(place) = geometry.attributes.iter().position(|(own, _)| **own == *name) else { continue };
        if shape.scalar != Scalar::Float || shape.columns > 1 || geometry.attributes[place].1.size > 4 {
            return Err(format!("the attribute `{name}` is no vector of floats"));
        }
        fills.push((name, format!("{name} = {shape}(trefoil_corner({width}u, {place}u));\n")));
    }
    Ok(fills)
}
