//! winit's events as the engine's.

use glam::{Vec2, vec2};
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, KeyEvent, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use crate::input::{Event, Input, Key, MouseButton, Touch};

/// How far a trackpad scrolls, in points, to equal one notch of a wheel.
const POINTS_PER_NOTCH: f64 = 50.0;

/// Records `event` if it is input. `scale` is the frame's pixels for each of the window's.
pub(super) fn record(input: &mut Input, event: WindowEvent, scale: Vec2, pixels_per_point: f64) {
    let place = |position: PhysicalPosition<f64>| vec2(position.x as f32, position.y as f32) * scale;
    let event = match event {
        // The key that brought the window forward was not meant for the program.
        WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => return record_key(input, event),
        WindowEvent::CursorMoved { position, .. } => Event::MouseMoved(place(position)),
        WindowEvent::CursorLeft { .. } => Event::MouseLeft,
        WindowEvent::MouseInput { state, button, .. } => match (mouse_button(button), state) {
            (Some(button), ElementState::Pressed) => Event::MouseDown(button),
            (Some(button), ElementState::Released) => Event::MouseUp(button),
            (None, _) => return,
        },
        WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(x, y), .. } => Event::Wheel(vec2(x, y)),
        WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
            Event::Wheel(vec2(by.x as f32, by.y as f32) / (POINTS_PER_NOTCH * pixels_per_point) as f32)
        }
        WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => Event::Pinch(delta.exp() as f32),
        WindowEvent::Touch(finger) => {
            let touch = Touch { id: finger.id, position: place(finger.location) };
            match finger.phase {
                TouchPhase::Started => Event::TouchStarted(touch),
                TouchPhase::Moved => Event::TouchMoved(touch),
                TouchPhase::Ended | TouchPhase::Cancelled => Event::TouchEnded(touch),
            }
        }
        WindowEvent::DroppedFile(path) => Event::FileDropped(path),
        WindowEvent::Focused(focused) => Event::Focused(focused),
        _ => return,
    };
    input.push(event);
}

fn record_key(input: &mut Input, event: KeyEvent) {
    let pressed = event.state.is_pressed();
    // winit names its codes as the web does, so one table serves both.
    if let PhysicalKey::Code(code) = event.physical_key
        && let Some(key) = Key::from_code(&format!("{code:?}"))
    {
        input.push(if pressed { Event::KeyDown(key) } else { Event::KeyUp(key) });
    }
    if let Some(text) = event.text.filter(|_| pressed) {
        input.push_typed(&text);
    }
}

fn mouse_button(button: winit::event::MouseButton) -> Option<MouseButton> {
    match button {
        winit::event::MouseButton::Left => Some(MouseButton::Left),
        winit::event::MouseButton::Right => Some(MouseButton::Right),
        winit::event::MouseButton::Middle => Some(MouseButton::Middle),
        _ => None,
    }
}
