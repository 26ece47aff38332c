//! Breaks a text into lines, and places their glyphs.

use std::ops::Range;
use std::sync::Once;

use glam::{Vec2, vec2};

use super::shaping::{Glyph, Paragraph, Shaped};
use super::{Align, Placing, Text};

/// The longest text, in bytes of UTF-8.
const MOST_BYTES: usize = 200_000;

/// In the units of the text's size, from the point that is put in place, with y up.
#[derive(Default)]
pub(super) struct Layout {
    /// Each glyph with its origin, line by line.
    pub lines: Vec<Vec<(Glyph, Vec2)>>,
    pub top_left: Vec2,
    pub size: Vec2,
}

struct Line {
    glyphs: Vec<Shaped>,
    starts_at_right: bool,
}

impl Text {
    pub(super) fn lay_out(&self, placing: Placing) -> Layout {
        let (em, face) = (self.size, &self.font.faces()[0]);
        let anchor = self.anchor.unwrap_or(Vec2::splat(if placing == Placing::Screen { 0.0 } else { 0.5 }));
        let step = self.line_height.unwrap_or(face.line_height);
        if !(em >= 0.0 && (em * step * anchor + self.offset).is_finite()) {
            static SAID: Once = Once::new();
            SAID.call_once(|| log::warn!("a text is left out: its size is negative, or a number of it is not finite"));
            return Layout::default();
        }
        let lines = self.lines();
        let size =
            em * vec2(lines.iter().map(|line| width(&line.glyphs)).fold(0.0, f32::max), step * lines.len() as f32);
        // On the screen a line starts and stands on a whole pixel, which keeps small letters crisp.
        let snap = |point: Vec2| if placing == Placing::Screen { point.round() } else { point };
        let corner = self.offset - anchor * size;
        let ascent = face.ascent + (step - face.line_height) / 2.0;
        let place = |(number, line): (usize, &Line)| {
            let share = match self.align {
                Align::Start if line.starts_at_right => 1.0,
                Align::Start | Align::Left => 0.0,
                Align::Center => 0.5,
                Align::Right => 1.0,
            };
            let start = vec2(share * (size.x - em * width(&line.glyphs)), em * (ascent + step * number as f32));
            let mut pen = snap(corner + start) * vec2(1.0, -1.0);
            let advance = |shaped: &Shaped| {
                let origin = pen + em * shaped.offset;
                pen.x += em * shaped.advance;
                (shaped.glyph, origin)
            };
            line.glyphs.iter().map(advance).collect()
        };
        Layout { lines: lines.iter().enumerate().map(place).collect(), top_left: corner * vec2(1.0, -1.0), size }
    }

    fn lines(&self) -> Vec<Line> {
        // The slack lets a text fit the width that it was measured to have.
        let (mut lines, room) = (Vec::new(), self.wrap / self.size * (1.0 + 1e-5));
        for text in cleaned(&self.string).split('\n') {
            let paragraph = Paragraph::new(text, &self.font);
            let line = |glyphs| Line { glyphs, starts_at_right: paragraph.starts_at_right() };
            let whole = paragraph.shape(0..text.len());
            if width(&whole) > room {
                // Each is shaped again, since no kerning or ligature may reach over a break.
                lines.extend(wrapped(text, &whole, room).into_iter().map(|range| line(paragraph.shape(range))));
            } else {
                lines.push(line(whole));
            }
        }
        lines
    }
}

fn width(glyphs: &[Shaped]) -> f32 {
    glyphs.iter().map(|shaped| shaped.advance).sum()
}

/// With `\n` for each kind of line's end, four spaces for a tab, and no other control character.
fn cleaned(text: &str) -> String {
    if text.len() > MOST_BYTES {
        static SAID: Once = Once::new();
        SAID.call_once(|| log::warn!("a text has {} bytes, and only the first {MOST_BYTES} are shown", text.len()));
    }
    let mut characters = text[..text.floor_char_boundary(MOST_BYTES)].chars().peekable();
    let mut clean = String::with_capacity(text.len().min(MOST_BYTES));
    while let Some(character) = characters.next() {
        match character {
            '\r' if characters.peek() == Some(&'\n') => {}
            '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}' => clean.push('\n'),
            '\t' => clean.push_str("    "),
            // A soft hyphen would break a word and show no hyphen.
            '\u{ad}' | '\u{feff}' => {}
            _ if character.is_control() => {}
            _ => clean.push(character),
        }
    }
    clean
}

/// The lines of a paragraph, each as full as `room` allows, without the spaces at their ends.
fn wrapped(text: &str, glyphs: &[Shaped], room: f32) -> Vec<Range<usize>> {
    // By byte: the width of all before it, and whether a glyph starts there.
    let (mut before, mut starts_glyph) = (vec![0.0_f64; text.len() + 1], vec![false; text.len()]);
    for shaped in glyphs.iter().filter(|shaped| shaped.cluster < text.len()) {
        before[shaped.cluster + 1] += f64::from(shaped.advance);
        starts_glyph[shaped.cluster] = true;
    }
    (1..before.len()).for_each(|at| before[at] += before[at - 1]);
    let trimmed = |start: usize, end: usize| start..start + text[start..end].trim_end().len();
    let fits = |line: Range<usize>| before[line.end] - before[line.start] <= f64::from(room);

    let (mut lines, mut start, mut word) = (Vec::new(), 0, 0);
    for (end, _) in unicode_linebreak::linebreaks(text) {
        let ink_end = trimmed(word, end).end;
        if start < word && !fits(start..ink_end) {
            lines.push(trimmed(std::mem::replace(&mut start, word), word));
        }
        let mut last = start;
        for at in (word + 1..=ink_end).filter(|&at| at == ink_end || starts_glyph[at]) {
            if start < last && !fits(start..at) {
                lines.push(trimmed(std::mem::replace(&mut start, last), last));
            }
            last = at;
        }
        word = end;
    }
    lines.push(trimmed(start, text.len()));
    lines
}
