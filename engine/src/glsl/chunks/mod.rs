//! The text behind `#include <name>`.

pub(crate) const NAMES: &[&str] = &[];

pub(crate) fn find(_name: &str) -> Option<&'static str> {
    None
}
