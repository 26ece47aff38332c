//! What a file is, by its content.

use std::borrow::Cow;

use super::LoadError;

/// How much of a file's start is looked at. Some OBJ files open with pages of comments.
pub(super) const HEAD: usize = 1 << 18;

pub(super) const STL_HEADER: usize = 84;
pub(super) const STL_FACET: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    Glb,
    Json,
    Obj,
    BinaryStl,
    TextStl,
    Ply,
    /// What it is, and what to do about it.
    Foreign(&'static str, &'static str),
    Unknown,
}

const BLENDER: &str = "import it in Blender, and export it as glTF (.glb)";
const CAD: &str = "export it as glTF or STL from its own program, or from FreeCAD";
const UNPACK: &str = "unpack it, and open the model inside";
const UNPACK_OR_EXPORT: &str = "unpack it; if it is a .blend, export it from Blender as glTF (.glb)";
const DOWNLOAD: &str = "download the file itself: the link was to a page about it, such as GitHub's or a login";
const TEXTURE: &str = "give it to a shader as a texture";
const SCAN: &str = "open it in CloudCompare or MeshLab, and save it as PLY";
const RESAVE: &str = "save it as PNG, and give it to a shader as a texture";

/// Where a signature stands, the signature, the format, and the way on.
const SIGNATURES: &[(usize, &[u8], &str, &str)] = &[
    (0, b"Kaydara FBX Binary", "an FBX model", BLENDER),
    (0, b"BLENDER", "a Blender file (.blend)", "open it in Blender, and export it as glTF (.glb)"),
    (0, b"PXR-USDC", "a USD scene", BLENDER),
    (0, b"Ogawa", "an Alembic scene", BLENDER),
    (0, b"DRACO", "a bare Draco mesh (.drc)", "turn it into PLY with draco_decoder"),
    (0, b"3D Geometry File Format", "a Rhino model (.3dm)", CAD),
    (1, b"\xfe\xff\x0eS\0k\0e\0t\0c\0h", "a SketchUp model", "export it from SketchUp as glTF (.glb) or OBJ"),
    (0, b"AC10", "an AutoCAD drawing (DWG)", CAD),
    (0, b"\xd0\xcf\x11\xe0", "a compound document, as those of 3ds Max and SolidWorks are", CAD),
    (0, b"PMX ", "a MikuMikuDance model (PMX)", BLENDER),
    (0, b"VOX ", "a MagicaVoxel model", "export it from MagicaVoxel as OBJ or PLY"),
    (0, b"b3dm", "a tile of 3D Tiles (.b3dm)", "take the GLB out of it with 3d-tiles-tools"),
    (0, b"LASF", "a LAS point cloud", SCAN),
    (0, b"ASTM-E57", "an E57 point cloud", SCAN),
    (0, b"\x1f\x8b", "a gzip archive, as a packed Blender file (.blend) also is", UNPACK_OR_EXPORT),
    (0, b"\x28\xb5\x2f\xfd", "a zstd archive, as a packed Blender file (.blend) also is", UNPACK_OR_EXPORT),
    (0, b"7z\xbc\xaf", "a 7z archive", UNPACK),
    (0, b"Rar!\x1a", "a RAR archive", UNPACK),
    (0, b"\xfd7zXZ", "an xz archive", UNPACK),
    (0, b"BZh", "a bzip2 archive", UNPACK),
    (257, b"ustar", "a tar archive", UNPACK),
    (0, b"%PDF-", "a PDF document", "download the model itself"),
    (0, b"\x89PNG", "a PNG picture", TEXTURE),
    (0, b"\xff\xd8\xff", "a JPEG picture", TEXTURE),
    (0, b"GIF8", "a GIF picture", TEXTURE),
    (8, b"WEBP", "a WebP picture", TEXTURE),
    (0, b"\xabKTX ", "a KTX picture", TEXTURE),
    (0, b"#?RADIANCE", "a Radiance picture (.hdr)", "use it as an environment"),
    (0, b"II*\0", "a TIFF picture", RESAVE),
    (0, b"MM\0*", "a TIFF picture", RESAVE),
    (0, b"DDS ", "a DDS picture", RESAVE),
    (0, b"\x76\x2f\x31\x01", "an OpenEXR picture", "save it as .hdr, and use it as an environment"),
    (4, b"ftyp", "a video or a picture (MP4, AVIF or HEIC)", TEXTURE),
    (0, b"\x1a\x45\xdf\xa3", "a video (WebM or Matroska)", TEXTURE),
];

