//! The words for each fault: its cause, and the fix.

mod foreign;
mod library;
mod mismatch;
mod names;
mod syntax;

pub(in crate::glsl) use self::mismatch::padding;
