//! A video on the desktop, decoded by the `ffmpeg` on the path.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, TryRecvError};

use glam::UVec2;

use super::{Picture, Timeline};
use crate::assets::{Buffer, Image};
use crate::{Error, Result};

/// Up to this many seconds ahead, decoding on is quicker than starting anew.
const NEAR: f64 = 2.0;
/// How many pictures are decoded before they are wanted.
const AHEAD: usize = 3;

pub(super) struct Player {
    video: Arc<Video>,
    decoder: Option<Decoder>,
    /// One from the start, made ready as the end comes near.
    encore: Option<Decoder>,
    shown: usize,
}

/// What is known of a file before it is decoded.
struct Video {
    /// The arguments that name it.
    input: Vec<OsString>,
    timeline: Timeline,
    /// When its first picture is, if its container can seek exactly.
    seeks_from: Option<f64>,
    matrix: &'static str,
    /// One that is needed in place of ffmpeg's own.
    codec: Option<&'static str>,
}

struct Decoder {
    process: Child,
    pictures: Receiver<Picture>,
    first: usize,
    /// The index of the picture that comes next.
    next: usize,
}

impl Clone for Player {
    fn clone(&self) -> Self {
        Self { video: self.video.clone(), decoder: None, encore: None, shown: self.shown }
    }
}

impl Player {
    pub fn open(path: &Path, container: &str) -> Result<(Self, Picture)> {
        let video = Arc::new(Video::probe(path, container)?);
        let mut decoder = video.decode_from(0)?;
        let first = decoder.take(true).map_err(|_| {
            let most = Image::MAX_SIDE;
            Error::Image(format!(
                "ffmpeg gets no picture of up to {most} pixels a side from it; `ffmpeg -i FILE` may say why"
            ))
        })?;
        Ok((Self { video, decoder: Some(decoder), encore: None, shown: 0 }, first))
    }

    pub fn seconds(&self) -> Option<f64> {
        Some(self.video.timeline.seconds)
    }

    /// The picture for this time if it is another than the last, and whether a later one is yet to come.
    pub fn show(&mut self, seconds: f64, waits: bool) -> Result<(Option<Picture>, bool)> {
        let Timeline { starts, seconds: end } = &self.video.timeline;
        let wanted = self.video.timeline.index_at(seconds);
        if wanted == self.shown {
            return Ok((None, false));
        }
        // One that is still seeking is given time, or a slow seek would never end.
        let reaches = |decoder: &Decoder| {
            let is_seeking = !waits && decoder.next == decoder.first;
            decoder.next <= wanted && (is_seeking || starts[wanted] - starts[decoder.next] < NEAR)
        };
        let ready = self.decoder.take().filter(reaches).or_else(|| self.encore.take().filter(reaches));
        let decoder = self.decoder.insert(ready.map_or_else(|| self.video.decode_from(wanted), Ok)?);
        if !waits && self.encore.is_none() && end - starts[wanted] < NEAR / 2.0 {
            self.encore = Some(self.video.decode_from(0)?);
        }
        let mut latest = None;
        while decoder.next <= wanted {
            match decoder.take(waits) {
                Ok(picture) => (latest, self.shown) = (Some(picture), decoder.next - 1),
                Err(TryRecvError::Empty) => return Ok((latest, true)),
                // A file that is cut short holds its last picture.
                Err(TryRecvError::Disconnected) => (decoder.next, self.shown) = (wanted + 1, wanted),
            }
        }
        Ok((latest, false))
    }
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-nostdin", "-hide_banner", "-nostats"]).stdin(Stdio::null());
    command
}

fn not_run(error: std::io::Error) -> Error {
    Error::Image(match error.kind() {
        ErrorKind::NotFound => {
            "a video is decoded by `ffmpeg`, which is not on the path; install it, or use a GIF".into()
        }
        _ => format!("`ffmpeg` could not be run: {error}"),
    })
}

impl Video {
    /// Lists the packets, which gives the time of each picture without decoding it.
    fn probe(path: &Path, container: &str) -> Result<Self> {
        // With its protocol and its format given, no name is an option or a URL, and no content is a playlist.
        let mut name = OsString::from("file:");
        name.push(std::path::absolute(path).map_err(Error::file(path))?);
        let options = ["-protocol_whitelist", "file", "-f", container, "-i"];
        let input: Vec<_> = options.into_iter().map(OsString::from).chain([name]).collect();
        let listing = ["-map", "0:V:0", "-c", "copy", "-f", "framecrc", "-"];
        let output = ffmpeg().args(&input).args(listing).output().map_err(not_run)?;
        let log = String::from_utf8_lossy(&output.stderr).to_lowercase();
        let Some(stream) = log.lines().find(|line| line.trim().starts_with("stream #0") && line.contains("video:"))
        else {
            let cause =
                if log.contains("audio:") { "it has only sound" } else { log.lines().last().unwrap_or_default() };
            return Err(Error::Image(format!("ffmpeg finds no video in it: {cause}")));
        };
        let packets = String::from_utf8_lossy(&output.stdout);
        let (timeline, first) = timeline(&packets)
            .ok_or_else(|| Error::Image("the video is damaged: ffmpeg finds no picture in it".into()))?;

        if stream.contains("smpte2084") || stream.contains("arib-std-b67") {
            log::warn!("{}: the video is HDR, and looks pale; convert it to SDR", path.display());
        }
        // Where the file does not say, browsers take HD for BT.709, and ffmpeg would take BT.601.
        let is_tagged =
            ["bt709", "bt470", "bt2020", "smpte", "fcc", "ycgco", "gbr"].iter().any(|tag| stream.contains(tag));
        let height =
            packets.lines().find_map(|line| line.strip_prefix("#dimensions")?.rsplit('x').next()?.parse::<u32>().ok());
        let matrix = if !is_tagged && height >= Some(720) { "bt709" } else { "auto" };
        let has_alpha = log.lines().any(|line| line.contains("alpha_mode") && line.ends_with('1'));
        let codecs = [("video: vp9", "libvpx-vp9"), ("video: vp8", "libvpx")];
        let codec = codecs.into_iter().find(|(name, _)| has_alpha && stream.contains(name)).map(|(_, codec)| codec);
        Ok(Self {
            input,
            timeline,
            seeks_from: matches!(container, "mov" | "matroska").then_some(first),
            matrix,
            codec,
        })
    }

