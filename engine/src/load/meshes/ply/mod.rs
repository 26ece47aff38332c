//! PLY: meshes, lines and clouds of points.

mod faces;
mod table;
mod vertices;

use self::faces::Faces;
use self::table::{Body, Element, Row};
use super::pictures::{Named, Pictures, placeholder};
use super::shape::{Shading, Shape};
use super::warnings::short;
use super::{Builder, Read, finish, material_for};
use crate::load::LoadError;
use crate::load::files::Files;
use crate::{Material, Model, Primitive, Wrap};

pub(crate) fn read(bytes: &[u8], files: &Files) -> Read<Model> {
    let mut builder = Builder::new(files);
    let text = matches!(bytes, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]).then(|| crate::load::kind::text(bytes));
    let (header, mut body) = table::open(text.as_deref().map_or(bytes, str::as_bytes))?;
    let (mut vertices, mut faces, mut edges) = (None, Faces::default(), Vec::new());
    for element in header.elements.iter().filter(|element| element.count > 0) {
        let mut rows = Rows { body: &mut body, element, builder: &mut builder };
        match &*element.name {
            "vertex" if vertices.is_none() => vertices = Some(vertices::read(&mut rows)?),
            "face" | "tristrips" => faces.read(&mut rows)?,
            "edge" => faces::read_edges(&mut rows, &mut edges)?,
            name => {
                rows.builder.warnings.add(format_args!("the element `{}` is left out", short(name)));
                rows.each(0, |_, _, _| Ok(()))?;
            }
        }
    }
    if body.left() > 0 {
        builder.warnings.add(format_args!("{} bytes follow what the header counts, and are left out", body.left()));
    }
    let vertices = vertices.ok_or_else(|| LoadError::invalid("the PLY file", "has no vertices"))?;

    let mut shapes = faces.into_shapes(&vertices, header.pictures.len(), &mut builder);
    let is_known = |edge: &&[u32; 2]| edge.iter().all(|&vertex| (vertex as usize) < vertices.positions.len());
    let lines: Vec<u32> = edges.iter().filter(is_known).flatten().copied().collect();
    if lines.len() < 2 * edges.len() {
        builder.warnings.add("edges with an index of a vertex that the file lacks are left out");
    }
    if !lines.is_empty() {
        shapes.push((Shape { primitive: Primitive::Lines, ..vertices.subset(&lines) }, 0));
    }
    let has_elements = |element: &Element| element.count > 0 && ["face", "tristrips", "edge"].contains(&&*element.name);
    if !header.elements.iter().any(has_elements) {
        let indices = (0..vertices.positions.len() as u32).collect();
        shapes.push((Shape { primitive: Primitive::Points, indices, ..vertices }, 0));
    }

    let names: Vec<_> = header.pictures.into_iter().map(|name| Named { folder: String::new(), name }).collect();
    let map_of = |(shape, picture): &(Shape, usize)| {
        names.get(*picture).filter(|_| shape.primitive == Primitive::Triangles && !shape.uvs.is_empty())
    };
    let mut pictures = Pictures::read(shapes.iter().filter_map(map_of).cloned(), &mut builder);
    let dressed = shapes.into_iter().map(|one| {
        builder.reserve_part()?;
        let material = material_for(one.0.primitive, Material::standard);
        if let Some(name) = map_of(&one) {
            material.set("map", pictures.texture(name, true, Wrap::Repeat, files)?.unwrap_or_else(placeholder));
        }
        let shape = one.0.mended(Shading::Creased, &mut builder.warnings, "the element `vertex`");
        let finish = finish(material, "", &shape);
        Ok((shape, finish))
    });
    let dressed: Vec<_> = dressed.collect::<Read<_>>()?;
    builder.add("", dressed);
    builder.finish("PLY")
}

/// The rows of one element.
struct Rows<'a, 'file, 'load> {
    body: &'a mut Body<'file>,
    element: &'a Element,
    builder: &'a mut Builder<'load>,
}

impl Rows<'_, '_, '_> {
    /// Hands over each row that the file really has, with its number. One that cannot be read is `None`.
    fn each(&mut self, bytes: u64, mut take: impl FnMut(Option<Row>, usize, &mut Builder) -> Read<()>) -> Read<()> {
        let (name, count) = (short(&self.element.name), self.element.count);
        for number in 0..count {
            let row = if self.body.is_over() { None } else { self.body.row(self.element) };
            if row.is_none() && self.body.is_over() {
                let warning =
                    format_args!("the file is cut short: it ends after {number} of {count} `{name}` elements");
                self.builder.warnings.add(warning);
                break;
            }
            if row.is_none() {
                self.builder
                    .warnings
                    .count(format_args!("{name} {number}"), "is not as the header says, and is left out");
            }
            self.builder.files.reserve(bytes, format_args!("the element `{name}`"))?;
            take(row, number, self.builder)?;
        }
        Ok(())
    }
}

impl Element {
    /// Where the properties of one of these spellings are.
    fn find<const N: usize>(&self, spellings: &[[&str; N]]) -> Option<[usize; N]> {
        let place = |name: &str| self.scalars.iter().position(|(own, _)| own == name);
        let places =
            |names: &[&str; N]| names.iter().map(|name| place(name)).collect::<Option<Vec<_>>>()?.try_into().ok();
        spellings.iter().find_map(places)
    }

    fn find_list(&self, names: &[&str]) -> Option<usize> {
        self.lists.iter().position(|own| names.contains(&own.as_str()))
    }
}
