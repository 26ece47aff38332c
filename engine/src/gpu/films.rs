//! The moving textures that a renderer has drawn, which it moves on to each frame's time.

use foldhash::HashMap;

use crate::Error;
use crate::assets::{Moment, Texture, WeakTexture, fresh_id};

#[derive(Default)]
pub(crate) struct Films {
    /// Whether frames go to a screen, which does not wait for a decoder.
    pub is_live: bool,
    /// Whether the last frame showed one that goes by the frame's time.
    pub are_playing: bool,
    /// Whether it showed one whose picture had not come yet.
    pub are_late: bool,
    moment: Moment,
    drawn: HashMap<u64, WeakTexture>,
}

impl Films {
    /// Comes before a frame's passes, so that shadows and environments see the change.
    pub fn begin_frame(&mut self, seconds: f64, faults: &mut Vec<Error>) {
        self.moment = Moment { seconds, frame: fresh_id(), waits: !self.is_live };
        (self.are_playing, self.are_late) = (false, false);
        for texture in std::mem::take(&mut self.drawn).values().filter_map(WeakTexture::upgrade) {
            let stamp = texture.stamp();
            self.show(&texture, faults);
            // A new picture is uploaded if it is drawn, which brings it back here. So one out of use stops.
            if texture.stamp() != stamp {
                self.drawn.remove(&texture.id());
            }
        }
    }

    /// Does nothing for a still texture.
    pub(super) fn show(&mut self, texture: &Texture, faults: &mut Vec<Error>) {
        let Some(shown) = texture.show(self.moment, faults) else { return };
        self.are_playing |= shown.is_playing;
        self.are_late |= shown.is_late;
        self.drawn.insert(texture.id(), WeakTexture::of(texture));
    }
}

/// Has the browser copy a video's picture into the bound texture.
#[cfg(target_arch = "wasm32")]
pub(super) fn upload(
    gl: &glow::Context,
    data: &crate::assets::TextureData,
    video: &web_sys::HtmlVideoElement,
    has_mipmaps: bool,
) {
    use glow::{HasContext, TEXTURE_2D};
    const UNPACK_FLIP_Y: u32 = 0x9240;
    const UNPACK_PREMULTIPLY_ALPHA: u32 = 0x9241;
    let (internal, channels, kind) = super::texture::gl_format(data.format, data.srgb);
    // SAFETY: the browser takes the size from the element.
    unsafe {
        gl.pixel_store_bool(UNPACK_FLIP_Y, data.flip_y);
        gl.pixel_store_bool(UNPACK_PREMULTIPLY_ALPHA, data.premultiply_alpha);
        gl.tex_image_2d_with_html_video(TEXTURE_2D, 0, internal as i32, channels, kind, video);
        gl.pixel_store_bool(UNPACK_FLIP_Y, false);
        gl.pixel_store_bool(UNPACK_PREMULTIPLY_ALPHA, false);
        gl.tex_parameter_i32(TEXTURE_2D, glow::TEXTURE_MAX_LEVEL, if has_mipmaps { 1000 } else { 0 });
        if has_mipmaps {
            gl.generate_mipmap(TEXTURE_2D);
        }
    }
}
