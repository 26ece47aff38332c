//! The vertices and triangles that a shape is assembled from.

use glam::{Vec2, Vec3};

use crate::assets::{GeometryData, Group, Indices};
use crate::{Error, Geometry, Result};

/// The most vertices that one shape may have.
pub const MAX_VERTICES: u32 = 1 << 23;

/// Refuses a shape before anything is allocated for it. The count is a float, so that it cannot overflow.
pub(super) fn check_size(shape: &str, vertices: f64) -> Result<()> {
    if vertices <= f64::from(MAX_VERTICES) {
        return Ok(());
    }
    Err(Error::TooLarge(format!(
        "this {shape} would have {vertices:.0} vertices, and the limit is {MAX_VERTICES}: give it fewer segments"
    )))
}

/// The vertices in a sheet of so many cells each way.
pub(super) fn sheet_size(rows: u32, columns: u32) -> f64 {
    (f64::from(rows) + 1.0) * (f64::from(columns) + 1.0)
}

/// How far `step` is along `steps`, from 0 to 1.
pub(super) fn fraction(step: u32, steps: u32) -> f32 {
    step as f32 / steps as f32
}

pub(super) struct Vertex {
    pub position: Vec3,
    pub normal: Vec3,
    pub uv: Vec2,
}

/// The corners of one cell of a sheet. `next` is one column on, `below` is one row on.
#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub first: u32,
    pub next: u32,
    pub below: u32,
    pub opposite: u32,
}

impl Cell {
    /// The usual two triangles, which share the diagonal from `below` to `next`.
    pub fn halves(self) -> [[u32; 3]; 2] {
        [[self.first, self.below, self.next], [self.below, self.opposite, self.next]]
    }
}

/// A grid of vertices inside a [`Surface`], stored row by row.
#[derive(Clone, Copy)]
pub(super) struct Sheet {
    start: u32,
    rows: u32,
    columns: u32,
}

impl Sheet {
    pub fn cell(self, row: u32, column: u32) -> Cell {
        let first = self.start + row * (self.columns + 1) + column;
        let below = first + self.columns + 1;
        Cell { first, next: first + 1, below, opposite: below + 1 }
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |column| self.cell(row, column)))
    }
}

#[derive(Default)]
pub(super) struct Surface {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    /// Empty when every three vertices are a triangle.
    indices: Vec<u32>,
    groups: Vec<Group>,
}

impl Surface {
    pub fn len(&self) -> u32 {
        self.positions.len() as u32
    }

    pub fn push(&mut self, vertex: Vertex) {
        self.positions.push(vertex.position);
        self.normals.push(vertex.normal);
        self.uvs.push(vertex.uv);
    }

    /// Adds the vertices of `rows` by `columns` cells; `vertex` is given a row and a column.
    pub fn sheet(&mut self, rows: u32, columns: u32, vertex: impl Fn(u32, u32) -> Vertex) -> Sheet {
        let start = self.len();
        for row in 0..=rows {
            for column in 0..=columns {
                self.push(vertex(row, column));
            }
        }
        Sheet { start, rows, columns }
    }

    pub fn triangles(&mut self, triangles: impl IntoIterator<Item = [u32; 3]>) {
        triangles.into_iter().for_each(|corners| self.indices.extend_from_slice(&corners));
    }

    /// Adds a triangle with vertices of its own, all with the face's normal.
    pub fn facet(&mut self, corners: [Vec3; 3], uvs: [Vec2; 3]) {
        let normal = face_normal(corners);
        for (position, uv) in corners.into_iter().zip(uvs) {
            self.push(Vertex { position, normal, uv });
        }
    }

    /// Gives `material` to all that was added since the last group.
    pub fn end_group(&mut self, material: usize) {
        let end = if self.indices.is_empty() { self.len() } else { self.indices.len() as u32 };
        let start = self.groups.last().map_or(0, |group| group.range.end);
        self.groups.push(Group { range: start..end, material });
    }

    pub fn into_geometry(self) -> Geometry {
        let mut data = GeometryData::default();
        (data.indices, data.groups) = ((!self.indices.is_empty()).then(|| Indices::new(self.indices)), self.groups);
        data.set_attribute("position", self.positions.into());
        data.set_attribute("normal", self.normals.into());
        data.set_attribute("uv", self.uvs.into());
        Geometry::from_data(data)
    }
}

pub(super) fn face_normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or_zero()
}
