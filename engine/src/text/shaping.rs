//! From a paragraph's characters to glyphs: which font and direction each takes, and then kerning and ligatures.

use std::ops::Range;

use glam::{Vec2, vec2};
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShaperFont, unicode};
use unicode_bidi::ParagraphBidiInfo;

use super::Font;

/// A glyph of one of a font's faces.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Glyph {
    pub face: usize,
    pub id: u32,
}

/// Lengths are in ems, with y up.
pub(super) struct Shaped {
    pub glyph: Glyph,
    /// Where in the paragraph the characters start that it stands for.
    pub cluster: usize,
    pub advance: f32,
    pub offset: Vec2,
}

/// Characters of one face and script.
struct Item {
    range: Range<usize>,
    face: usize,
    script: Script,
}

pub(super) struct Paragraph<'a> {
    pub text: &'a str,
    font: &'a Font,
    items: Vec<Item>,
    /// `None` where all runs from left to right.
    bidi: Option<ParagraphBidiInfo<'a>>,
}

impl<'a> Paragraph<'a> {
    pub fn new(text: &'a str, font: &'a Font) -> Self {
        let bidi = (!text.is_ascii()).then(|| ParagraphBidiInfo::new(text, None)).filter(ParagraphBidiInfo::has_rtl);
        Self { text, font, items: itemize(text, font), bidi }
    }

    pub fn starts_at_right(&self) -> bool {
        self.bidi.as_ref().is_some_and(|bidi| bidi.paragraph_level.is_rtl())
    }

    /// The glyphs of one line, from left to right.
    pub fn shape(&self, line: Range<usize>) -> Vec<Shaped> {
        let runs = match self.bidi.as_ref().filter(|_| !line.is_empty()) {
            Some(bidi) => {
                let (levels, runs) = bidi.visual_runs(line.clone());
                runs.into_iter().map(|run| (levels[run.start].is_rtl(), run)).collect()
            }
            None => vec![(false, line.clone())],
        };
        let (mut glyphs, mut buffer) = (Vec::with_capacity(line.len()), Buffer::new());
        for (is_rtl, run) in runs {
            let items = &self.items[self.items.partition_point(|item| item.range.end <= run.start)..];
            let items = &items[..items.partition_point(|item| item.range.start < run.end)];
            for index in 0..items.len() {
                let item = &items[if is_rtl { items.len() - 1 - index } else { index }];
                let range = item.range.start.max(run.start)..item.range.end.min(run.end);
                buffer.clear();
                for (at, character) in self.text[range.clone()].char_indices() {
                    buffer.push(character.into(), (range.start + at) as u32);
                }
                buffer.set_pre_context(&self.text[line.start..range.start]);
                buffer.set_post_context(&self.text[range.end..line.end]);
                self.shape_item(item, is_rtl, &mut buffer, &mut glyphs);
            }
        }
        glyphs
    }

    fn shape_item(&self, item: &Item, is_rtl: bool, buffer: &mut Buffer, glyphs: &mut Vec<Shaped>) {
        let face = &self.font.faces()[item.face];
        let direction = if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.set_direction(direction);
        buffer.set_script(Some(item.script));
        let plan = face.plan(direction, item.script);
        let options = ShapeOptions::new().plan(Some(&plan));
        if let Err(error) = harfrust::shape(&ShaperFont::new(&face.shaper), buffer, options) {
            return log::warn!("{:?} cannot set this text: {error}", self.font);
        }
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let cluster = info.cluster as usize;
            if info.glyph_id == 0 {
                let characters = self.text.get(cluster..item.range.end).unwrap_or_default().chars();
                let lacking = characters.filter(|&character| !face.has(character));
                lacking.take(1).for_each(|character| self.font.warn_of_missing(character));
            }
            glyphs.push(Shaped {
                glyph: Glyph { face: item.face, id: info.glyph_id },
                cluster,
                advance: face.unit * position.x_advance as f32,
                offset: face.unit * vec2(position.x_offset as f32, position.y_offset as f32),
            });
        }
    }
}

fn itemize(text: &str, font: &Font) -> Vec<Item> {
    let (faces, mut items, mut before) = (font.faces(), Vec::<Item>::new(), ' ');
    // Spaces, digits and marks belong to the script around them.
    let is_shared = |script| matches!(script, Script::COMMON | Script::INHERITED | Script::UNKNOWN);
    for (at, character) in text.char_indices() {
        let (script, range) = (unicode::script(character.into()), at..at + character.len_utf8());
        let stays = |face: &usize| {
            let is_invisible = matches!(character, '\u{200b}'..='\u{200f}' | '\u{fe00}'..='\u{fe0f}');
            let composed = || unicode::compose(before.into(), character.into());
            let is_mark_of = || faces[*face].has(character) || composed().is_some_and(|both| faces[*face].has(both));
            is_invisible || (script == Script::INHERITED && is_mark_of())
        };
        let kept = items.last().map(|item| item.face).filter(stays);
        let face = kept.or_else(|| faces.iter().position(|face| face.has(character))).unwrap_or(0);
        match items.last_mut().filter(|item| item.face == face) {
            Some(item) if is_shared(script) || script == item.script => item.range.end = range.end,
            Some(item) if is_shared(item.script) => (item.range.end, item.script) = (range.end, script),
            _ => items.push(Item { range, face, script }),
        }
        before = character;
    }
    items
}
