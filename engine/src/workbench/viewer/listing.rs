//! The GLSL that the driver was given, with the user's lines told from those that were injected.

use egui::{Color32, RichText, Ui};

use super::probing::Probing;
use super::watch::Lookout;
use crate::Frame;
use crate::glsl::{Program, Role, Stage};

const INJECTED: Color32 = Color32::from_rgb(122, 134, 158);
const CLOCKS: [&str; 9] =
    ["uTime", "u_time", "iTime", "iGlobalTime", "iDate", "iFrame", "u_frame", "iTimeDelta", "u_delta"];

/// A line of one of the user's files.
#[derive(Clone)]
pub(super) struct Place {
    pub file: String,
    pub is_vertex: bool,
    pub line: u32,
    /// As the user wrote it.
    pub text: String,
}

fn programs(frame: &mut Frame) -> Vec<Program> {
    let mut programs = frame.with_addon(|lookout: &mut Lookout, _| lookout.programs.clone());
    programs.sort_by_cached_key(|program| (own_lines(program, false).next().is_none(), program.fragment.text().len()));
    programs
}

fn stage(program: &Program, is_vertex: bool) -> &Stage {
    if is_vertex { &program.vertex } else { &program.fragment }
}

/// Where line `number` of the final text is in the user's files, if they wrote it.
fn place(program: &Program, is_vertex: bool, number: usize) -> Option<Place> {
    let (file, line) = stage(program, is_vertex).origin(number).filter(|(file, _)| file.role == Role::User)?;
    let text = file.text.lines().nth(line.checked_sub(file.offset.0 + 1)? as usize)?;
    Some(Place { file: file.name.clone(), is_vertex, line, text: text.trim().into() })
}

fn own_lines(program: &Program, is_vertex: bool) -> impl DoubleEndedIterator<Item = Place> {
    (1..=stage(program, is_vertex).text().lines().count()).filter_map(move |number| place(program, is_vertex, number))
}

fn all_own_lines(frame: &mut Frame) -> Vec<Place> {
    programs(frame).iter().flat_map(|program| own_lines(program, false).chain(own_lines(program, true))).collect()
}

/// Each of the user's files, and whether it is in a vertex stage.
pub(super) fn users_files(frame: &mut Frame) -> Vec<(String, bool)> {
    let mut files: Vec<_> = all_own_lines(frame).into_iter().map(|place| (place.file, place.is_vertex)).collect();
    files.sort();
    files.dedup();
    files
}

pub(super) fn source_line(frame: &mut Frame, wanted: &Place) -> String {
    let found = all_own_lines(frame).into_iter().find(|place| (&place.file, place.line) == (&wanted.file, wanted.line));
    found.map(|place| place.text).unwrap_or_default()
}

/// Most often the line that writes the colour.
pub(super) fn last_assignment(frame: &mut Frame) -> Option<Place> {
    own_lines(programs(frame).first()?, false).rfind(|place| assigned(&place.text).is_some())
}

/// The variable that a line of GLSL assigns to.
pub(super) fn assigned(line: &str) -> Option<&str> {
    let (target, value) = line.split("//").next()?.split_once('=')?;
    let name =
        target.trim_end_matches(['+', '-', '*', '/']).split_whitespace().last()?.rsplit(['(', '{', ';']).next()?;
    let is_comparison = value.starts_with('=') || target.ends_with(['<', '>', '!']);
    name.split(['.', '[']).next().filter(|name| !is_comparison && !name.is_empty())
}

pub(super) fn reads_time(frame: &mut Frame) -> bool {
    let reads = |stage: &Stage| CLOCKS.iter().any(|name| stage.mentions(name));
    frame.with_addon(|lookout: &mut Lookout, _| {
        lookout.programs.iter().any(|text| reads(&text.vertex) || reads(&text.fragment))
    })
}

pub(super) fn title(file: &str, is_vertex: bool) -> String {
    let name = file.rsplit(['/', '\\', '#']).next().unwrap_or(file);
    if is_vertex { format!("{name} (vertex)") } else { name.into() }
}

#[derive(Default)]
pub(super) struct Listing {
    pub is_open: bool,
    program: Option<usize>,
    is_vertex: bool,
    /// The stage that has been scrolled to the user's first line.
    scrolled: Option<(usize, bool)>,
}

impl Listing {
    pub fn window(&mut self, frame: &mut Frame, probing: &mut Probing) {
        if !self.is_open {
            return;
        }
        let (programs, mut is_open) = (programs(frame), true);
        let window =
            egui::Window::new("Final GLSL").open(&mut is_open).default_pos([16.0, 16.0]).default_size([560.0, 420.0]);
        window.show(&frame.egui(), |ui| {
            let name = |program: &Program| own_lines(program, false).next_back().map(|place| title(&place.file, false));
            let names: Vec<_> = programs.iter().map(|program| name(program).unwrap_or("built in".into())).collect();
            self.program = self.program.filter(|&index| index < programs.len()).or(Some(0));
            ui.horizontal(|ui| {
                super::panel::choose(ui, "Program", &names, &mut self.program, None);
                ui.selectable_value(&mut self.is_vertex, true, "Vertex");
                ui.selectable_value(&mut self.is_vertex, false, "Fragment");
            });
            ui.horizontal(|ui| {
                ui.colored_label(INJECTED, "Lines marked + are injected.");
                ui.label("Click one of yours to probe it.");
            });
            ui.separator();
            if let Some((index, program)) = self.program.and_then(|index| Some((index, programs.get(index)?))) {
                let is_new = self.scrolled.replace((index, self.is_vertex)) != Some((index, self.is_vertex));
                self.lines(ui, program, is_new).into_iter().for_each(|place| probing.choose(place));
            }
        });
        self.is_open = is_open;
    }

    /// Gives the line that was clicked.
    fn lines(&self, ui: &mut Ui, program: &Program, is_new: bool) -> Option<Place> {
        ui.spacing_mut().item_spacing.y = 1.0;
        let lines: Vec<_> = stage(program, self.is_vertex).text().lines().collect();
        let height = ui.text_style_height(&egui::TextStyle::Monospace);
        let mut area = egui::ScrollArea::both().auto_shrink(false);
        if is_new {
            let first = (0..lines.len()).find(|index| place(program, self.is_vertex, index + 1).is_some());
            area = area.vertical_scroll_offset(first.unwrap_or(0).saturating_sub(6) as f32 * (height + 1.0));
        }
        let mut clicked = None;
        area.show_rows(ui, height, lines.len(), |ui, rows| {
            for index in rows {
                let place = place(program, self.is_vertex, index + 1);
                let text = match &place {
                    Some(place) => RichText::new(format!("{:>4}  {}", place.line, lines[index])).color(Color32::WHITE),
                    None => RichText::new(format!("   +  {}", lines[index])).color(INJECTED),
                };
                if ui.add(egui::Label::new(text.monospace()).extend().sense(egui::Sense::click())).clicked() {
                    clicked = place;
                }
            }
        });
        clicked
    }
}

#[cfg(test)]
mod tests {
    use super::assigned;

    #[test]
    fn a_line_assigns_to_its_variable() {
        let lines = ["vec2 p = a;", "p.x *= 2.0;", "for (int p=0; p<3; p++) {", "if (a) { p[1] = b; }"];
        assert_eq!(lines.map(assigned), [Some("p"); 4]);
        assert_eq!(["if (a == b) {", "if (a <= b)", "} // p = 1"].map(assigned), [None; 3]);
    }
}