    fn decode_from(&self, first: usize) -> Result<Decoder> {
        let (mut command, starts) = (ffmpeg(), &self.timeline.starts);
        let seek = self.seeks_from.filter(|_| first > 0).map(|from| from + (starts[first - 1] + starts[first]) / 2.0);
        seek.inspect(|seconds| _ = command.args(["-ss", &format!("{seconds:.6}")]));
        self.codec.inspect(|codec| _ = command.args(["-c:v", codec]));
        // At one picture a second in and out, none is doubled or dropped.
        let filters = format!(
            "trim=start_frame={},setpts=N/TB,scale=in_color_matrix={}:flags=bilinear+accurate_rnd+full_chroma_int,format=rgba",
            if seek.is_some() { 0 } else { first },
            self.matrix
        );
        command.args(&self.input).args([
            "-map",
            "0:V:0",
            "-vf",
            &filters,
            "-r",
            "1",
            "-c:v",
            "pam",
            "-f",
            "image2pipe",
            "-",
        ]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().map_err(not_run)?;
        let (pipe, (sender, pictures)) = (process.stdout.take(), mpsc::sync_channel(AHEAD));
        let decoder = Decoder { process, pictures, first, next: first };
        let read = move || {
            let Some(mut pipe) = pipe.map(BufReader::new) else { return };
            while read_pam(&mut pipe).is_some_and(|picture| sender.send(picture).is_ok()) {}
        };
        std::thread::Builder::new().spawn(read).map(|_| decoder).map_err(not_run)
    }
}

/// From lines of `stream, dts, pts, duration, size, checksum, flags`. It also gives the time of the first picture.
fn timeline(packets: &str) -> Option<(Timeline, f64)> {
    const DISCARD: u32 = 4;
    let (above, below) = packets.lines().find_map(|line| line.strip_prefix("#tb 0:"))?.split_once('/')?;
    let unit = above.trim().parse::<f64>().ok()? / below.trim().parse::<f64>().ok()?;
    let times = packets.lines().filter(|line| !line.starts_with('#')).filter_map(|line| {
        let fields: Vec<_> = line.split(',').map(str::trim).collect();
        let flags = fields.iter().find_map(|field| u32::from_str_radix(field.strip_prefix("F=0x")?, 16).ok());
        let number = |at: usize| fields.get(at)?.parse::<i64>().ok().filter(|&number| number != i64::MIN);
        let time = number(2).or(number(1)).filter(|_| flags.unwrap_or(0) & DISCARD == 0)?;
        Some((time, number(3).unwrap_or(0)))
    });
    let mut times: Vec<_> = times.collect();
    times.sort_unstable();
    let (first, length) = (times.first()?.0 as f64 * unit, times.last()?.1 as f64 * unit);
    let starts: Vec<_> = times.iter().map(|&(time, _)| time as f64 * unit - first).collect();
    let last = *starts.last()?;
    let length = if length > 0.0 { length } else { (last / (starts.len() - 1).max(1) as f64).max(0.001) };
    Some((Timeline { starts, seconds: last + length }, first))
}

fn read_pam(pipe: &mut impl BufRead) -> Option<Picture> {
    let mut size = UVec2::ZERO;
    for line in pipe.lines().map_while(Result::ok).take_while(|line| line != "ENDHDR") {
        match line.split_once(' ') {
            Some(("WIDTH", width)) => size.x = width.parse().ok()?,
            Some(("HEIGHT", height)) => size.y = height.parse().ok()?,
            _ => {}
        }
    }
    let mut rgba = vec![0; 4 * Image::area(size.x, size.y).ok()?];
    pipe.read_exact(&mut rgba).ok().map(|()| (size, Buffer::new(rgba)))
}

impl Decoder {
    fn take(&mut self, waits: bool) -> Result<Picture, TryRecvError> {
        let picture = if waits { self.pictures.recv().map_err(Into::into) } else { self.pictures.try_recv() };
        picture.inspect(|_| self.next += 1)
    }
}

impl Drop for Decoder {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
