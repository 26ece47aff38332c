//! What stands in for a texture that a weak driver cannot hold.

use glam::UVec3;

use super::Limits;
use crate::Error;
use crate::assets::{Buffer, Component, Dimension, Filter, Format, TextureData};
use crate::platform::Ability;

impl Limits {
    /// How the GPU stores a texture: a target of half floats gets bytes where it cannot draw to those.
    pub(super) fn format_of(&self, data: &TextureData) -> Format {
        let has_floats = self.draws_to_float && (self.filters_float || data.sampler.mag == Filter::Nearest);
        let format = if data.may_be_coarser && !has_floats { Format::Rgba16Float } else { data.format };
        match format {
            _ if self.draws_to_half || !data.levels.is_empty() => format,
            Format::R16Float => Format::R8,
            Format::Rg16Float => Format::Rg8,
            Format::Rgba16Float => Format::Rgba8,
            other => other,
        }
    }

    /// How many times a picture must be halved to fit. Numbers that are no picture would be spoilt, and stay whole.
    pub(super) fn halvings(&self, data: &TextureData) -> u32 {
        let side = match data.dimension {
            _ if !Ability::Textures.is_enabled()
                || data.levels.is_empty()
                || !matches!(data.format, Format::Rgba8 | Format::Rgba16Float) =>
            {
                return 0;
            }
            Dimension::Flat | Dimension::Array => self.texture_size,
            Dimension::Cube => self.cube_size,
            Dimension::Volume => return 0,
        };
        (0..31).find(|halvings| data.size.truncate().max_element() >> halvings <= side).unwrap_or(0)
    }

    /// What is uploaded in place of `data`, and the warning that says so. `None` where it fits as it is.
    pub(super) fn reduced(&self, data: &TextureData) -> Option<(TextureData, Error)> {
        if !Ability::Textures.is_enabled() {
            return None;
        }
        let format = self.format_of(data);
        if format != data.format {
            let warning = if format == Format::Rgba16Float {
                "this driver cannot draw to 32-bit floats or cannot filter them, so half floats stand in"
            } else {
                "this driver cannot draw to half floats, so values outside 0 to 1, such as bright light, are lost"
            };
            return Some((TextureData { format, ..data.clone() }, Error::Reduced(warning.into())));
        }
        let small = (0..self.halvings(data)).fold(None, |small, _| Some(halved(small.as_ref().unwrap_or(data))))?;
        let warning = scaled_down(data.size, small.size);
        Some((small, warning))
    }
}

pub(super) fn scaled_down(UVec3 { x, y, .. }: UVec3, UVec3 { x: width, y: height, .. }: UVec3) -> Error {
    Error::Reduced(format!("a picture of {x}x{y} is too large for this driver, and is scaled down to {width}x{height}"))
}

/// The next mipmap: the one that came with it, or else the mean of each two by two pixels.
fn halved(data: &TextureData) -> TextureData {
    let size = (data.size >> UVec3::new(1, 1, 0)).max(UVec3::ONE);
    if data.levels.len() > 1 {
        return TextureData { size, levels: data.levels[1..].to_vec(), ..data.clone() };
    }
    let (bytes, [width, height, layers]) = (&data.levels[0].bytes, data.size.to_array().map(|side| side as usize));
    let component = match bytes.len() / (4 * width * height * layers).max(1) {
        1 => Component::U8,
        2 => Component::F16,
        _ => Component::F32,
    };
    let number =
        |index: usize| bytes.chunks_exact(component.size()).nth(index).map_or(0.0, |bytes| component.read(bytes).0);
    let mut small = Vec::with_capacity(bytes.len() / 4);
    for row in 0..size.y as usize * layers {
        let (layer, y) = (row / size.y as usize, row % size.y as usize);
        let rows = [2 * y, (2 * y + 1).min(height - 1)].map(|y| (layer * height + y) * width);
        for (x, channel) in (0..4 * size.x as usize).map(|index| (index / 4, index % 4)) {
            let pair = |row: usize| [2 * x, (2 * x + 1).min(width - 1)].map(|x| number(4 * (row + x) + channel));
            let mean = rows.map(pair).as_flattened().iter().sum::<f32>() / 4.0;
            match component {
                Component::U8 => small.push((mean + 0.5) as u8),
                _ => small.extend(mean.to_ne_bytes()),
            }
        }
    }
    TextureData { size, levels: vec![Buffer::new(small)], ..data.clone() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Texture;

    #[test]
    fn halving_takes_the_mean_of_bytes_and_of_floats() {
        let bytes = [[255_u8, 0, 0, 255], [0, 0, 255, 255], [9; 4]];
        let small = halved(&Texture::data(3, 1, Format::Rgba8, bytes.as_flattened()).unwrap().read());
        assert_eq!((small.size, &small.levels[0].bytes[..]), (UVec3::ONE, &[128, 0, 128, 255][..]));

        let floats = [[8.0_f32; 4], [0.0; 4], [0.0; 4], [2.0; 4]];
        let small = halved(&Texture::data(2, 2, Format::Rgba16Float, floats.as_flattened()).unwrap().read());
        assert_eq!(bytemuck::pod_collect_to_vec::<u8, f32>(&small.levels[0].bytes), [2.5; 4]);
    }
}