/// The same for text, in small letters.
const OPENINGS: &[(&str, &str, &str)] = &[
    ("version https://git-lfs", "a Git LFS pointer", "run `git lfs pull`"),
    ("; fbx", "an FBX model", BLENDER),
    ("fbxheaderextension", "an FBX model", BLENDER),
    ("#usda", "a USD scene", BLENDER),
    ("#vrml", "a VRML scene", BLENDER),
    ("//maya ascii", "a Maya scene", "export it from Maya as FBX or OBJ; Blender turns FBX into glTF"),
    ("iso-10303-21", "a STEP or IFC model", CAD),
    ("hierarchy", "a BVH motion", BLENDER),
    ("xof 03", "a DirectX model (.x)", BLENDER),
    ("# .pcd", "a PCD point cloud", SCAN),
    ("# vtk", "a VTK data set", "open it in ParaView, and save it as PLY"),
    ("off\n", "an OFF mesh", SCAN),
    ("off\r", "an OFF mesh", SCAN),
    ("404: not found", "a web server's error page", "check the link, and download it again"),
];

/// The same for what stands near the start of markup.
const TAGS: &[(&str, &str, &str)] = &[
    ("<collada", "a Collada model (.dae)", "convert it to glTF (.glb) with assimp, or with Blender before 5.0"),
    ("<x3d", "an X3D scene", BLENDER),
    ("<amf", "an AMF model", CAD),
    ("<!doctype html", "a web page (HTML)", DOWNLOAD),
    ("<html", "a web page (HTML)", DOWNLOAD),
    ("<svg", "an SVG drawing", BLENDER),
    ("<error>", "a web server's error page (XML)", "check the link, and download it again"),
    ("<?xml", "an XML document", "export the model as glTF (.glb)"),
    ("<", "a web page (HTML)", DOWNLOAD),
];

