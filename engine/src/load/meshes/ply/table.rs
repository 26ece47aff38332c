//! A PLY file's header and its rows of numbers, through `ply-rs-bw`.

use std::fmt::Write;

use ply_rs_bw::parser::{Parser, Reader};
use ply_rs_bw::ply::{ElementDef, Encoding, Property, PropertyAccess, PropertyAccessResult, PropertyType, ScalarType};
use smallvec::SmallVec;

use crate::load::meshes::Read;
use crate::load::meshes::warnings::short;
use crate::load::{LoadError, kind};

/// Far more than any real header has, and few enough to look through by name.
const MOST_DECLARATIONS: usize = 4096;

pub(super) struct Header {
    pub elements: Vec<Element>,
    /// What MeshLab's `TextureFile` comments name.
    pub pictures: Vec<String>,
}

pub(super) struct Element {
    /// In small letters, as are the names of its properties.
    pub name: String,
    pub count: usize,
    /// With the number that stands for 1, if it is a colour of whole numbers.
    pub scalars: Vec<(String, Option<f64>)>,
    pub lists: Vec<String>,
    layout: ElementDef,
}

/// One element's properties, in the header's order.
pub(super) struct Row {
    pub scalars: SmallVec<[f64; 16]>,
    pub lists: SmallVec<[SmallVec<[f64; 8]>; 2]>,
}

/// What follows the header.
pub(super) struct Body<'a> {
    encoding: Encoding,
    rest: &'a [u8],
}

fn next_line<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(rest.len());
    let (line, after) = rest.split_at(end);
    *rest = after.get(1..).unwrap_or_default();
    line
}

pub(super) fn open(mut rest: &[u8]) -> Read<(Header, Body<'_>)> {
    let invalid = |problem: String| LoadError::invalid("the PLY header", problem);
    // The parser takes no odd letters, blank lines or names given twice. So it gets numbers for names.
    let (mut plain, mut names, mut pictures) = (String::from("ply\n"), Vec::new(), Vec::new());
    let has_two_byte_ends = rest.iter().position(|&byte| byte == b'\n').is_some_and(|end| rest[..end].ends_with(b"\r"));
    let mut last_end = None;
    loop {
        if rest.is_empty() {
            return Err(invalid("is cut short: it has no `end_header`".into()));
        }
        let before = rest;
        let line = next_line(&mut rest);
        last_end = before.get(line.len()).copied().or(last_end);
        let line = kind::text(line);
        let lower = line.to_ascii_lowercase();
        let number = names.len();
        _ = match lower.split_ascii_whitespace().take(8).collect::<Vec<_>>()[..] {
            ["end_header", ..] => break,
            _ if number + pictures.len() > MOST_DECLARATIONS => {
                return Err(invalid(format!("has too many properties: the limit is {MOST_DECLARATIONS}")));
            }
            ["format", encoding, ..] => writeln!(plain, "format {encoding} 1.0"),
            ["element", name, count, ..] => {
                names.push(name.to_owned());
                writeln!(plain, "element _{number} {count}")
            }
            ["property", "list", count, item, name, ..] => {
                names.push(name.to_owned());
                writeln!(plain, "property list {count} {item} _{number}")
            }
            ["property", kind, name, ..] => {
                names.push(name.to_owned());
                writeln!(plain, "property {kind} _{number}")
            }
            ["element" | "property", ..] => {
                return Err(invalid(format!("has a line that is cut short: `{}`", short(&line))));
            }
            ["comment", "texturefile", _, ..] => {
                let after = lower.find("texturefile").unwrap_or(0) + "texturefile".len();
                pictures.push(line[after..].trim().to_owned());
                continue;
            }
            _ => continue,
        };
        let last = plain.lines().next_back().unwrap_or_default();
        if Parser::<Row>::new().read_header_line(last).is_err() {
            return Err(invalid(format!(
                "has a line with an unknown type or format, or a bad count: `{}`",
                short(&line)
            )));
        }
    }
    if has_two_byte_ends && last_end == Some(b'\r') {
        rest = rest.strip_prefix(b"\n").unwrap_or(rest);
    }
    plain.push_str("end_header\n");
    let header = Parser::<Row>::new().read_header(&mut Reader::new(plain.as_bytes()));
    let header =
        header.map_err(|error| invalid(format!("is damaged: {}", error.to_string().lines().next().unwrap_or(""))))?;

    let mut names = names.into_iter();
    let mut name = || names.next().unwrap_or_default();
    let elements = header.elements.into_values().map(|mut layout| {
        let (own, mut scalars, mut lists) = (name(), Vec::new(), Vec::new());
        for property in layout.properties.values_mut() {
            match &property.data_type {
                PropertyType::Scalar(ScalarType::Float | ScalarType::Double) => scalars.push((name(), None)),
                PropertyType::Scalar(ScalarType::UShort) => scalars.push((name(), Some(65535.0))),
                PropertyType::Scalar(_) => scalars.push((name(), Some(255.0))),
                PropertyType::List(..) => lists.push(name()),
            }
            // Text often has more digits than its type says, or a fraction in a whole number.
            if header.encoding == Encoding::Ascii {
                let (PropertyType::Scalar(kind) | PropertyType::List(_, kind)) = &mut property.data_type;
                *kind = ScalarType::Double;
            }
        }
        let count = if layout.properties.is_empty() { 0 } else { layout.count };
        Element { name: own, count, scalars, lists, layout }
    });
    Ok((Header { elements: elements.collect(), pictures }, Body { encoding: header.encoding, rest }))
}

