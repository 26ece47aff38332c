//! A long array that shaders index, kept in a texture since ES 3.0 has no storage buffers.

use glow::{HasContext, PixelUnpackData};

use super::Gpu;
use super::device::{GlTexture, Owned};
use crate::{Error, Result};

/// Texels of four 32-bit words, [`Table::WIDTH`] to a row.
#[derive(Default)]
pub(crate) struct Table {
    texture: Option<Owned<GlTexture>>,
    rows: usize,
}

impl Table {
    /// A multiple of three, so that no placement is split between rows. `merged.glsl` has the same number.
    pub const WIDTH: usize = 1536;

    pub fn has_room_for(&self, texels: usize) -> bool {
        texels <= self.rows * Self::WIDTH
    }
}

impl Gpu {
    /// Replaces all that the table holds.
    pub fn fill_table(&mut self, table: &mut Table, texels: &[[u32; 4]]) -> Result<()> {
        if table.texture.is_none() || !table.has_room_for(texels.len()) {
            let (needed, most) = (texels.len().div_ceil(Table::WIDTH).max(1), self.limits.texture_size as usize);
            if needed > most {
                return Err(Error::TooLarge("there are too many objects for one data texture".into()));
            }
            let (gl, texture, rows) = (&self.device.gl, self.device.create()?, (needed + needed / 4).min(most));
            self.bound.bind_texture(gl, 0, glow::TEXTURE_2D, &texture, true);
            let (internal, width, none) = (glow::RGBA32UI as i32, Table::WIDTH as i32, PixelUnpackData::Slice(None));
            // SAFETY: no data is passed.
            unsafe {
                gl.tex_image_2d(
                    glow::TEXTURE_2D,
                    0,
                    internal,
                    width,
                    rows as i32,
                    0,
                    glow::RGBA_INTEGER,
                    glow::UNSIGNED_INT,
                    none,
                );
                gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MIN_FILTER, glow::NEAREST as i32);
                gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            }
            *table = Table { texture: Some(texture), rows };
        }
        let (whole_rows, rest) = texels.split_at(texels.len() - texels.len() % Table::WIDTH);
        self.write_table(table, 0, whole_rows);
        self.write_table(table, whole_rows.len(), rest);
        Ok(())
    }

    /// Overwrites part of one row, or whole rows, from the texel `start` on.
    pub fn write_table(&mut self, table: &Table, start: usize, texels: &[[u32; 4]]) {
        let Some(texture) = table.texture.as_ref().filter(|_| !texels.is_empty()) else { return };
        let gl = &self.device.gl;
        self.bound.bind_texture(gl, 0, glow::TEXTURE_2D, texture, true);
        let width = texels.len().min(Table::WIDTH);
        let [x, y, width, height] =
            [start % Table::WIDTH, start / Table::WIDTH, width, texels.len() / width].map(|n| n as i32);
        let data = PixelUnpackData::Slice(Some(bytemuck::cast_slice(texels)));
        // SAFETY: width times height is at most the slice's length.
        unsafe {
            gl.tex_sub_image_2d(glow::TEXTURE_2D, 0, x, y, width, height, glow::RGBA_INTEGER, glow::UNSIGNED_INT, data)
        }
    }

    pub fn bind_table(&mut self, unit: u32, table: &Table) {
        if let Some(texture) = &table.texture {
            self.bound.bind_texture(&self.device.gl, unit, glow::TEXTURE_2D, texture, false);
        }
    }
}