impl Kind {
    /// `bytes` is a file of `length` bytes, or at least its first [`HEAD`].
    pub fn of(bytes: &[u8], length: u64) -> Self {
        let head = &bytes[..bytes.len().min(HEAD)];
        // An STL's header may say anything, but its count is next to never right by chance.
        if stl_count(head).is_some_and(|count| length == STL_HEADER as u64 + STL_FACET as u64 * u64::from(count)) {
            return Self::BinaryStl;
        }
        if head.starts_with(b"glTF") {
            return Self::Glb;
        }
        let is_signed = |(at, signature, ..): &&(usize, &[u8], &str, &str)| {
            head.get(*at..).is_some_and(|rest| rest.starts_with(signature))
        };
        if let Some(&(_, _, what, advice)) = SIGNATURES.iter().find(is_signed) {
            return Self::Foreign(what, advice);
        }
        match head {
            [b'P', b'K', 3 | 5, 4 | 6, ..] => Self::of_zip(head, &bytes[bytes.len().saturating_sub(HEAD)..]),
            [b'M', b'M', _, _, _, _, 0x02, 0x00, ..] | [b'M', b'M', _, _, _, _, 0x3d, 0x3d, ..] => {
                Self::Foreign("a 3DS model", BLENDER)
            }
            [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Self::Foreign("a BMP picture", TEXTURE),
            [0, b'{', ..] => Self::Json,
            _ => Self::of_text(head),
        }
    }

    /// The names of its files stand at both ends.
    fn of_zip(head: &[u8], tail: &[u8]) -> Self {
        let has = |bytes: &[u8], name: &[u8]| bytes.windows(name.len()).any(|found| found.eq_ignore_ascii_case(name));
        let first_name = head.get(26).and_then(|&length| head.get(30..30 + usize::from(length))).unwrap_or_default();
        if [&b".usd"[..], b".usda", b".usdc"].iter().any(|suffix| first_name.ends_with(suffix)) {
            Self::Foreign("a USDZ scene", BLENDER)
        } else if has(head, b"3dmodel.model") || has(tail, b"3dmodel.model") {
            Self::Foreign("a 3MF model", "open it in a slicer or in FreeCAD, and export it as STL or OBJ")
        } else {
            Self::Foreign("a zip archive", UNPACK)
        }
    }

    fn of_text(head: &[u8]) -> Self {
        let text = text(head);
        let start: String = text.trim_start().chars().take(2048).map(|letter| letter.to_ascii_lowercase()).collect();
        let first_word = start.split_ascii_whitespace().next().unwrap_or_default();
        let tag = || TAGS.iter().find(|(tag, ..)| start.starts_with('<') && start.contains(tag));
        let has_line = |is_it: fn(&mut std::str::SplitAsciiWhitespace) -> bool| {
            lines(&text).any(|line| is_it(&mut line.split_ascii_whitespace()))
        };
        // A text STL's name may be padded with zeros.
        let is_text = !start.contains('\0') || start.contains("outer loop");
        if first_word == "ply" {
            Self::Ply
        } else if !is_text && has_sound_facets(head) {
            Self::BinaryStl
        } else if start.starts_with('{') {
            Self::Json
        } else if let Some(&(_, what, advice)) = OPENINGS.iter().find(|(own, ..)| start.starts_with(own)).or_else(tag) {
            Self::Foreign(what, advice)
        } else if first_word == "facet" || (first_word.starts_with("solid") && is_text) {
            Self::TextStl
        } else if has_line(|words| match words.next() {
            Some("v" | "vn") => words.take(3).filter_map(number).count() == 3,
            Some("vt") => words.take(2).filter_map(number).count() == 2,
            word => word == Some("mtllib"),
        }) {
            Self::Obj
        } else if has_line(|words| words.next() == Some("newmtl")) {
            Self::Foreign("an MTL file, which holds only materials", "open the OBJ file that names it")
        } else if start.split_ascii_whitespace().take(3).eq(["0", "section", "2"]) {
            Self::Foreign("a DXF drawing", CAD)
        } else {
            Self::Unknown
        }
    }

    /// Names a file that trefoil has no reader for.
    pub fn refuse_foreign(self) -> Result<(), LoadError> {
        let Self::Foreign(what, advice) = self else { return Ok(()) };
        Err(LoadError::invalid("the file", format!("is {what}, and not a model that trefoil reads; {advice}")))
    }
}

/// Whether the file at `path` starts as JSON does.
#[cfg(feature = "shadertoy")]
pub(crate) fn is_json(path: &std::path::Path) -> bool {
    crate::platform::files::head(path, 1024).is_ok_and(|(head, _)| text(&head).trim_start().starts_with(['{', '[']))
}

/// How many facets a binary STL says that it has.
pub(super) fn stl_count(bytes: &[u8]) -> Option<u32> {
    bytes.get(STL_HEADER - 4..)?.first_chunk().copied().map(u32::from_le_bytes)
}

/// Whether it goes on as a binary STL does, which tells one whose count is wrong.
fn has_sound_facets(bytes: &[u8]) -> bool {
    let facets = bytes.get(STL_HEADER..).unwrap_or_default().chunks_exact(STL_FACET).take(16);
    let mut numbers = facets.flat_map(|facet| facet[12..48].as_chunks().0).map(|word| f32::from_le_bytes(*word).abs());
    numbers.clone().any(|number| number > 1e-6) && numbers.all(|number| number == 0.0 || (1e-25..1e9).contains(&number))
}

/// UTF-8, or UTF-16 after its mark. A byte that is neither is Latin-1, as old exporters write names and comments.
pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units = rest.as_chunks().0.iter().copied().map(unit);
        char::decode_utf16(units).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
    };
    let bytes = match bytes {
        [0xff, 0xfe, rest @ ..] => return wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => return wide(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => rest,
    };
    str::from_utf8(bytes).map(Cow::Borrowed).unwrap_or_else(|_| {
        let mut text = String::with_capacity(bytes.len());
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().copied().map(char::from));
        }
        text.into()
    })
}

/// Lines that end in any of the three ways.
pub(super) fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.lines().flat_map(|line| line.split('\r'))
}

/// A number as exporters print it: also with a decimal comma, and as Windows spells what is no number.
pub(super) fn number(word: &str) -> Option<f64> {
    let is_no_number = || word.contains(".#") || word.trim_start_matches('-').starts_with("nan");
    word.parse().or_else(|_| word.replace(',', ".").parse()).ok().or_else(|| is_no_number().then_some(f64::NAN))
}