impl Body<'_> {
    pub fn is_over(&self) -> bool {
        if self.encoding == Encoding::Ascii { self.rest.trim_ascii_start().is_empty() } else { self.rest.is_empty() }
    }

    /// How many bytes are left, not counting padding.
    pub fn left(&self) -> usize {
        self.rest.iter().rposition(|&byte| byte > b' ').map_or(0, |last| last + 1)
    }

    /// `None` if it cannot be read. Text then goes on at the next line, and binary data is over.
    pub fn row(&mut self, element: &Element) -> Option<Row> {
        let (parser, layout) = (Parser::<Row>::new(), &element.layout);
        let row = match self.encoding {
            Encoding::BinaryBigEndian => parser.read_big_endian_element(&mut self.rest, layout),
            Encoding::BinaryLittleEndian => parser.read_little_endian_element(&mut self.rest, layout),
            Encoding::Ascii => {
                self.rest = self.rest.trim_ascii_start();
                let line = str::from_utf8(next_line(&mut self.rest)).ok()?;
                let read = |line: &str| parser.read_ascii_element(line, layout).ok();
                // Where the line `element face` was taken out, its list is declared for vertices that do not have it.
                let lists = if element.name == "vertex" { element.lists.len() } else { 0 };
                return read(line).or_else(|| read(&(respelt(line) + &"0 ".repeat(lists))));
            }
        };
        row.inspect_err(|_| self.rest = &[]).ok()
    }
}

/// The parser knows neither `.5` nor `nan`.
fn respelt(line: &str) -> String {
    let numbers = line.split_ascii_whitespace().map_while(kind::number);
    numbers.map(|number| if number.is_finite() { format!("{number} ") } else { "1e999 ".into() }).collect()
}

impl PropertyAccess for Row {
    fn new() -> Self {
        Self { scalars: SmallVec::new(), lists: SmallVec::new() }
    }

    fn set_property(&mut self, _: &str, property: Property) -> PropertyAccessResult {
        fn wide<T: Into<f64>>(list: Vec<T>) -> SmallVec<[f64; 8]> {
            list.into_iter().map(Into::into).collect()
        }
        match property {
            Property::Char(number) => self.scalars.push(number.into()),
            Property::UChar(number) => self.scalars.push(number.into()),
            Property::Short(number) => self.scalars.push(number.into()),
            Property::UShort(number) => self.scalars.push(number.into()),
            Property::Int(number) => self.scalars.push(number.into()),
            Property::UInt(number) => self.scalars.push(number.into()),
            Property::Float(number) => self.scalars.push(number.into()),
            Property::Double(number) => self.scalars.push(number),
            Property::ListChar(list) => self.lists.push(wide(list)),
            Property::ListUChar(list) => self.lists.push(wide(list)),
            Property::ListShort(list) => self.lists.push(wide(list)),
            Property::ListUShort(list) => self.lists.push(wide(list)),
            Property::ListInt(list) => self.lists.push(wide(list)),
            Property::ListUInt(list) => self.lists.push(wide(list)),
            Property::ListFloat(list) => self.lists.push(wide(list)),
            Property::ListDouble(list) => self.lists.push(wide(list)),
        }
        PropertyAccessResult::Set
    }
}
