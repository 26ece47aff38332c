//! Rewrites a program so that one call draws many objects: their uniforms become globals, filled from data textures.

use std::fmt::Write;

use super::binding::Part;
use super::builtin::ObjectMatrix;
use crate::assets::{Scalar, Shape};
use crate::glsl::{Program, Stage};

/// The samplers in `merged.glsl`.
pub(super) const TABLES: [&str; 3] = ["trefoil_placements", "trefoil_values", "trefoil_rows"];
/// The attribute in `object.vert` that holds the slot of each vertex of a page.
pub(super) const SLOT_ATTRIBUTE: &str = "trefoil_page_slot";
/// The row of an object in a page that is not to be drawn.
pub(super) const HIDDEN: u32 = u32::MAX;

/// How the objects of a merged draw are told apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Merging {
    /// They share their vertices, and each is an instance.
    Instanced,
    /// Their vertices follow one another in a page.
    Paged,
}

/// A uniform that differs between the objects of a merged draw.
#[derive(Clone)]
pub(super) struct Promoted {
    pub name: String,
    pub shape: Shape,
    pub parts: Vec<Part>,
    /// Its first word within an object's values. Each column after the first starts a new texel.
    pub offset: usize,
}

/// The uniforms that are promoted, packed into texels.
#[derive(Clone, Default)]
pub(super) struct Layout {
    pub uniforms: Vec<Promoted>,
    words: usize,
}

impl Layout {
    pub fn push(&mut self, name: &str, shape: Shape, parts: &[Part]) {
        let (rows, columns) = (usize::from(shape.rows), usize::from(shape.columns));
        let fits_in_texel = columns == 1 && self.words % 4 + rows <= 4;
        let offset = if fits_in_texel { self.words } else { self.words.next_multiple_of(4) };
        self.words = offset + 4 * (columns - 1) + rows;
        self.uniforms.push(Promoted { name: name.into(), shape, parts: parts.to_vec(), offset });
    }

    pub fn texels(&self) -> usize {
        self.words.div_ceil(4)
    }

    /// The GLSL that reads `uniform` for the object in `trefoil_id`.
    fn expression(&self, uniform: &Promoted) -> String {
        let Shape { scalar, rows, columns } = uniform.shape;
        let column = |column: usize| {
            let (texel, first) = (uniform.offset / 4 + column, uniform.offset % 4);
            let lanes = &"xyzw"[first..first + usize::from(rows)];
            let words = format!("trefoil_texel(trefoil_values, trefoil_id.y * {}u + {texel}u).{lanes}", self.texels());
            if scalar == Scalar::Float { format!("uintBitsToFloat({words})") } else { words }
        };
        format!("{}({})", uniform.shape, (0..columns.into()).map(column).collect::<Vec<_>>().join(", "))
    }
}

/// Says why `name` cannot be promoted, if it cannot.
pub(super) fn check(program: &Program, name: &str) -> Result<(), String> {
    let found = [program.vertex.clone().globalize(name)?, program.fragment.clone().globalize(name)?];
    if found.contains(&true) { Ok(()) } else { Err(format!("`{name}` is a member of a struct")) }
}

pub(super) fn rewrite(
    plain: &Program,
    matrices: &[(&str, ObjectMatrix)],
    layout: &Layout,
    merging: Merging,
) -> Result<Program, String> {
    let mut program = plain.clone();
    program.to_modern()?;
    let fills = |stage: &mut Stage| -> Result<String, String> {
        let matrices = matrices.iter().map(|(name, matrix)| (*name, matrix.expression().to_owned()));
        let values = layout.uniforms.iter().map(|uniform| (uniform.name.as_str(), layout.expression(uniform)));
        let mut fills = String::new();
        for (name, expression) in matrices.chain(values) {
            let is_read = stage.mentions(name);
            if stage.globalize(name)? && is_read {
                _ = writeln!(fills, "{name} = {expression};");
            }
        }
        Ok(fills)
    };
    let (vertex_fills, fragment_fills) = (fills(&mut program.vertex)?, fills(&mut program.fragment)?);

    let switches = [
        ("TREFOIL_PAGED", merging == Merging::Paged),
        ("TREFOIL_HAND_DOWN", !fragment_fills.is_empty()),
        // Browsers on Metal and Direct3D must emulate GL's flat varyings, slowly.
        ("TREFOIL_NO_FLAT", cfg!(target_arch = "wasm32")),
    ];
    let defines: String = switches.iter().filter(|(_, on)| *on).map(|(name, _)| format!("#define {name}\n")).collect();
    let shared = defines + include_str!("shaders/merged.glsl");
    let (identify, place) =
        ("uvec2 trefoil_id = trefoil_identify();", "mat4x3 trefoil_placed = trefoil_placement(trefoil_id.x);");
    let hide = match merging {
        Merging::Paged => format!("if (trefoil_id.y == {HIDDEN}u) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);"),
        Merging::Instanced => String::new(),
    };

    program.vertex.rename("gl_InstanceID", "0");
    let before = format!("{identify}\ntrefoil_hand_down(trefoil_id);\n{place}\n{vertex_fills}");
    program.vertex.wrap_main(&(shared.clone() + include_str!("shaders/object.vert")), &before, &hide)?;
    if !fragment_fills.is_empty() {
        let before = format!("{identify}\n{place}\n{fragment_fills}");
        program.fragment.wrap_main(&(shared + include_str!("shaders/object.frag")), &before, "")?;
    }
    Ok(program)
}
