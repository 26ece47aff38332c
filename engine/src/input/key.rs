//! The keys of a keyboard.

macro_rules! keys {
    (@same $twin:ident, $key:expr) => { $key };
    ($($key:ident $code:ident $(| $twin:ident)*)*) => {
        /// A key, named after its place on a US keyboard, so that `W`, `A`, `S` and `D` sit together in any layout.
        ///
        /// What a key types is in [`Input::text`](super::Input::text). The left and right keys of a pair, such as
        /// Shift, count as one.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The `", stringify!($key), "` key.")] $key,)*
        }

        impl Key {
            /// The key with this `KeyboardEvent.code` of the web, whose names winit uses too.
            pub fn from_code(code: &str) -> Option<Key> {
                const CODES: &str = concat!($(stringify!($code), " " $(, stringify!($twin), " ")*),*);
                const KEYS: &[Key] = &[$(Key::$key $(, keys!(@same $twin, Key::$key))*),*];
                CODES.split(' ').zip(KEYS).find(|(name, _)| *name == code).map(|(_, &key)| key)
            }
        }
    };
}

keys! {
    A KeyA  B KeyB  C KeyC  D KeyD  E KeyE  F KeyF  G KeyG  H KeyH  I KeyI  J KeyJ  K KeyK  L KeyL  M KeyM
    N KeyN  O KeyO  P KeyP  Q KeyQ  R KeyR  S KeyS  T KeyT  U KeyU  V KeyV  W KeyW  X KeyX  Y KeyY  Z KeyZ
    Digit0 Digit0  Digit1 Digit1  Digit2 Digit2  Digit3 Digit3  Digit4 Digit4
    Digit5 Digit5  Digit6 Digit6  Digit7 Digit7  Digit8 Digit8  Digit9 Digit9
    F1 F1  F2 F2  F3 F3  F4 F4  F5 F5  F6 F6  F7 F7  F8 F8  F9 F9  F10 F10  F11 F11  F12 F12
    ArrowLeft ArrowLeft  ArrowRight ArrowRight  ArrowUp ArrowUp  ArrowDown ArrowDown
    Home Home  End End  PageUp PageUp  PageDown PageDown  Insert Insert  Delete Delete
    Space Space  Enter Enter | NumpadEnter  Escape Escape  Tab Tab  Backspace Backspace
    Shift ShiftLeft | ShiftRight  Control ControlLeft | ControlRight  Alt AltLeft | AltRight
    Meta MetaLeft | MetaRight | SuperLeft | SuperRight
    Minus Minus  Equal Equal  Comma Comma  Period Period  Slash Slash  Backslash Backslash  Backquote Backquote
    Semicolon Semicolon  Quote Quote  BracketLeft BracketLeft  BracketRight BracketRight
    Numpad0 Numpad0  Numpad1 Numpad1  Numpad2 Numpad2  Numpad3 Numpad3  Numpad4 Numpad4
    Numpad5 Numpad5  Numpad6 Numpad6  Numpad7 Numpad7  Numpad8 Numpad8  Numpad9 Numpad9
    NumpadAdd NumpadAdd  NumpadSubtract NumpadSubtract  NumpadMultiply NumpadMultiply
    NumpadDivide NumpadDivide  NumpadDecimal NumpadDecimal
}
