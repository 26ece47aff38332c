//! Reads `.cube` files: Adobe's Cube LUT 1.0, and DaVinci Resolve's form of it, where a curve may come before the cube.

use std::borrow::Cow;

use crate::glam::Vec3;

pub(super) const MOST_BYTES: usize = 100_000_000;
/// For the 1D table and then the 3D one: the keywords of its size and its range, and its greatest size.
const KINDS: [(&str, &str, usize); 2] =
    [("LUT_1D_SIZE", "LUT_1D_INPUT_RANGE", 65_536), ("LUT_3D_SIZE", "LUT_3D_INPUT_RANGE", 129)];
/// Where black is in video's levels, and how far above that white is.
const VIDEO: (f32, f32) = (64.0 / 1023.0, 876.0 / 1023.0);

pub(super) struct Cube {
    pub curve: Option<Table>,
    pub cube: Option<Table>,
}

pub(super) struct Table {
    pub size: usize,
    /// The colours of the first entry and of the last.
    pub domain: [Vec3; 2],
    /// Red changes fastest. The fourth number only fills a texel.
    pub entries: Vec<[f32; 4]>,
}

pub(super) struct Fault {
    pub line: Option<usize>,
    pub reason: String,
    pub is_limit: bool,
}

impl Fault {
    pub fn too_many_bytes() -> Self {
        Self::limit(format!("it is larger than the limit of {} MB", MOST_BYTES / 1_000_000))
    }

    fn limit(reason: String) -> Self {
        Self { line: None, reason, is_limit: true }
    }
}

impl From<String> for Fault {
    fn from(reason: String) -> Self {
        Self { line: None, reason, is_limit: false }
    }
}

/// What the lines so far have said.
#[derive(Default)]
struct Reader {
    sizes: [Option<usize>; 2],
    ranges: [Option<[Vec3; 2]>; 2],
    domain: [Option<Vec3>; 2],
    domain_line: Option<usize>,
    has_video_input: bool,
    has_video_output: bool,
    entries: Vec<[f32; 4]>,
}

impl Cube {
    pub fn parse(bytes: &[u8]) -> Result<Self, Fault> {
        if bytes.len() > MOST_BYTES {
            return Err(Fault::too_many_bytes());
        }
        let (text, mut reader, mut last) = (decode(bytes), Reader::default(), None);
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1..).zip(lines) {
            let line = line.split('#').next().unwrap_or_default().trim();
            if !line.is_empty() {
                last = Some(number);
                reader.read(line, number).map_err(|fault| Fault { line: last, ..fault })?;
            }
        }
        reader.finish(last)
    }
}

/// A title or a comment may be in any encoding.
fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&rest.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()).into()
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

impl Reader {
    fn read(&mut self, line: &str, number: usize) -> Result<(), Fault> {
        if line.starts_with(|first: char| first.is_ascii_digit() || "+-.".contains(first)) {
            return self.read_entry(line);
        }
        let (word, rest) = line.split_once(|c: char| c.is_whitespace() || c == '"').unwrap_or((line, ""));
        let keyword = word.to_ascii_uppercase();
        match &*keyword {
            "TITLE" => {}
            "DOMAIN_MIN" | "DOMAIN_MAX" => {
                self.domain[usize::from(keyword == "DOMAIN_MAX")] = Some(numbers(rest)?.into());
                self.domain_line = Some(number);
            }
            "LUT_IN_VIDEO_RANGE" => self.has_video_input = true,
            "LUT_OUT_VIDEO_RANGE" => self.has_video_output = true,
            _ if let Some(kind) = KINDS.iter().position(|kind| kind.0 == keyword) => {
                self.read_size(kind, rest.trim())?
            }
            _ if let Some(kind) = KINDS.iter().position(|kind| kind.1 == keyword) => {
                self.ranges[kind] = Some(rising(numbers(rest)?.map(Vec3::splat))?);
            }
            _ => {
                return Err(format!("{} is neither a keyword of a .cube file nor a finite number", quoted(word)).into());
            }
        }
        Ok(())
    }

