//! MP4 and WebM, through the `ffmpeg` on the path.

use std::fs::File;
use std::io::{Error, ErrorKind, Read, Result, Seek, Write};
use std::process::{Child, Command, Stdio};

use crate::Image;

/// Converts with the matrix and to the range that the tags name. The transfer is sRGB's, since that is what was drawn:
/// some browsers would brighten a film that claimed BT.709's.
const COLORS: &str = "-vf scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,\
    setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1 \
    -color_range tv -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Codec {
    /// In MP4. It has no alpha, and only even sizes.
    H264,
    /// In WebM.
    Vp9,
}

impl Codec {
    fn encoder(self) -> &'static str {
        if self == Self::H264 { "libx264" } else { "libvpx-vp9" }
    }

    fn options(self) -> &'static str {
        match self {
            Self::H264 => "-pix_fmt yuv420p -crf 16 -movflags +faststart -f mp4",
            Self::Vp9 => "-pix_fmt yuva420p -crf 20 -b:v 0 -cpu-used 3 -row-mt 1 -auto-alt-ref 0 -f webm",
        }
    }

    /// Fails unless there is an ffmpeg that writes it.
    pub fn find(self) -> Result<()> {
        const HELP: &str = "help: install it from ffmpeg.org or with your package manager, or write a .gif or an .apng";
        let listed = Command::new("ffmpeg").args(["-hide_banner", "-encoders"]).output().map_err(|error| {
            let cause = match error.kind() {
                ErrorKind::NotFound => "is not on the PATH".into(),
                _ => format!("does not start: {error}"),
            };
            Error::new(error.kind(), format!("a film needs ffmpeg, which {cause}\n{HELP}"))
        })?;
        let encoder = self.encoder();
        match String::from_utf8_lossy(&listed.stdout).split_whitespace().any(|word| word == encoder) {
            true => Ok(()),
            false => Err(Error::other(format!("the ffmpeg on the PATH has no {encoder} encoder\n{HELP}"))),
        }
    }
}

/// A running ffmpeg. It never learns the film's name, so it cannot take that for an option or a protocol.
pub(super) struct Film {
    codec: Codec,
    size: (u32, u32),
    ffmpeg: Child,
    complaints: File,
    has_warned: bool,
    /// Where ffmpeg writes, and the spool that this is copied to in the end.
    #[cfg(not(target_os = "linux"))]
    output: (tempfile::TempPath, File),
}

impl Film {
    pub fn start(codec: Codec, spool: File, first: &Image, fps: f32) -> Result<Self> {
        let size = (first.width(), first.height());
        let (width, height) = if codec == Codec::H264 { even(size) } else { size };
        let arguments = format!(
            "-v error -y -f rawvideo -pix_fmt rgba -s {width}x{height} -framerate {fps} -i pipe:0 {COLORS} \
             -fflags +bitexact -flags +bitexact -c:v {} {}",
            codec.encoder(),
            codec.options()
        );
        let (mut command, complaints) = (Command::new("ffmpeg"), tempfile::tempfile()?);
        command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stderr(complaints.try_clone()?);
        // ffmpeg opens an MP4 a second time, by name. Linux has a name even for a file that has none.
        #[cfg(target_os = "linux")]
        command.arg("file:/dev/stdout").stdout(spool);
        #[cfg(not(target_os = "linux"))]
        let output = (tempfile::NamedTempFile::new()?.into_temp_path(), spool);
        #[cfg(not(target_os = "linux"))]
        command.arg(&output.0);
        Ok(Self {
            codec,
            size,
            ffmpeg: command.spawn()?,
            complaints,
            has_warned: false,
            #[cfg(not(target_os = "linux"))]
            output,
        })
    }

    pub fn push(&mut self, mut image: Image, index: u32) -> Result<()> {
        super::check_size(&image, self.size, index)?;
        if image.pixels_mut().iter().any(|pixel| pixel[3] < u8::MAX) {
            match self.codec {
                Codec::Vp9 => bleed(&mut image),
                Codec::H264 => {
                    if !std::mem::replace(&mut self.has_warned, true) {
                        log::warn!("an .mp4 has no alpha, so what is transparent is black in it; a .webm keeps alpha");
                    }
                    lay_over_black(&mut image);
                }
            }
        }
        let rgba = if self.codec == Codec::H264 { padded(image) } else { image.into_rgba() };
        let written = self.ffmpeg.stdin.as_mut().ok_or(ErrorKind::BrokenPipe)?.write_all(&rgba);
        written.or_else(|error| self.wait().and(Err(error)))
    }

    pub fn finish(mut self) -> Result<()> {
        self.wait()?;
        #[cfg(not(target_os = "linux"))]
        std::io::copy(&mut File::open(&self.output.0)?, &mut self.output.1)?;
        Ok(())
    }

    /// Closes ffmpeg's input, and fails in its words if it does.
    fn wait(&mut self) -> Result<()> {
        let (status, mut said) = (self.ffmpeg.wait()?, Vec::new());
        self.complaints.rewind()?;
        (&self.complaints).take(2000).read_to_end(&mut said)?;
        let failure = || Error::other(format!("ffmpeg failed ({status}): {}", String::from_utf8_lossy(&said).trim()));
        // Some releases end with 0 even though the disk was full.
        if status.success() && !String::from_utf8_lossy(&said).contains("Error") { Ok(()) } else { Err(failure()) }
    }
}

impl Drop for Film {
    fn drop(&mut self) {
        _ = self.ffmpeg.kill();
        _ = self.ffmpeg.wait();
    }
}

fn even((width, height): (u32, u32)) -> (u32, u32) {
    (width.next_multiple_of(2), height.next_multiple_of(2))
}

/// With its last column or row repeated, where their number is odd.
fn padded(image: Image) -> Vec<u8> {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut rgba = Vec::with_capacity(4 * (width + 1) * (height + 1));
    let rows = image.rgba().chunks_exact(4 * width);
    for row in rows.clone().chain(rows.rev().take(height % 2)) {
        rgba.extend_from_slice(row);
        rgba.extend_from_slice(&row[4 * (width - width % 2)..]);
    }
    rgba
}

fn lay_over_black(image: &mut Image) {
    for pixel in image.pixels_mut() {
        let [r, g, b, _] = pixel.map(|channel| ((u16::from(channel) * u16::from(pixel[3]) + 127) / 255) as u8);
        *pixel = [r, g, b, u8::MAX];
    }
}

/// Gives the empty pixels around a shape its colour. A codec mixes neighbours, and their black would seep into the edge.
fn bleed(image: &mut Image) {
    const REACH: u32 = 4;
    let (width, pixels) = (image.width() as usize, image.pixels_mut());
    let mut is_colored: Vec<bool> = pixels.iter().map(|pixel| pixel[3] > 0).collect();
    let mut front: Vec<usize> = (0..pixels.len()).filter(|&at| is_colored[at]).collect();
    for _ in 0..REACH {
        for at in std::mem::take(&mut front) {
            let [r, g, b, _] = pixels[at];
            let (left, right) = (at - usize::from(at % width > 0), at + usize::from(at % width + 1 < width));
            for beside in [left, right, at.wrapping_sub(width), at + width] {
                if is_colored.get(beside) == Some(&false) {
                    (pixels[beside], is_colored[beside]) = ([r, g, b, 0], true);
                    front.push(beside);
                }
            }
        }
    }
}
