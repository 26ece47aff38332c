//! A TrueType font of plain blocks, whose areas are known. Each glyph is an em wide, and a line is an em high.

use trefoil::{Font, Text};

type Contour = Vec<(i16, i16)>;

fn block(left: i16, bottom: i16, right: i16, top: i16) -> Contour {
    vec![(left, bottom), (left, top), (right, top), (right, bottom)]
}

fn hole(left: i16, bottom: i16, right: i16, top: i16) -> Contour {
    block(left, bottom, right, top).into_iter().rev().collect()
}

/// In the order of their characters, in thousandths of an em.
fn glyphs() -> Vec<(char, Vec<Contour>)> {
    vec![
        (' ', vec![]),
        ('#', vec![block(0, 0, 1000, 1000)]),
        // Four bars that overlap around a hole.
        (
            '%',
            [(0, 0, 1000, 250), (0, 750, 1000, 1000), (0, 0, 250, 1000), (750, 0, 1000, 1000)]
                .map(|(a, b, c, d)| block(a, b, c, d))
                .into(),
        ),
        // A star of one contour that crosses itself.
        ('*', vec![vec![(500, 1000), (800, 0), (0, 620), (1000, 620), (200, 0)]]),
        ('+', vec![block(0, 375, 1000, 625), block(375, 0, 625, 1000)]),
        (
            '@',
            vec![
                block(0, 0, 1000, 1000),
                hole(125, 125, 875, 875),
                block(250, 250, 750, 750),
                hole(375, 375, 625, 625),
            ],
        ),
        ('א', vec![block(0, 0, 1000, 250)]),
        ('ב', vec![block(0, 750, 1000, 1000)]),
    ]
}

fn shorts(numbers: impl IntoIterator<Item = i32>) -> Vec<u8> {
    numbers.into_iter().flat_map(|number| (number as u16).to_be_bytes()).collect()
}

fn outline(contours: &[Contour]) -> Vec<u8> {
    let (points, mut count) = (contours.concat(), 0);
    let ends = contours.iter().map(|contour| {
        count += contour.len() as i32;
        count - 1
    });
    let steps = |pick: fn(&(i16, i16)) -> i16| {
        let mut last = 0;
        shorts(points.iter().map(pick).map(|at| i32::from(at - std::mem::replace(&mut last, at))))
    };
    let head = shorts([contours.len() as i32, 0, 0, 1000, 1000].into_iter().chain(ends).chain([0]));
    let mut bytes = [head, vec![1; points.len()], steps(|point| point.0), steps(|point| point.1)].concat();
    bytes.resize(if contours.is_empty() { 0 } else { bytes.len().next_multiple_of(2) }, 0);
    bytes
}

pub fn file() -> Vec<u8> {
    let (glyphs, mut glyf, mut loca) = (glyphs(), Vec::new(), vec![0, 0]);
    for (_, contours) in &glyphs {
        glyf.extend(outline(contours));
        loca.push(glyf.len() as i32 / 2);
    }
    let count = glyphs.len() as i32;
    let ranges = glyphs.iter().zip(1..).flat_map(|((code, _), id)| [0, *code as i32, 0, *code as i32, 0, id]);
    let tables = [
        (b"cmap", shorts([0, 1, 3, 10, 0, 12, 12, 0, 0, 16 + 12 * count, 0, 0, 0, count].into_iter().chain(ranges))),
        (b"glyf", glyf),
        (b"head", shorts([1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000].into_iter().chain([0; 17]))),
        (b"hhea", shorts([1, 0, 1000].into_iter().chain([0; 14]).chain([1]))),
        (b"hmtx", shorts([1000, 0].into_iter().chain(glyphs.iter().map(|_| 0)))),
        (b"loca", shorts(loca)),
        (b"maxp", shorts([1, 0, count + 1].into_iter().chain([64; 13]))),
    ];
    let (mut directory, mut data) = (shorts([1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        directory.extend(*tag);
        directory.extend(shorts([0, 0, 0, (12 + 16 * tables.len() + data.len()) as i32, 0, table.len() as i32]));
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [directory, data].concat()
}

pub fn font() -> Font {
    static FONT: std::sync::LazyLock<Font> = std::sync::LazyLock::new(|| Font::from_bytes(file()).unwrap());
    FONT.clone()
}

pub fn blocks(text: &str, size: f32) -> Text {
    Text::new(text, size).font(&font())
}
