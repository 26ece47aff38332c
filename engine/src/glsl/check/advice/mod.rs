//! The words for each fault: its cause, and the fix.

mod foreign;
mod mismatch;
mod names;
mod syntax;

pub(super) use self::mismatch::padding;