    fn read_size(&mut self, kind: usize, text: &str) -> Result<(), Fault> {
        let (keyword, _, most) = KINDS[kind];
        if self.sizes[kind].is_some() || !self.entries.is_empty() {
            return Err(format!("`{keyword}` must come once, before the table").into());
        }
        match text.parse::<u128>() {
            Ok(size) if size > most as u128 => {
                return Err(Fault::limit(format!("`{keyword}` is {size}, and the limit is {most}")));
            }
            Ok(size @ 2..) => self.sizes[kind] = Some(size as usize),
            _ => {
                return Err(
                    format!("`{keyword}` takes a whole number from 2 to {most}, and not {}", quoted(text)).into()
                );
            }
        }
        Ok(())
    }

    fn read_entry(&mut self, line: &str) -> Result<(), Fault> {
        match self.count() {
            0 => Err("the table starts before any `LUT_3D_SIZE` or `LUT_1D_SIZE`".to_owned().into()),
            count if count == self.entries.len() => {
                Err(format!("the table goes on past the {count} entries that its size asks for").into())
            }
            _ => numbers(line).map(|[r, g, b]| self.entries.push([r, g, b, 1.0])),
        }
    }

    /// How many entries the sizes ask for.
    fn count(&self) -> usize {
        self.sizes[0].unwrap_or(0) + self.sizes[1].map_or(0, |side| side.pow(3))
    }

    fn finish(mut self, last_line: Option<usize>) -> Result<Cube, Fault> {
        let (count, found) = (self.count(), self.entries.len());
        if count == 0 {
            return Err("it has no `LUT_3D_SIZE` or `LUT_1D_SIZE`, so it is no look-up table".to_owned().into());
        }
        if found < count {
            let reason = format!("the table ends after {found} entries, and its size asks for {count}");
            return Err(Fault { line: last_line, ..reason.into() });
        }
        let domain = rising([self.domain[0].unwrap_or(Vec3::ZERO), self.domain[1].unwrap_or(Vec3::ONE)])
            .map_err(|fault| Fault { line: self.domain_line, ..fault })?;
        let of_cube = self.entries.split_off(self.sizes[0].unwrap_or(0));
        let (first, last) = (usize::from(self.sizes[0].is_none()), usize::from(self.sizes[1].is_some()));
        let full_range = |level: f32| (level - VIDEO.0) / VIDEO.1;
        let table = |kind: usize, mut entries: Vec<[f32; 4]>| {
            let mut domain = self.ranges[kind].unwrap_or(if kind == first { domain } else { [Vec3::ZERO, Vec3::ONE] });
            if self.has_video_input && kind == first {
                domain = domain.map(|end| end.map(full_range));
            }
            if self.has_video_output && kind == last {
                entries.iter_mut().for_each(|entry| *entry = entry.map(full_range));
            }
            self.sizes[kind].map(|size| Table { size, domain, entries })
        };
        Ok(Cube { curve: table(0, self.entries), cube: table(1, of_cube) })
    }
}

fn numbers<const N: usize>(text: &str) -> Result<[f32; N], Fault> {
    let (mut numbers, mut count) = ([0.0; N], 0);
    for word in text.split_whitespace() {
        let number = word.parse().ok().filter(|number: &f32| number.is_finite());
        let number = number.ok_or_else(|| format!("{} is not a finite number, such as 0.25", quoted(word)))?;
        numbers.get_mut(count).into_iter().for_each(|place| *place = number);
        count += 1;
    }
    if count == N { Ok(numbers) } else { Err(format!("expected {N} numbers, and found {count}").into()) }
}

fn rising(ends: [Vec3; 2]) -> Result<[Vec3; 2], Fault> {
    let fault = || format!("the domain's minimum, {}, is not below its maximum, {}", ends[0], ends[1]).into();
    ends[0].cmplt(ends[1]).all().then_some(ends).ok_or_else(fault)
}

/// The start of a word from the file, with no control characters.
fn quoted(word: &str) -> String {
    format!("`{}`", word.chars().take(32).collect::<String>().escape_debug())
}
