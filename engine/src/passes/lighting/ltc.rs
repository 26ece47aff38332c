//! The tables by which a rectangular light shines on a glossy surface, in the layout of three.js's `ltc_1` and `ltc_2`.
//!
//! `assets/ltc` fits GGX at 16 roughnesses for each of 16 slants, in numbers that change slowly from one to the next.

use std::sync::LazyLock;

use glam::{Mat3, UVec3, Vec3};

use crate::assets::{Buffer, Dimension, Filter, Format, Texture, TextureData};

const SIDE: u32 = 64;
const NODES: usize = 16;
/// For each node, six `i16` in 2048ths. Four are for each unit of GGX's alpha: the logarithms of the lobe's two widths,
/// its skew, and how far it leans from a mirror's ray. Then the share that is reflected, and Fresnel's part of that.
const FIT: &[u8; NODES * NODES * 12] = include_bytes!("ltc.bin");

/// Roughness runs across each, and `sqrt(1 - cosine)` of the viewing angle up.
pub(super) static TABLES: LazyLock<[Texture; 2]> = LazyLock::new(|| {
    let place = |index: u32| index as f32 / (SIDE - 1) as f32;
    [0, 1].map(|table| {
        let texels: Vec<_> =
            (0..SIDE * SIDE).map(|index| texels(place(index % SIDE), place(index / SIDE))[table]).collect();
        let levels = vec![Buffer::new(bytemuck::cast_slice(&texels).to_vec())];
        let blank = TextureData::blank(Dimension::Flat, UVec3::new(SIDE, SIDE, 1), Format::Rgba16Float);
        Texture::from_data(TextureData { levels, ..blank }).with_filter(Filter::Linear)
    })
});

fn texels(roughness: f32, slant: f32) -> [[f32; 4]; 2] {
    let [along, across, skew, lean, whole, grazing] = [0, 1, 2, 3, 4, 5].map(|number| fitted(number, roughness, slant));
    let alpha = roughness.max(0.03).powi(2);
    let shape =
        Mat3::from_cols(Vec3::X * alpha * along.exp(), Vec3::Y * alpha * across.exp(), Vec3::Z.with_x(alpha * skew));
    let to_cosine = (Mat3::from_rotation_y(alpha * lean - (1.0 - slant * slant).max(0.02).acos()) * shape).inverse();
    let Mat3 { x_axis: x, y_axis: y, z_axis: z } = to_cosine;
    [[x.x, x.z, z.x, z.z].map(|number| number / y.y), [whole, grazing, 0.0, 0.0]]
}

/// One of the six numbers, between the nodes.
fn fitted(number: usize, roughness: f32, slant: f32) -> f32 {
    let [(column, right), (row, up)] = [roughness, slant].map(|place| {
        let place = place * (NODES - 1) as f32;
        let first = (place as usize).min(NODES - 2);
        (first, place - first as f32)
    });
    let at =
        |row, column| f32::from(i16::from_le_bytes(FIT.as_chunks().0[6 * (row * NODES + column) + number])) / 2048.0;
    let in_row = |row| at(row, column) * (1.0 - right) + at(row, column + 1) * right;
    in_row(row) * (1.0 - up) + in_row(row + 1) * up
}
