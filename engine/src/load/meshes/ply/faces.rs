//! The elements that join vertices: `face`, `tristrips` and `edge`. They may come before the vertices.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::Rows;
use super::vertices::Colors;
use crate::load::LoadError;
use crate::load::meshes::shape::Shape;
use crate::load::meshes::{Builder, Read, TRIANGLE_BYTES};

#[derive(Default)]
pub(super) struct Faces {
    /// The vertex of each corner of each face.
    corners: Vec<u32>,
    /// For each face: its number in the file, where its corners end, and which picture it shows.
    faces: Vec<(usize, usize, usize)>,
    /// For each corner, if the faces have their own.
    uvs: Vec<Vec2>,
    colors: Vec<Vec3>,
}

/// One that is negative or has a fraction is out of any range.
fn index(number: f64) -> u32 {
    if number >= 0.0 && number.fract() == 0.0 { number as u32 } else { u32::MAX }
}

impl Faces {
    pub fn read(&mut self, rows: &mut Rows) -> Read<()> {
        let element = rows.element;
        let list = element.find_list(&["vertex_indices", "vertex_index"]);
        let list = list.or_else(|| element.lists.iter().position(|name| name != "texcoord"));
        let list = list.ok_or_else(|| LoadError::invalid("the element `face`", "has no list of vertex indices"))?;
        let (uvs, color, picture) =
            (element.find_list(&["texcoord"]), Colors::of(element), element.find(&[["texnumber"]]));
        let first_color = self.corners.len();
        rows.each(0, |row, number, builder| {
            let Some(row) = row else { return Ok(()) };
            let corners = &row.lists[list];
            let pieces = corners.len().saturating_sub(2).max(1) as u64;
            builder
                .files
                .reserve(pieces * TRIANGLE_BYTES * if uvs.is_some() || color.is_some() { 2 } else { 1 }, "the faces")?;
            if element.name == "tristrips" {
                self.add_strips(corners, number);
                return Ok(());
            }
            let (start, end) = (self.corners.len(), self.corners.len() + corners.len());
            self.corners.extend(corners.iter().copied().map(index));
            self.faces.push((number, end, picture.map_or(0, |[place]| row.scalars[place] as usize)));
            if let Some(uvs) = uvs.map(|place| &row.lists[place]).filter(|uvs| !uvs.is_empty()) {
                self.uvs.resize(start, Vec2::ZERO);
                self.uvs
                    .extend(uvs.as_chunks().0.iter().take(corners.len()).map(|&[u, v]| Vec2::new(u as f32, v as f32)));
            }
            if let Some(color) = color {
                self.colors.resize(start, Vec3::ONE);
                self.colors.resize(end, color.raw(&row));
            }
            Ok(())
        })?;
        color.inspect(|color| color.convert(self.colors.get_mut(first_color..).unwrap_or_default()));
        Ok(())
    }

    /// Strips with -1 between them.
    fn add_strips(&mut self, corners: &[f64], number: usize) {
        for strip in corners.split(|&corner| corner < 0.0) {
            for (place, three) in strip.windows(3).enumerate() {
                let order = if place.is_multiple_of(2) { [0, 1, 2] } else { [1, 0, 2] };
                self.corners.extend(order.map(|corner| index(three[corner])));
                self.faces.push((number, self.corners.len(), 0));
            }
        }
    }

    /// A shape for each of the file's `pictures` that is shown, with that picture's number.
    pub fn into_shapes(mut self, vertices: &Shape, pictures: usize, builder: &mut Builder) -> Vec<(Shape, usize)> {
        let count = vertices.positions.len();
        // What belongs to a corner or a face needs a vertex for each corner.
        let by_corner = !(self.uvs.is_empty() && self.colors.is_empty());
        let mut by_picture = BTreeMap::<usize, Vec<_>>::new();
        let mut start = 0;
        for &(number, end, picture) in &self.faces {
            let (corners, place) = (std::mem::replace(&mut start, end)..end, format_args!("face {number}"));
            if self.corners[corners.clone()].iter().any(|&vertex| vertex as usize >= count) {
                builder.warnings.count(place, "has an index of a vertex that the file lacks, and is left out");
                self.corners[corners].fill(0);
            } else if corners.len() < 3 {
                builder.warnings.count(place, "has too few corners, and is left out");
            } else {
                by_picture.entry(if picture < pictures { picture } else { 0 }).or_default().push(corners);
            }
        }
        if by_picture.is_empty() {
            return Vec::new();
        }

        let mut all = vertices.gather(&if by_corner { self.corners.clone() } else { (0..count as u32).collect() });
        if !self.uvs.is_empty() {
            self.uvs.resize(self.corners.len(), Vec2::ZERO);
            all.uvs = self.uvs;
        }
        if !self.colors.is_empty() {
            self.colors.resize(self.corners.len(), Vec3::ONE);
            all.colors = self.colors;
        }
        let shapes = by_picture.into_iter().map(|(picture, faces)| {
            all.indices.clear();
            let mut corners = Vec::new();
            for range in faces {
                corners.clear();
                corners.extend(range.map(|corner| if by_corner { corner as u32 } else { self.corners[corner] }));
                // three.js cuts a quad between its second and fourth corners.
                if corners.len() == 4 {
                    corners.rotate_left(1);
                }
                all.add_polygon(&corners, &mut builder.warnings, "the element `face`");
            }
            (all.subset(&all.indices), picture)
        });
        shapes.collect()
    }
}

pub(super) fn read_edges(rows: &mut Rows, edges: &mut Vec<[u32; 2]>) -> Read<()> {
    let ends = rows.element.find(&[["vertex1", "vertex2"], ["v1", "v2"]]);
    rows.each(TRIANGLE_BYTES, |row, _, _| {
        let Some(row) = row else { return Ok(()) };
        match (ends, row.lists.first()) {
            (Some(ends), _) => edges.push(ends.map(|place| index(row.scalars[place]))),
            (None, Some(list)) => edges.extend(list.windows(2).map(|pair| [index(pair[0]), index(pair[1])])),
            (None, None) => edges.push([u32::MAX; 2]),
        }
        Ok(())
    })
}
