//! Gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};
use glam::vec2;

use super::runner::Runner;
use crate::extension::Extension;
use crate::{Frame, GamepadButton};

struct Gamepads {
    gilrs: Gilrs,
    /// Whose each of `Input`'s places is.
    players: [Option<GamepadId>; 4],
    waiting: Vec<gilrs::Event>,
}

impl Runner {
    /// Not for a program with no display, whose every run is the same.
    pub fn listen_to_gamepads(&mut self) {
        match GilrsBuilder::new().with_force_feedback(false).build() {
            Ok(gilrs) => self.extensions.push(Box::new(Gamepads { gilrs, players: [None; 4], waiting: Vec::new() })),
            Err(error) => log::warn!("gamepads cannot be read here: {error}"),
        }
    }
}

impl Extension for Gamepads {
    fn is_stale(&mut self) -> bool {
        self.waiting.extend(std::iter::from_fn(|| self.gilrs.next_event()));
        !self.waiting.is_empty()
    }

    fn before(&mut self, frame: &mut Frame) {
        self.is_stale();
        for (id, _) in self.gilrs.gamepads() {
            if !self.players.contains(&Some(id))
                && let Some(free) = self.players.iter_mut().find(|player| player.is_none())
            {
                *free = Some(id);
            }
        }
        for (player, pad) in self.players.iter_mut().zip(frame.input.gamepads_mut()) {
            let Some(id) = *player else { continue };
            let Some(real) = self.gilrs.connected_gamepad(id) else {
                *player = None;
                pad.unplug();
                continue;
            };
            for event in self.waiting.iter().filter(|event| event.id == id) {
                if let EventType::ButtonPressed(button, _) | EventType::ButtonReleased(button, _) = event.event
                    && let Some(button) = named(button)
                {
                    pad.set(button, matches!(event.event, EventType::ButtonPressed(..)));
                }
            }
            let pull = |trigger| real.button_data(trigger).map_or(0.0, |data| data.value());
            pad.connected = true;
            pad.left_stick = vec2(real.value(Axis::LeftStickX), real.value(Axis::LeftStickY));
            pad.right_stick = vec2(real.value(Axis::RightStickX), real.value(Axis::RightStickY));
            (pad.left_trigger, pad.right_trigger) = (pull(Button::LeftTrigger2), pull(Button::RightTrigger2));
            // A page hears of nothing that a gamepad does, and has to look.
            frame.host.wants_frame |= cfg!(target_arch = "wasm32");
        }
        self.waiting.clear();
    }
}

fn named(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::West => GamepadButton::West,
        Button::North => GamepadButton::North,
        Button::DPadUp => GamepadButton::Up,
        Button::DPadDown => GamepadButton::Down,
        Button::DPadLeft => GamepadButton::Left,
        Button::DPadRight => GamepadButton::Right,
        Button::LeftTrigger => GamepadButton::LeftBumper,
        Button::RightTrigger => GamepadButton::RightBumper,
        Button::LeftTrigger2 => GamepadButton::LeftTrigger,
        Button::RightTrigger2 => GamepadButton::RightTrigger,
        Button::LeftThumb => GamepadButton::LeftStick,
        Button::RightThumb => GamepadButton::RightStick,
        Button::Select => GamepadButton::Select,
        Button::Start => GamepadButton::Start,
        _ => return None,
    })
}
