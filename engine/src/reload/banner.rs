//! Errors, shown over the picture. The small font is its own, so that they show in programs that have no widgets.

use glam::UVec2;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::frame::Addon;
use crate::{Filter, Frame, Geometry, Image, Material, Result, Shader, Side, Source, Texture};

const PAPER: [u8; 4] = [38, 12, 16, 250];
const INK: [u8; 3] = [236, 232, 228];
const ERROR_INK: [u8; 3] = [255, 122, 112];
const HELP_INK: [u8; 3] = [132, 214, 255];

/// In points.
const MARGIN: f32 = 8.0;

#[derive(Default)]
struct Banner {
    text: String,
    /// What was last painted, for how much room, and the card and the material that show it.
    painted: Option<(String, UVec2, Geometry, Material)>,
}

impl Frame {
    /// Shows a message over this frame.
    pub(crate) fn show_error(&mut self, message: &str) {
        self.with_addon(|banner: &mut Banner, _| banner.text.extend([message.trim_end(), "\n\n"]));
    }
}

impl Addon for Banner {
    fn begin(&mut self) {
        self.text.clear();
    }

    fn finish(&mut self, frame: &mut Frame) {
        let margin = (MARGIN * frame.pixel_ratio()).round();
        // The lower half of the picture stays in sight.
        let room = (frame.size() / UVec2::new(1, 2)).saturating_sub(UVec2::new(2 * margin as u32, 0));
        self.painted.take_if(|(text, old_room, ..)| (&*text, *old_room) != (&self.text, room));
        if self.painted.is_none()
            && !self.text.is_empty()
            && let Ok(image) = paint(&self.text, room, frame.pixel_ratio())
        {
            let (width, height) = (image.width() as f32, image.height() as f32);
            let corners = [[0.0, 0.0, 0.0], [width, 0.0, 0.0], [0.0, height, 0.0], [width, height, 0.0]];
            let card = Geometry::new().with_attribute("position", corners).with_indices([0, 1, 2, 2, 1, 3]);
            card.set_attribute("uv", [[0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 0.0]]);
            let material =
                Material::shader(Shader::fragment(Source::builtin("the banner", include_str!("banner.frag"))))
                    .with("map", Texture::new(image).with_filter(Filter::Nearest).with_mipmaps(None))
                    .with_side(Side::Double)
                    .with_transparent(true);
            self.painted = Some((self.text.clone(), room, card, material));
        }
        if let Some((_, _, card, material)) = &self.painted {
            frame.overlay().draw(card, material, glam::vec3(margin, margin, 0.0));
        }
    }
}

/// `text` on a dark card no larger than `room`. Long lines wrap, and what does not fit is left to the terminal.
fn paint(text: &str, room: UVec2, pixel_ratio: f32) -> Result<Image> {
    let size = if pixel_ratio < 1.5 { RasterHeight::Size16 } else { RasterHeight::Size32 };
    let (cell_width, cell_height) = (get_raster_width(FontWeight::Regular, size), size.val());
    let columns = (room.x as usize / cell_width).saturating_sub(2).max(1);
    let rows = (room.y as usize / cell_height).saturating_sub(1).max(1);
    let wrap = |line: &str| {
        let (ink, letters) = (ink_of(line), line.replace('\t', "    ").chars().collect::<Vec<_>>());
        let pieces = letters.chunks(columns).map(<[char]>::to_vec).chain(letters.is_empty().then(Vec::new));
        pieces.map(|piece| (piece, ink)).collect::<Vec<_>>()
    };
    let lines: Vec<_> = text.trim_end().lines().flat_map(wrap).take(rows).collect();

    let longest = lines.iter().map(|(letters, _)| letters.len()).max().unwrap_or(0);
    let (width, height) = ((longest + 2) * cell_width, (lines.len() + 1) * cell_height);
    let mut pixels = vec![PAPER; width * height];
    for (row, (letters, ink)) in lines.iter().enumerate() {
        for (column, &letter) in letters.iter().enumerate() {
            let glyph = [letter, '?'].into_iter().find_map(|letter| get_raster(letter, FontWeight::Regular, size));
            let corner = (row * cell_height + cell_height / 2) * width + (column + 1) * cell_width;
            for (y, coverages) in glyph.iter().flat_map(|glyph| glyph.rows()).enumerate() {
                for (pixel, &coverage) in pixels[corner + y * width..].iter_mut().zip(coverages) {
                    for (channel, &ink) in pixel.iter_mut().zip(ink) {
                        *channel += (u32::from(ink - *channel) * u32::from(coverage) / 255) as u8;
                    }
                }
            }
        }
    }
    Image::new(width as u32, height as u32, pixels.into_flattened())
}

fn ink_of(line: &str) -> [u8; 3] {
    match line.trim_start_matches([' ', '|', '=']) {
        line if line.starts_with("error") || line.starts_with('^') => ERROR_INK,
        line if line.starts_with("help") => HELP_INK,
        _ => INK,
    }
}
