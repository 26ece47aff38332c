//! A font file, with those that stand in for the characters that it lacks.

use std::path::Path;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use harfrust::font::Blob;
use harfrust::{Direction, Script, ShapePlan};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::atlas::Atlas;
use super::outline::{self, Curve};
use crate::assets::fresh_id;
use crate::platform::files;
use crate::{Error, Result};

const MOST_BYTES: u64 = 256 << 20;
/// How many missing characters a font warns of.
const MOST_WARNINGS: usize = 8;

/// A TrueType or OpenType font, as a cheap handle. The default is Ubuntu Light, which has Latin, Greek and Cyrillic.
///
/// ```no_run
/// use trefoil::{Font, Text};
///
/// let font = Font::load("Inter.ttf")?.with_variation("wght", 700.0)?.with_fallback(&Font::load("Amiri.ttf")?);
/// let greeting = Text::new("Hello, مرحبا", 32.0).font(&font);
/// # Ok::<(), trefoil::Error>(())
/// ```
#[derive(Clone)]
pub struct Font(Arc<Family>);

struct Family {
    id: u64,
    /// In the order in which they are asked for a character. The built-in ones come last.
    faces: Vec<Arc<Face>>,
    atlas: Mutex<Atlas>,
    missing: Mutex<Vec<char>>,
}

/// One font file. Its lengths are in ems.
pub(super) struct Face {
    name: String,
    bytes: Blob,
    pub shaper: harfrust::Font,
    variations: Vec<(String, f32)>,
    /// The length of one of the file's units.
    pub unit: f32,
    pub ascent: f32,
    pub line_height: f32,
    /// Making one takes longer than shaping a label.
    plans: Mutex<Vec<Arc<ShapePlan>>>,
}

static BUILT_IN: LazyLock<Vec<Arc<Face>>> = LazyLock::new(|| {
    let files = [epaint_default_fonts::UBUNTU_LIGHT, epaint_default_fonts::EGUI_ICONS];
    files.into_iter().flat_map(|bytes| Face::new("the built-in font", bytes.into(), Vec::new())).map(Arc::new).collect()
});

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Font {
    /// Reads a `.ttf` or an `.otf`, or the first font of a `.ttc`.
    #[doc(alias = "FontLoader")]
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        let fits = |length| match length {
            ..=MOST_BYTES => Ok(()),
            _ => Err(Error::TooLarge(format!("{name}: a font is a file of at most {} MiB", MOST_BYTES >> 20))),
        };
        Self::named(&name, files::read_checked(path, fits).map_err(Error::file(path))??)
    }

    /// [`load`](Self::load), from the file's bytes, such as those of `include_bytes!`.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Self::named("the font", bytes.into())
    }

    /// The same font, with `other` for the characters that it lacks. The built-in font is always the last resort.
    #[must_use]
    pub fn with_fallback(&self, other: &Self) -> Self {
        let own = if self.own_faces().is_empty() { &BUILT_IN[..] } else { self.own_faces() };
        Self::of(own.iter().chain(other.own_faces()).cloned())
    }

    /// The same variable font, elsewhere along one of its axes: `"wght"` is the weight, and 700 there is bold.
    pub fn with_variation(&self, axis: &str, value: f32) -> Result<Self> {
        let first = &self.faces()[0];
        let axes: Vec<String> = first.shaper.axes().iter().map(|axis| axis.tag().to_string()).collect();
        if !axes.iter().any(|known| known == axis) {
            let known = if axes.is_empty() { "it is no variable font".into() } else { format!("it has {axes:?}") };
            return Err(Error::Font(format!("{} has no axis `{axis}`: {known}", first.name)));
        }
        let variations = first.variations.iter().cloned().chain([(axis.into(), value)]).collect();
        let varied = Face::new(&first.name, first.bytes.clone(), variations)?;
        Ok(Self::of([Arc::new(varied)].into_iter().chain(self.own_faces().iter().skip(1).cloned())))
    }

    fn named(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Ok(Self::of([Arc::new(Face::new(name, bytes.into(), Vec::new())?)]))
    }

    fn of(own: impl IntoIterator<Item = Arc<Face>>) -> Self {
        let faces = own.into_iter().chain(BUILT_IN.iter().cloned()).collect();
        Self(Arc::new(Family { id: fresh_id(), faces, atlas: Mutex::default(), missing: Mutex::default() }))
    }

    fn own_faces(&self) -> &[Arc<Face>] {
        &self.faces()[..self.faces().len() - BUILT_IN.len()]
    }

    pub(super) fn id(&self) -> u64 {
        self.0.id
    }

    pub(super) fn faces(&self) -> &[Arc<Face>] {
        &self.0.faces
    }

    pub(super) fn atlas(&self) -> MutexGuard<'_, Atlas> {
        lock(&self.0.atlas)
    }

    pub(super) fn warn_of_missing(&self, character: char) {
        let mut missing = lock(&self.0.missing);
        if missing.len() < MOST_WARNINGS && !missing.contains(&character) {
            missing.push(character);
            let (name, code) = (&self.faces()[0].name, u32::from(character));
            log::warn!("{name} has no {character:?} (U+{code:04X}); give `Font::with_fallback` a font that has it");
        }
    }
}

