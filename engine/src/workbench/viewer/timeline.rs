//! The viewer's own time, which shaders and clips both follow.

use egui::Ui;

use super::exhibit::Exhibit;
use crate::Frame;

/// In seconds, for a time bar with no clip. It grows by as much whenever time runs off its end.
const BAR: f32 = 10.0;

pub(super) struct Timeline {
    pub time: f32,
    pub is_playing: bool,
    speed: f32,
    /// Whether the frame before was followed at once by this one, and not by a rest.
    was_moving: bool,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { time: 0.0, is_playing: true, speed: 1.0, was_moving: false }
    }
}

impl Timeline {
    /// Moves on by this frame's share, poses the model, and says whether the next frame will look different.
    pub fn advance(&mut self, frame: &mut Frame, exhibit: &mut Exhibit) -> bool {
        if self.was_moving && self.is_playing {
            self.time += frame.delta() * self.speed;
        }
        let playback = exhibit.top().and_then(|top| exhibit.scene.playback(top).ok());
        let has_clip =
            playback.filter(|playback| playback.clip().is_some()).map(|mut clip| _ = clip.pause().seek_all(self.time));
        let reads_time = exhibit.shows_own_shader() && super::listing::reads_time(frame);
        #[cfg(feature = "shadertoy")]
        let reads_time = reads_time || exhibit.toy().is_some_and(|(_, toy)| toy.player().moves());
        #[cfg(feature = "video")]
        let reads_time = reads_time || frame.host.shows_film;
        self.was_moving = self.is_playing && (has_clip.is_some() || reads_time);
        self.was_moving
    }

    pub fn is_moving(&self) -> bool {
        self.was_moving
    }

    pub fn show(&mut self, ui: &mut Ui, exhibit: &mut Exhibit) {
        let (clips, chosen) = exhibit.clips();
        if clips.is_empty() && !exhibit.shows_own_shader() {
            return;
        }
        let playback = exhibit.top().and_then(|top| exhibit.scene.playback(top).ok());
        let clip = playback.map(|playback| (playback.time(), playback.duration())).filter(|(_, length)| *length > 0.0);
        let (mut time, length) = clip.unwrap_or((self.time, BAR * (self.time / BAR).ceil().max(1.0)));
        ui.horizontal(|ui| {
            let play = egui::Button::new(if self.is_playing { "Pause" } else { "Play" }).min_size([48.0, 0.0].into());
            self.is_playing ^= ui.add(play).on_hover_text("Space").clicked();
            ui.spacing_mut().slider_width = 112.0;
            let bar = egui::Slider::new(&mut time, 0.0..=length).clamping(egui::SliderClamping::Never);
            let bar = ui.add(bar.fixed_decimals(2).suffix(" s"));
            if bar.changed() || bar.dragged() {
                // The very end of a clip is its start again.
                (self.time, self.was_moving) = (if time == length { time.next_down() } else { time }, false);
            }
            ui.add(egui::DragValue::new(&mut self.speed).speed(0.01).range(0.0..=16.0).suffix("×"))
                .on_hover_text("Speed");
        });
        if !clips.is_empty() {
            let mut choice = chosen;
            super::panel::choose(ui, "Clip", &clips, &mut choice, Some("at rest"));
            if choice != chosen {
                self.time = 0.0;
                exhibit.choose_clip(choice);
            }
        }
    }
}
