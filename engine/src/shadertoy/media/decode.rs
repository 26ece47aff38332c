//! The files that a channel can hold.

use std::f32::consts::{PI, TAU};
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Arc;

use glam::{Vec3, vec3};
use image::ImageDecoder;

use super::sound::Sound;
use super::{Decoded, Medium};
use crate::load::Files;
use crate::{Format, Image, LoadError, Result, Texture};

type Read<T> = Result<T, LoadError>;

pub(super) fn file(files: &Files, medium: Medium, path: &Path) -> Read<Decoded> {
    let name = path.to_string_lossy();
    #[cfg(feature = "video")]
    if matches!(medium, Medium::Picture | Medium::Video)
        && let Some(film) = Texture::read_film(path, files.limits.decoded_bytes / 8).map_err(unfit(path, "a video"))?
    {
        files.note(path);
        files.limits.check_image(film.size().x, film.size().y, &name)?;
        return Ok(Decoded::Texture(film));
    }
    Ok(match medium {
        Medium::Picture | Medium::Video => Decoded::Texture(Texture::new(picture(files, path)?)),
        Medium::Cube => Decoded::Texture(cube(files, path)?),
        Medium::Volume => Decoded::Texture(volume(&files.read_path(path, &name)?).map_err(unfit(path, "a volume"))?),
        Medium::Sound => {
            let bytes = files.read_path(path, &name)?;
            files.reserve(4 * bytes.len() as u64, &name)?;
            Decoded::Sound(Arc::new(Sound::from_wav(&bytes).map_err(unfit(path, "a WAV file"))?))
        }
    })
}

fn unfit<E: std::fmt::Display>(path: &Path, what: &str) -> impl Fn(E) -> LoadError {
    let name = path.file_name().unwrap_or_default().display();
    move |reason| LoadError::invalid(format!("`{name}`"), format!("cannot be read as {what}: {reason}"))
}

fn picture(files: &Files, path: &Path) -> Read<Image> {
    pixels_of(files, &files.read_path(path, &path.to_string_lossy())?, path)
}

pub(super) fn pixels_of(files: &Files, bytes: &[u8], path: &Path) -> Read<Image> {
    let name = path.to_string_lossy();
    if let Ok((width, height)) = Image::decoder(bytes).map(|header| header.dimensions()) {
        files.limits.check_image(width, height, &name)?;
        files.reserve(4 * u64::from(width) * u64::from(height), &name)?;
    }
    Image::from_bytes(bytes).map_err(unfit(path, "a picture"))
}

/// The site names the faces `sky.png`, `sky_1.png` to `sky_5.png`. A picture that is alone is a panorama.
fn cube(files: &Files, path: &Path) -> Read<Texture> {
    let mut faces = vec![picture(files, path)?];
    let [stem, end] = [path.file_stem(), path.extension()].map(|part| part.unwrap_or_default().to_string_lossy());
    for face in 1..6 {
        let name = format!("{stem}_{face}.{end}");
        match files.admit(path.parent().unwrap_or(path), &name).and_then(|path| picture(files, &path)) {
            Ok(picture) => faces.push(picture),
            Err(LoadError::Unreadable { reason, .. }) if reason.kind() == ErrorKind::NotFound && face == 1 => break,
            Err(LoadError::Unreadable { reason, .. }) => {
                return Err(unfit(path, "a cube map")(format!("`{name}`: {reason}")));
            }
            Err(other) => return Err(other),
        }
    }
    match <[Image; 6]>::try_from(faces) {
        Ok(faces) => Texture::cube(faces),
        Err(alone) => panorama(&alone[0]),
    }
    .map_err(unfit(path, "a cube map"))
}

fn panorama(picture: &Image) -> Result<Texture> {
    let (width, height) = (picture.width(), picture.height());
    painted_cube((width / 4).clamp(16, 1024), |ray| {
        let (across, down) = (ray.z.atan2(ray.x) / TAU + 0.5, ray.y.acos() / PI);
        let at = |share: f32, side: u32| ((share * side as f32) as u32).min(side - 1);
        picture.pixel(at(across, width), at(down, height)).unwrap_or_default()
    })
}

/// A cube map of the colour in each direction.
pub(super) fn painted_cube(side: u32, color: impl Fn(Vec3) -> [u8; 4]) -> Result<Texture> {
    let face = |face: usize| {
        Image::from_fn(side, side, |x, y| {
            let [u, v] = [x, y].map(|at| (2 * at + 1) as f32 / side as f32 - 1.0);
            let rays = [(1.0, -v, -u), (-1.0, -v, u), (u, 1.0, v), (u, -1.0, -v), (u, -v, 1.0), (-u, -v, -1.0)];
            color(vec3(rays[face].0, rays[face].1, rays[face].2).normalize())
        })
    };
    Texture::cube([face(0)?, face(1)?, face(2)?, face(3)?, face(4)?, face(5)?])
}

/// The site's own format: a signature, three sizes, the channels, a layout and a kind of number, and then the numbers.
fn volume(bytes: &[u8]) -> Result<Texture, String> {
    let (header, data) = bytes.split_first_chunk::<20>().ok_or("it is shorter than its header")?;
    let [_, width, height, depth, form] = std::array::from_fn(|word| u32::from_le_bytes(header.as_chunks().0[word]));
    let (channels, is_float) = match form.to_le_bytes() {
        [channels @ 1..=4, _, number @ (0 | 10), 0] => (usize::from(channels), number == 10),
        _ => return Err("it is not in Shadertoy's format, of 1 to 4 channels of bytes or floats".into()),
    };
    let formats =
        [[Format::R8, Format::Rg8, Format::Rgba8], [Format::R32Float, Format::Rg32Float, Format::Rgba32Float]];
    let format = formats[usize::from(is_float)][channels.min(3) - 1];
    fn padded<T: Copy>(numbers: Vec<T>, channels: usize, one: T) -> Vec<T> {
        if channels == 3 {
            numbers.as_chunks().0.iter().flat_map(|&[r, g, b]| [r, g, b, one]).collect()
        } else {
            numbers
        }
    }
    let texture = if is_float {
        let floats = data.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect();
        Texture::volume(width, height, depth, format, &padded(floats, channels, 1.0))
    } else {
        Texture::volume(width, height, depth, format, &padded(data.to_vec(), channels, u8::MAX))
    };
    texture.map_err(|error| error.to_string())
}

fn pixels(texture: &Texture) -> Vec<u8> {
    texture.read().levels.first().map(|level| level.bytes.clone()).unwrap_or_default()
}

/// The site keeps its grey pictures in the red channel alone.
pub(super) fn red_of(picture: &Texture) -> Result<Decoded> {
    let red: Vec<u8> = pixels(picture).into_iter().step_by(4).collect();
    Texture::data(picture.size().x, picture.size().y, Format::R8, &red).map(Decoded::Texture)
}

/// With each face flipped as well, that turns a cube map upside down.
pub(super) fn swap_floor_and_ceiling(cube: &Texture) -> Result<()> {
    let pixels = pixels(cube);
    let mut faces: Vec<_> = pixels.chunks(pixels.len() / 6).collect();
    faces.swap(2, 3);
    cube.set_data(&faces.concat())
}