impl Default for Font {
    fn default() -> Self {
        static DEFAULT: LazyLock<Font> = LazyLock::new(|| Font::of([]));
        DEFAULT.clone()
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Font({})", self.faces()[0].name)
    }
}

impl Face {
    fn new(name: &str, bytes: Blob, variations: Vec<(String, f32)>) -> Result<Self> {
        const NO_FONT: &str = "is no TrueType or OpenType font";
        let fault = |why| Error::Font(format!("{name} {why}"));
        if bytes.starts_with(b"wOF") {
            return Err(fault("is packed as WOFF: use the TTF or OTF that it was made from"));
        }
        let file = FontRef::from_index(&bytes, 0).map_err(|_| fault(NO_FONT))?;
        let mut tables = file.table_directory().table_records().iter();
        if tables.any(|table| u64::from(table.offset()) + u64::from(table.length()) > bytes.len() as u64) {
            return Err(fault("is cut short"));
        }
        let plain = harfrust::Font::new(bytes.clone(), 0).ok_or_else(|| fault(NO_FONT))?;
        let shaper = plain.instance_builder().variations(variations.iter().map(|(axis, at)| (&**axis, *at))).build();
        let metrics = file.metrics(Size::unscaled(), LocationRef::new(shaper.normalized_coords()));
        if metrics.units_per_em == 0 || !file.charmap().has_map() {
            return Err(fault("is damaged: it lacks its size or its table of characters"));
        }
        if file.outline_glyphs().format().is_none() {
            return Err(fault("has no outlines, and fonts of pictures cannot be drawn"));
        }
        let unit = f32::from(metrics.units_per_em).recip();
        let (ascent, line_height) =
            (unit * metrics.ascent, unit * (metrics.ascent - metrics.descent + metrics.leading));
        Ok(Self { name: name.into(), bytes, shaper, variations, unit, ascent, line_height, plans: Mutex::default() })
    }

    pub fn has(&self, character: impl Into<u32>) -> bool {
        self.shaper.charmap().map_unicode(character).is_some_and(|glyph| glyph != GlyphId::NOTDEF)
    }

    pub fn plan(&self, direction: Direction, script: Script) -> Arc<ShapePlan> {
        let mut plans = lock(&self.plans);
        let known = plans.iter().find(|plan| plan.direction() == direction && plan.script() == Some(script)).cloned();
        known.unwrap_or_else(|| {
            let plan = Arc::new(ShapePlan::new(&self.shaper, direction, Some(script), None, &[]));
            plans.push(plan.clone());
            plan
        })
    }

    /// The curves of all the glyph's contours, with y up. None for a space.
    pub fn curves(&self, glyph: u32) -> Vec<Curve> {
        let file = FontRef::from_index(&self.bytes, 0).ok();
        let found = file.and_then(|file| file.outline_glyphs().get(GlyphId::new(glyph)));
        found.and_then(|found| outline::read(&found, self.shaper.normalized_coords(), self.unit)).unwrap_or_else(|| {
            log::warn!("{} is damaged: its glyph {glyph} cannot be read, and is left out", self.name);
            Vec::new()
        })
    }
}
