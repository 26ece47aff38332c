//! The element `vertex`.

use glam::{DVec3, Vec2, Vec3};

use super::Rows;
use super::table::{Element, Row};
use crate::load::LoadError;
use crate::load::meshes::shape::{Shape, linear};
use crate::load::meshes::warnings::short;
use crate::load::meshes::{Read, VERTEX_BYTES};

const POSITIONS: &[[&str; 3]] = &[["x", "y", "z"], ["px", "py", "pz"], ["posx", "posy", "posz"]];
const NORMALS: &[[&str; 3]] =
    &[["nx", "ny", "nz"], ["normalx", "normaly", "normalz"], ["normal_x", "normal_y", "normal_z"]];
const UVS: &[[&str; 2]] =
    &[["s", "t"], ["u", "v"], ["texture_u", "texture_v"], ["texture_s", "texture_t"], ["tx", "ty"]];
const COLORS: &[[&str; 3]] = &[
    ["red", "green", "blue"],
    ["diffuse_red", "diffuse_green", "diffuse_blue"],
    ["r", "g", "b"],
    ["diffuse_r", "diffuse_g", "diffuse_b"],
];
/// The first spherical harmonic of a Gaussian splat's colour, and its factor.
const SPLAT: (&[[&str; 3]], f32) = (&[["f_dc_0", "f_dc_1", "f_dc_2"]], 0.282_094_8);

/// How many other properties become attributes, and the names that they cannot have.
const MOST_FURTHER: usize = 8;
const TAKEN: &[&str] = &["position", "normal", "uv", "uv1", "uv2", "uv3", "color", "tangent"];

/// Where an element keeps its colour.
#[derive(Clone, Copy)]
pub(super) struct Colors {
    places: [usize; 3],
    /// The number that stands for 1.
    unit: Option<f64>,
}

impl Colors {
    pub fn of(element: &Element) -> Option<Self> {
        element.find(COLORS).map(|places| Self { places, unit: element.scalars[places[0]].1 })
    }

    pub fn raw(self, row: &Row) -> Vec3 {
        self.places.map(|place| row.scalars[place] as f32).into()
    }

    /// Turns the file's numbers into linear light. Their type does not always tell their range.
    pub fn convert(self, colors: &mut [Vec3]) {
        let most =
            colors.iter().filter(|color| color.is_finite()).fold(0.0, |most, color| color.max_element().max(most));
        let unit = match self.unit {
            None if most < 2.0 => 1.0,
            _ if most > 255.0 => 65535.0,
            _ => 255.0,
        };
        colors.iter_mut().for_each(|color| *color = linear(*color / unit));
    }
}

/// The vertices, with no indices.
pub(super) fn read(rows: &mut Rows) -> Read<Shape> {
    let element = rows.element;
    let position =
        element.find(POSITIONS).ok_or_else(|| LoadError::invalid("the element `vertex`", "has no x, y and z"))?;
    let (normal, uv, color, splat) =
        (element.find(NORMALS), element.find(UVS), Colors::of(element), element.find(SPLAT.0));
    let splat = splat.filter(|_| color.is_none());

    let triples = [Some(position), normal, color.map(|color| color.places)];
    let used: Vec<usize> = triples.into_iter().flatten().flatten().chain(uv.into_iter().flatten()).collect();
    let others = (0..element.scalars.len()).filter(|place| !used.contains(place) && splat.is_none());
    let (mut further, mut unused) = (Vec::new(), Vec::from_iter(element.lists.iter().map(|name| short(name))));
    for (place, name) in others.map(|place| (place, &element.scalars[place].0)) {
        if further.len() < MOST_FURTHER && !TAKEN.contains(&name.as_str()) {
            further.push(place);
        } else {
            unused.push(short(name));
        }
    }
    if splat.is_some() {
        rows.builder.warnings.add("the vertices are Gaussian splats, which are drawn as plain points");
    } else if !unused.is_empty() {
        unused.truncate(MOST_FURTHER);
        rows.builder.warnings.add(format_args!("properties of `vertex` are left out: {}", unused.join(", ")));
    }

    let scalars = further.iter().map(|&place| (element.scalars[place].0.clone(), Vec::new())).collect();
    let (mut shape, mut positions) = (Shape { scalars, ..Shape::default() }, Vec::new());
    // One that cannot be read keeps its place, so that the faces' indices stay right.
    let lost = Row { scalars: vec![f64::NAN; element.scalars.len()].into(), lists: Default::default() };
    rows.each(VERTEX_BYTES + 12 * further.len() as u64, |row, _, _| {
        let row = row.as_ref().unwrap_or(&lost);
        let number = |place: usize| row.scalars[place] as f32;
        positions.push(DVec3::from(position.map(|place| row.scalars[place])));
        shape.normals.extend(normal.map(|places| Vec3::from(places.map(number))));
        shape.uvs.extend(uv.map(|places| Vec2::from(places.map(number))));
        shape.colors.extend(color.map(|color| color.raw(row)));
        let of_splat =
            |places: [usize; 3]| (0.5 + SPLAT.1 * Vec3::from(places.map(number))).clamp(Vec3::ZERO, Vec3::ONE);
        shape.colors.extend(splat.map(of_splat).map(linear));
        shape.scalars.iter_mut().zip(&further).for_each(|((_, all), &place)| all.push(number(place)));
        Ok(())
    })?;
    color.inspect(|color| color.convert(&mut shape.colors));
    rows.builder.choose_origin(&positions);
    shape.positions = positions.into_iter().map(|position| (position - rows.builder.origin).as_vec3()).collect();
    Ok(shape)
}
